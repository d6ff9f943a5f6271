/* Detail through any camera: narrow, orthographic, or focused away from its eye. */
#include "gl/support/spy.h"
#include "gl/support/worlds.h"

#define LAND (TERRAIN_LAYER_GROUND | TERRAIN_LAYER_GRASS)

/* How far the drawn ground lies from the real one on average, in pixels. */
static double error_in_pixels(scene *stage)
{
    scene_settle(stage);
    picture *image = scene_draw(stage, TERRAIN_LAYER_GROUND);
    const double angle = 2 * tan(stage->camera.field_of_view * DEGREE / 2) / image->height;
    double sum = 0;
    int count = 0;
    for (int i = 0; i < image->count; i += 7) {
        if (!picture_covers(image, i))
            continue;
        const point drawn = camera_unproject(&stage->camera, image, i);
        sum += fabs(scene_height_above_ground(stage, image, i)) /
               (angle * point_distance(drawn, stage->camera.eye));
        count++;
    }
    assert_between(count, image->count / 7.0 / 4, image->count);
    free(image);
    return sum / count;
}

static void a_scope_is_as_true_on_screen_as_a_wide_view_and_costs_no_more(void)
{
    scene stage = scene_open(test_world("hills", RUGGED),
                             scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_GROUND), 160, 90);
    stage.camera = camera_standing(stage.world, 0, 0, 100, 30, -12);
    free(scene_shoot(&stage));
    const terrain_stats usual = terrain_renderer_stats(stage.renderer);
    stage.camera.eye.y += 300;
    stage.camera.near = 50;
    const double wide = error_in_pixels(&stage);

    stage.camera.field_of_view = 3;
    assert_between(error_in_pixels(&stage), 0, fmax(2 * wide, 0.5));
    const terrain_stats narrow = terrain_renderer_stats(stage.renderer);
    assert_between(narrow.ground_triangles, 1000, 1.5 * usual.ground_triangles);
    assert_int_equal(narrow.gpu_bytes, usual.gpu_bytes);

    stage.camera.focuses_on_eye = true; /* without the magnification */
    assert_between(error_in_pixels(&stage), 3, INFINITY);
    scene_close(&stage);
}

static void a_magnified_view_has_no_cracks(void)
{
    terrain_renderer_config config = scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_GROUND);
    config.skirts = false;
    scene stage = scene_open(test_world("hills", RUGGED), config, 160, 90);
    for (int step = 0; step < 4; step++) {
        stage.camera = camera_standing(stage.world, 0, 0, 300, 50 * step, -35);
        stage.camera.field_of_view = 32 >> step;
        picture *image = scene_shoot(&stage);
        assert_near(picture_coverage(image), 1, 0);
        free(image);
    }
    scene_close(&stage);
}

static double blade_coverage(scene *stage)
{
    scene_settle(stage);
    picture *image = scene_draw(stage, TERRAIN_LAYER_GRASS);
    const double coverage = picture_coverage(image);
    free(image);
    return coverage;
}

static void a_distant_meadow_has_blades_through_a_scope(void)
{
    scene stage =
        scene_open(test_world("hills", PLAIN), scene_config(TERRAIN_QUALITY_LOW, LAND), 160, 90);
    scene_settle(&stage);
    const uint32_t wide = scene_blades(&stage);
    stage.camera = camera_standing(stage.world, 0, 0, 12, 0, -atan(12 / 150.0) / DEGREE);
    stage.camera.field_of_view = 3;
    assert_between(blade_coverage(&stage), 0.6, 1);
    assert_between(scene_blades(&stage), 0.3 * wide, 2.5 * wide);
    scene_close(&stage);
}

static void an_orthographic_view_is_the_same_from_any_distance(void)
{
    scene stage = scene_open(test_world("hills", ONE_GRASS STILL_AIR),
                             scene_config(TERRAIN_QUALITY_LOW, LAND), 160, 90);
    static const double distances[] = {20, 700};
    uint32_t blades[2];
    for (int i = 0; i < 2; i++) {
        const double back = distances[i] * sqrt(0.5);
        stage.camera = (camera){{0, terrain_world_height(stage.world, 0, 0) + back, back},
                                .pitch = -45,
                                .extent = 12,
                                .far = 2000};
        assert_between(blade_coverage(&stage), 0.2, 1);
        blades[i] = scene_blades(&stage);
    }
    assert_near(blades[1], blades[0], 0.02 * blades[0]);

    stage.camera.extent = 600; /* where a blade would be a hundredth of a pixel */
    stage.camera.far = 4000;
    scene_settle(&stage);
    assert_int_equal(scene_blades(&stage), 0);
    scene_close(&stage);
}

static void detail_gathers_at_the_focus(void)
{
    scene stage =
        scene_open(test_world("hills", PLAIN), scene_config(TERRAIN_QUALITY_LOW, LAND), 160, 90);
    stage.camera = camera_standing(stage.world, 0, 0, 100, 0, -45);
    scene_settle(&stage);
    assert_int_equal(scene_blades(&stage), 0);

    terrain_view *view = &stage.view;
    view->has_focus = true;
    memcpy(view->focus, (float[3]){0, (float)(1 - view->origin[1]), -100}, sizeof view->focus);
    do
        assert_ok(terrain_renderer_update(stage.renderer, view, &error));
    while (terrain_renderer_stats(stage.renderer).pending_chunks);
    picture *image = scene_draw(&stage, TERRAIN_LAYER_GRASS);
    assert_between(picture_coverage(image), 0.01, 0.5);
    for (int i = 0; i < image->count; i++)
        if (picture_covers(image, i))
            assert_between(
                point_distance(camera_unproject(&stage.camera, image, i), (point){0, 1, -100}), 0,
                stage.config.grass_distance + 1);
    free(image);

    view->focus[2] = NAN;
    assert_fails(terrain_renderer_update(stage.renderer, view, &error), TERRAIN_ERROR_ARGUMENT,
                 "view.focus[2]");
    scene_close(&stage);
}

static void render_scale_and_ordinary_lenses_rebuild_nothing(void)
{
    scene stage = lakeside_open(lakeside_config());
    scene_settle(&stage);
    stage.canvas = canvas_create(256, 192, GL_RGBA8, 0);
    assert_int_equal(scene_settle(&stage), 0);
    for (int degrees = 40; degrees <= 100; degrees += 30) {
        stage.camera.field_of_view = degrees;
        assert_int_equal(scene_settle(&stage), 0);
    }
    scene_close(&stage);
}

/* The share of the picture's lower third that blades cover, in the default world. */
static void blades_cover_the_ground_from_above_too(void)
{
    static const struct {
        terrain_quality quality;
        double above, pitch, least;
    } views[] = {{TERRAIN_QUALITY_MEDIUM, 1.7, -15, 0.6},
                 {TERRAIN_QUALITY_MEDIUM, 6, -25, 0.5},
                 {TERRAIN_QUALITY_LOW, 6, -25, 0.35}};
    for (size_t i = 0; i < COUNT(views); i++) {
        terrain_renderer_config config = scene_config(views[i].quality, LAND);
        config.view_distance = 100;
        scene stage = scene_open(test_world(terrain_preset_name(0), ""), config, 480, 270);
        stage.camera = camera_standing(stage.world, 0, 0, views[i].above, 0, views[i].pitch);
        stage.camera.field_of_view = 55;
        scene_settle(&stage);
        picture *image = scene_draw(&stage, TERRAIN_LAYER_GRASS);
        image->count /= 3;
        print_message("blades cover %.1f%%\n", 100 * picture_coverage(image));
        assert_between(picture_coverage(image), views[i].least, 0.85);
        free(image);
        scene_close(&stage);
    }
}

/* A slow camera keeps its patches and tiles for some frames. One at rest has them chosen exactly.
 */
static void what_is_kept_from_frame_to_frame_leaves_nothing_out(void)
{
    terrain_renderer_config config = scene_config(TERRAIN_QUALITY_LOW, LAND);
    config.view_distance = 600;
    config.grass_distance = 30;
    config.grass_density = 16;
    scene stage = scene_open(test_world("hills", RUGGED), config, 128, 72);
    int kept = 0;
    for (int walk = 0; walk < 8; walk++) {
        stage.camera = camera_standing(stage.world, 40.1 * walk, 0.1, 1.5, 47 * walk, -8);
        scene_settle(&stage);
        uint32_t tiles = 0;
        for (int frame = 0; frame < 4; frame++) {
            stage.camera.eye.x += 0.08;
            stage.camera.eye.y += walk % 2 ? 0.03 : -0.03;
            stage.camera.eye.z += 0.08;
            stage.camera.yaw += walk & 2 ? 0.6 : -0.6;
            const uint32_t before = tiles;
            tiles = scene_update(&stage).grass_tiles;
            kept += tiles && tiles == before;
        }
        picture *moving = scene_draw(&stage, LAND), *resting = scene_shoot(&stage);
        assert_true(terrain_renderer_stats(stage.renderer).grass_tiles <= tiles);
        assert_between(picture_changed_share(moving, resting, 0), 0, 2.0 / moving->count);
        free(moving);
        free(resting);
    }
    assert_between(kept, 18, 24);
    scene_close(&stage);
}

/* The trail gains a segment every 40 frames. */
static void pushed_grass_never_twitches(void)
{
    terrain_renderer_config config = scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_GRASS);
    config.view_distance = config.grass_distance = 10;
    scene stage = scene_open(test_world("hills", PLAIN), config, 160, 90);
    stage.camera = camera_standing(stage.world, 0, 1.5, 2, 0, -55);
    scene_settle(&stage);
    terrain_pusher body = {{0, 0.3f, 0}, 0.4f};
    stage.view.pushers = &body;
    stage.view.pusher_count = 1;
    picture *before = NULL;
    double last = INFINITY;
    for (int frame = 0; frame < 125; frame++) {
        body.position[0] = (float)(fmin(frame, 100) * 1.4 / 60 - 2);
        stage.view.time = frame / 60.0;
        scene_update(&stage);
        if (frame < 70)
            continue;
        picture *now = scene_draw(&stage, TERRAIN_LAYER_GRASS);
        const double change = before ? picture_changed_share(now, before, 0.06) : INFINITY;
        assert_between(change, 0, 1.6 * last + 0.002);
        free(before);
        before = now;
        last = change;
    }
    free(before);
    scene_close(&stage);
}

static void powervr_gets_the_same_grass_in_more_draws(void)
{
    picture *images[2];
    size_t draws[2];
    for (int powervr = 0; powervr < 2; powervr++) {
        terrain_renderer_config config = scene_config(TERRAIN_QUALITY_MEDIUM, TERRAIN_LAYER_GRASS);
        config.view_distance = 150;
        config.get_proc_address = spy_start();
        spy.renderer = powervr ? "PowerVR Rogue GE8320" : NULL;
        scene stage = scene_open(test_world("hills", PLAIN), config, 160, 90);
        images[powervr] = scene_shoot(&stage);
        draws[powervr] = spy.draws;
        assert_between(scene_blades(&stage), 2 * 16384, INFINITY);
        scene_close(&stage);
    }
    assert_true(draws[1] >= draws[0] + 2);
    assert_between(picture_changed_share(images[0], images[1], 0), 0, 0.001);
    free(images[0]);
    free(images[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gl_test(a_scope_is_as_true_on_screen_as_a_wide_view_and_costs_no_more),
        gl_test(a_magnified_view_has_no_cracks),
        gl_test(a_distant_meadow_has_blades_through_a_scope),
        gl_test(an_orthographic_view_is_the_same_from_any_distance),
        gl_test(detail_gathers_at_the_focus),
        gl_test(render_scale_and_ordinary_lenses_rebuild_nothing),
        gl_test(blades_cover_the_ground_from_above_too),
        gl_test(what_is_kept_from_frame_to_frame_leaves_nothing_out),
        gl_test(pushed_grass_never_twitches),
        gl_test(powervr_gets_the_same_grass_in_more_draws),
    };
    return run_gl_tests(tests);
}
