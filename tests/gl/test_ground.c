/* The ground as drawn is the world's surface: whole, steady, and as good far out as at
 * the origin. */
#include "gl/support/worlds.h"

static scene open_ground(const char *preset, const char *settings, terrain_quality quality,
                         terrain_height_mode mode, int size, float view_distance)
{
    terrain_renderer_config config = scene_config(quality, TERRAIN_LAYER_GROUND);
    config.height_mode = mode;
    config.view_distance = view_distance;
    return scene_open(test_world(preset, settings), config, size, size);
}

static void check_surface_around(scene *stage, place around)
{
    const point peak = find_extreme(stage->world, around, 4000, 1);
    const camera cameras[] = {
        camera_standing(stage->world, around.x + 0.3, around.z - 0.4, 1.7, 30, -35),
        camera_overhead(stage->world, around.x, around.z, 0.5, 16),
        camera_overhead(stage->world, peak.x + 63.7, peak.z - 31.9, 1.7, 16),
    };
    for (size_t i = 0; i < COUNT(cameras); i++) {
        stage->camera = cameras[i];
        assert_between(scene_surface_error(stage), 0, SURFACE_TOLERANCE);
    }
}

static void depth_is_the_queried_height_at_every_quality(void)
{
    for (int i = 0; i < 8; i++) {
        /* Far chunks are slow to build, and play no part. */
        scene stage = open_ground("default", "", (terrain_quality)(i / 2),
                                  (terrain_height_mode)(i % 2), 96, i < 2 ? 1000 : 24);
        for (size_t at = 0; at < COUNT(places); at++) {
            scene_change_world(&stage, places[at].seed);
            check_surface_around(&stage, places[at]);
        }
        scene_close(&stage);
    }
}

/* Even views are perspective. Odd ones are orthographic, with the eye near the ground, so that the
 * finest levels meet in them too. */
static camera look_down(const terrain_world *world, double x, double z, int view, uint32_t *seed)
{
    camera lens = camera_standing(world, x, z, test_random(seed, 40, 120),
                                  test_random(seed, 0, 360), test_random(seed, -75, -50));
    if (view % 2) {
        lens.eye.y = terrain_world_height(world, x, z) + 2;
        lens.field_of_view = 0;
        lens.extent = test_random(seed, 40, 300);
        lens.near = -1500;
        lens.far = 1500;
    }
    return lens;
}

/* Returns how many of the 200 views were drawn while chunks were pending. */
static int check_for_cracks(scene *stage, bool settled)
{
    uint32_t seed = 1;
    int streaming = 0;
    for (int view = 0; view < 200; view++) {
        const int step = view % 67;
        const place around = places[view / 67];
        double x = around.x + 12 * step - 400, z = around.z - 7 * step + 200;
        for (int tries = 0; tries < 30 && slope_at(stage->world, x, z) < 35; tries++)
            z += 1;
        if (step == 0)
            scene_change_world(stage, around.seed);
        stage->camera = look_down(stage->world, x, z, view, &seed);
        /* Before its first chunks arrive, the coarsest ground can lie above the eye. */
        if (settled || step == 0)
            scene_settle(stage);
        streaming += scene_update(stage).pending_chunks > 0;
        picture *image = scene_draw(stage, TERRAIN_LAYER_GROUND);
        if (count_magenta(image))
            FAIL("view %d shows %d magenta pixels", view, count_magenta(image));
        free(image);
    }
    return streaming;
}

static void no_cracks_while_streaming(void)
{
    scene stage =
        open_ground("hills", RUGGED, TERRAIN_QUALITY_LOW, TERRAIN_HEIGHT_CACHED, 128, 2000);
    stage.config.chunk_budget = 4;
    scene_configure(&stage);
    assert_between(check_for_cracks(&stage, false), 150, 200);
    scene_close(&stage);
}

static void no_cracks_once_settled_without_skirts(void)
{
    for (terrain_height_mode mode = 0; mode < HEIGHT_MODES; mode++) {
        scene stage = open_ground("hills", RUGGED, TERRAIN_QUALITY_LOW, mode, 128, 2000);
        stage.config.skirts = false;
        scene_configure(&stage);
        assert_int_equal(check_for_cracks(&stage, true), 0);
        scene_close(&stage);
    }
}

/* The picture stays on the peak while the eye, which decides the detail, comes nearer. */
static void approach_peak(scene *stage, point peak)
{
    enum {
        STEPS = 1600
    };
    stage->camera = camera_overhead(stage->world, peak.x, peak.z, 2, 6);
    const double metres_per_depth = stage->camera.far - stage->camera.near;
    picture *first = NULL, *last = NULL;
    double moved = 0, moves[STEPS + 1] = {0};
    for (int step = STEPS; step >= 0; step--) {
        stage->camera.eye.x = peak.x - 0.05 * step;
        stage->camera.shift[0] = 0.05 * step;
        stage->view.time += 1 / 60.0;
        if (!first)
            last = first = scene_shoot(stage);
        scene_update(stage);
        picture *next = scene_draw(stage, TERRAIN_LAYER_GROUND);
        for (int i = 0; i < next->count; i++) {
            const double depth = next->pixels[i].depth;
            moves[step] = fmax(moves[step], fabs(depth - last->pixels[i].depth) * metres_per_depth);
            moved = fmax(moved, fabs(depth - first->pixels[i].depth) * metres_per_depth);
        }
        if (last != first)
            free(last);
        last = next;
    }
    /* A morph moves the ground step after step, and by less than the eye; a pop stands alone. */
    for (int step = 1; step < STEPS; step++)
        if (moves[step] > fmin(fmax(moves[step - 1], moves[step + 1]) + 0.003, 0.025))
            FAIL("the ground jumps %.3f m when it is %.2f m away", moves[step], 0.05 * step);
    assert_between(moved, 0.1, 20);
    free(first);
    free(last);
}

static void a_peak_never_jumps_as_it_nears(void)
{
    for (terrain_height_mode mode = 0; mode < HEIGHT_MODES; mode++) {
        scene stage = open_ground("hills", RUGGED, TERRAIN_QUALITY_LOW, mode, 24, 250);
        for (size_t at = 0; at < 2; at++) {
            const place around = places[at * (1 + mode)];
            scene_change_world(&stage, around.seed);
            approach_peak(&stage, find_extreme(stage.world, around, 300, 1));
        }
        scene_close(&stage);
    }
}

static void culling_hides_nothing_of_tenfold_relief(void)
{
    for (terrain_height_mode mode = 0; mode < HEIGHT_MODES; mode++) {
        scene stage = open_ground("default", "world.biome_count=1; biome1.height_scale=10",
                                  TERRAIN_QUALITY_LOW, mode, 64, 8000);
        double coverage = 0;
        for (int view = 0; view < 9; view++) {
            scene_change_world(&stage, places[view / 3].seed);
            const point valley = find_extreme(stage.world, places[view / 3], 2000, -1);
            stage.camera =
                camera_standing(stage.world, valley.x, valley.z, 2, 130 * view, 15 + view % 3 * 12);
            picture *images[2];
            uint32_t triangles[2];
            for (int culled = 0; culled < 2; culled++) {
                stage.config.frustum_culling = stage.config.occlusion_culling = culled;
                scene_configure(&stage);
                images[culled] = scene_shoot(&stage);
                triangles[culled] = terrain_renderer_stats(stage.renderer).ground_triangles;
            }
            assert_same_picture(images[0], images[1]);
            assert_between(triangles[1], 0, triangles[0] / 2.0);
            coverage += picture_coverage(images[1]) / 9;
            free(images[0]);
            free(images[1]);
        }
        assert_between(coverage, 0.2, 1);
        scene_close(&stage);
    }
}

static void heights_a_centimetre_apart_show_no_plateaus(void)
{
    for (terrain_height_mode mode = 0; mode < HEIGHT_MODES; mode++) {
        scene stage = open_ground("hills", RUGGED, TERRAIN_QUALITY_LOW, mode, 8, 100);
        stage.canvas = canvas_create(1000, 1, GL_RGBA8, 0);
        for (size_t at = 0; at < COUNT(places); at++) {
            scene_change_world(&stage, places[at].seed);
            stage.camera = camera_overhead(stage.world, places[at].x, places[at].z + 0.2, 1, 0.01);
            assert_between(scene_surface_error(&stage), 0, SURFACE_TOLERANCE);
            picture *strip = scene_draw(&stage, TERRAIN_LAYER_GROUND);
            int level = 0;
            for (int i = 1; i < strip->count; i++) {
                const point here = camera_unproject(&stage.camera, strip, i);
                level += strip->pixels[i].depth == strip->pixels[i - 1].depth ||
                         terrain_world_height(stage.world, here.x, here.z) ==
                             terrain_world_height(stage.world, here.x - 0.01, here.z);
            }
            assert_int_equal(level, 0);
            free(strip);
        }
        scene_close(&stage);
    }
}

/* A pixel whose centre lies beyond its triangle must not read the chunk next to it in the cache. */
static void multisampled_edges_do_not_depend_on_the_cache(void)
{
    scene stage = lakeside_open(lakeside_config());
    stage.canvas = canvas_create(64, 48, GL_RGBA8, 4);
    const camera home = stage.camera;
    picture *first = scene_shoot(&stage);
    for (int trip = 1; trip <= 3; trip++) {
        stage.camera = camera_standing(stage.world, 5000 * trip, 0, 2, 0, 0);
        scene_settle(&stage);
    }
    stage.camera = home;
    picture *again = scene_shoot(&stage);
    assert_between(picture_changed_share(first, again, 0.02), 0, 0);
    free(first);
    free(again);
    scene_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gl_test(depth_is_the_queried_height_at_every_quality),
        gl_test(no_cracks_while_streaming),
        gl_test(no_cracks_once_settled_without_skirts),
        gl_test(multisampled_edges_do_not_depend_on_the_cache),
        gl_test(a_peak_never_jumps_as_it_nears),
        gl_test(culling_hides_nothing_of_tenfold_relief),
        gl_test(heights_a_centimetre_apart_show_no_plateaus),
    };
    return run_gl_tests(tests);
}
