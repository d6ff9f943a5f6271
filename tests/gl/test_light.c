/* Colour: outputs, materials, normals, shadows and water. */
#include "gl/support/worlds.h"

static void plain_srgb_and_multisampled_framebuffers_agree(void)
{
    scene stage = scene_open(test_world("hills", LAKESIDE),
                             scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_ALL), 128, 96);
    stage.camera = camera_standing(stage.world, 0, 0, 6, 0, -15);
    picture *plain = scene_shoot(&stage);
    assert_int_equal(count_magenta(plain), 0);
    assert_between(picture_brightness(plain), 0.2, 0.8);
    for (int i = 1; i < 4; i++) {
        const bool srgb = i % 2, multisampled = i / 2;
        stage.config.output = srgb ? TERRAIN_OUTPUT_SRGB_FRAMEBUFFER : TERRAIN_OUTPUT_DISPLAY;
        scene_configure(&stage);
        stage.canvas = canvas_create(128, 96, srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, 4 * multisampled);
        picture *other = scene_shoot(&stage);
        assert_near(picture_brightness(other), picture_brightness(plain), 0.015);
        assert_between(picture_mean_difference(other, plain), 0, multisampled ? 0.04 : 0.012);
        free(other);
    }
    free(plain);
    scene_close(&stage);
}

static void check_radiance(const picture *image)
{
    for (int i = 0; i < image->count * 4; i++)
        assert_between(image->pixels[i / 4].color[i % 4], 0, 65504);
}

static void hdr_is_linear_and_has_no_nan(void)
{
    static const char *const suns[] = {"sky.sun_elevation=90", "sky.sun_elevation=0",
                                       "sky.sun_elevation=-90", "sky.sun_elevation=-4",
                                       "sky.sun_elevation=20"};
    static const double pitches[] = {-90, -20, 0, 20, 90};
    for (terrain_quality quality = TERRAIN_QUALITY_LOW; quality <= TERRAIN_QUALITY_HIGH;
         quality++) {
        terrain_renderer_config config = scene_config(quality, TERRAIN_LAYER_ALL);
        config.output = TERRAIN_OUTPUT_LINEAR_HDR;
        config.shadow_size = 256;
        config.view_distance = 1000;
        config.grass_distance = 25;
        scene stage = scene_open(test_world("hills", LAKESIDE "sky.sun_azimuth=0"), config, 8, 8);
        /* An odd size puts a pixel exactly on the axis. */
        stage.canvas = canvas_create(49, 49, quality % 2 ? GL_RGBA32F : GL_RGBA16F,
                                     quality == TERRAIN_QUALITY_LOW ? 4 : 0);
        for (size_t i = 0; i < COUNT(suns) * COUNT(pitches); i++) {
            scene_change_world(&stage, suns[i / COUNT(pitches)]);
            stage.camera = camera_standing(stage.world, 0, 0, 3, 0, pitches[i % COUNT(pitches)]);
            picture *image = scene_shoot(&stage);
            check_radiance(image);
            free(image);
        }
        stage.camera.pitch = -10;
        picture *once = scene_shoot(&stage);
        scene_change_world(&stage, "sky.exposure=8");
        picture *eightfold = scene_shoot(&stage);
        assert_near(picture_brightness(eightfold) / picture_brightness(once), 8, 0.1);
        free(once);
        free(eightfold);
        scene_close(&stage);
    }
}

static void check_own_material(terrain_shading shading)
{
    /* Red where x is low, and blue where it is high. */
    static const uint8_t halves[] = {220, 0, 0,   255, 220, 0, 0,   255,
                                     0,   0, 220, 255, 0,   0, 220, 255};
    static const uint8_t leaning[][4] = {{218, 128, 218, 255}, {37, 128, 218, 255}};
    terrain_renderer_config config = scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_GROUND);
    config.shading = shading;
    config.view_distance = 100;
    scene stage =
        scene_open(test_world("hills", PLAIN "biome1.sand=1; sky.sun_azimuth=90"), config, 64, 64);
    stage.camera = camera_overhead(stage.world, FAR_OUT + 2, 2, 1, 4);
    picture *procedural = scene_shoot(&stage);

    const terrain_image albedo = {.pixels = halves, .width = 4, .height = 1};
    double brightness[2];
    for (int away = 0; away < 2; away++) {
        const terrain_image normals = {.pixels = leaning[away], .width = 1, .height = 1};
        assert_ok(terrain_renderer_set_material(stage.renderer, TERRAIN_MATERIAL_SAND, &albedo,
                                                &normals, 4, &error));
        picture *own = scene_shoot(&stage);
        const float *left = picture_at(own, 16, 32)->color, *right = picture_at(own, 48, 32)->color;
        assert_true(left[0] > 2 * left[1] && right[2] > 2 * right[1]);
        if (shading != TERRAIN_SHADING_BAKED)
            assert_true(left[0] > 2 * left[2] && right[2] > 2 * right[0]);
        brightness[away] = picture_brightness(own);
        free(own);
    }
    if (shading == TERRAIN_SHADING_FULL)
        assert_between(brightness[0] / brightness[1], 1.2, INFINITY);

    assert_ok(terrain_renderer_set_material(stage.renderer, TERRAIN_MATERIAL_SAND, NULL, NULL, 4,
                                            &error));
    picture *restored = scene_shoot(&stage);
    assert_same_picture(restored, procedural);
    free(restored);
    free(procedural);
    scene_close(&stage);
}

static void a_game_can_replace_a_material(void)
{
    for (terrain_shading shading = 0; shading <= TERRAIN_SHADING_FULL; shading++)
        check_own_material(shading);
}

static scene open_normals(terrain_height_mode mode, uint32_t crosses)
{
    terrain_renderer_config config = scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_GROUND);
    config.height_mode = mode;
    config.show = TERRAIN_SHOW_NORMALS;
    config.fog = false;
    config.view_distance = 100;
    config.normal_crosses = config.far_normal_crosses = crosses;
    return scene_open(test_world("hills", RUGGED), config, 96, 96);
}

/* Against the slope over a cell each way, since shading is smoother than the triangles. */
static void check_normal(const terrain_world *world, point at, const float shown[3])
{
    const point normal = {terrain_world_height(world, at.x - 0.5, at.z) -
                              terrain_world_height(world, at.x + 0.5, at.z),
                          1,
                          terrain_world_height(world, at.x, at.z - 0.5) -
                              terrain_world_height(world, at.x, at.z + 0.5)};
    const double length = point_distance(normal, (point){0});
    const point unit = {normal.x / length, normal.y / length, normal.z / length};
    assert_between(
        point_distance((point){2 * shown[0] - 1, 2 * shown[1] - 1, 2 * shown[2] - 1}, unit), 0,
        0.15);
}

/* Chunks meet in the middle of each picture, so a seam would show too. */
static void normals_match_the_query(void)
{
    for (int i = 0; i < 4; i++) {
        scene stage =
            open_normals(i == 3 ? TERRAIN_HEIGHT_DIRECT : TERRAIN_HEIGHT_CACHED, 2u << i % 3);
        for (size_t at = 0; at < COUNT(places); at++) {
            stage.camera = camera_overhead(stage.world, places[at].x, places[at].z, 1, 8);
            picture *image = scene_shoot(&stage);
            for (int index = 0; index < image->count; index++) {
                const point drawn = camera_unproject(&stage.camera, image, index);
                check_normal(stage.world, drawn, image->pixels[index].color);
            }
            free(image);
        }
        scene_close(&stage);
    }
}

static void refining_normals_does_not_pop(void)
{
    scene stage = open_normals(TERRAIN_HEIGHT_CACHED, 2);
    stage.camera = camera_overhead(stage.world, 0, 0, 1, 60);
    picture *cheap = scene_shoot(&stage), *last = scene_shoot(&stage);
    stage.config.normal_crosses = stage.config.far_normal_crosses = 8;
    scene_configure(&stage);
    for (int frame = 0; frame < 1000; frame++) {
        stage.view.time += 1 / 60.0;
        const bool settled = !scene_update(&stage).pending_chunks;
        picture *next = scene_draw(&stage, TERRAIN_LAYER_GROUND);
        /* 0.04 is a turn of about five degrees. */
        assert_between(picture_changed_share(next, last, 0.04), 0, 0.01);
        free(last);
        last = next;
        if (settled)
            break;
    }
    assert_between(picture_changed_share(last, cheap, 0), 0.05, 1);
    free(cheap);
    free(last);
    scene_close(&stage);
}

static double brightness_at(scene *stage, double x, double z, uint32_t layer)
{
    stage->camera = camera_overhead(stage->world, x, z, 1.7, 6);
    return scene_brightness(stage, layer);
}

static void a_hill_shades_ground_and_grass(void)
{
    for (terrain_height_mode mode = 0; mode < HEIGHT_MODES; mode++) {
        terrain_renderer_config config =
            scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_GROUND | TERRAIN_LAYER_GRASS);
        config.height_mode = mode;
        config.view_distance = 1000;
        config.shadow_size = terrain_renderer_defaults(TERRAIN_QUALITY_LOW).shadow_size;
        scene stage = scene_open(
            test_world("hills", PLAIN "sky.sun_azimuth=90; sky.sun_elevation=20"), config, 48, 48);
        const place hill = places[mode];
        double open[2][2];
        for (int raised = 0; raised < 2; raised++) {
            for (int i = 0; i < 4; i++) {
                const int behind = i / 2, grass = i % 2;
                const double lit =
                    brightness_at(&stage, hill.x + (behind ? -260 : 260), hill.z,
                                  grass ? TERRAIN_LAYER_GRASS : TERRAIN_LAYER_GROUND);
                if (raised)
                    assert_between(lit / open[behind][grass], behind ? 0.2 : 0.9,
                                   behind ? 0.85 : 1.01);
                open[behind][grass] = lit;
            }
            add_disc(stage.world, TERRAIN_EDIT_RAISE, hill.x, hill.z, 80, 80, 160);
        }
        scene_close(&stage);
    }
}

/* With a near plane of 0.1 m, depth cannot tell the water from its bed 4 km away. With one of
 * 500 m it can, so that picture is the truth. */
static void a_far_shore_does_not_depend_on_depth_precision(void)
{
    terrain_renderer_config config =
        scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_GROUND | TERRAIN_LAYER_WATER);
    config.view_distance = 8000;
    config.fog = false;
    scene stage = scene_open(test_world("hills", "world.layer_count=1; layer1.wavelength=1200;"
                                                 "layer1.amplitude=12; water.enabled=true;"
                                                 "water.clarity=0.5"),
                             config, 128, 64);
    for (int step = 0; step < 6; step++) {
        stage.camera = camera_standing(stage.world, 0, -0.37 * step, 900, 0, -12);
        stage.camera.field_of_view = 6;
        stage.camera.near = 500;
        picture *truth = scene_shoot(&stage), *dry = scene_draw(&stage, TERRAIN_LAYER_GROUND);
        assert_between(picture_changed_share(truth, dry, 0.05), 0.2, 0.8);
        stage.camera.near = 0.1;
        picture *coarse = scene_shoot(&stage);
        assert_between(picture_changed_share(coarse, truth, 0.05), 0, 0.005);
        free(truth);
        free(dry);
        free(coarse);
    }
    scene_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gl_test(plain_srgb_and_multisampled_framebuffers_agree),
        gl_test(hdr_is_linear_and_has_no_nan),
        gl_test(a_game_can_replace_a_material),
        gl_test(normals_match_the_query),
        gl_test(refining_normals_does_not_pop),
        gl_test(a_hill_shades_ground_and_grass),
        gl_test(a_far_shore_does_not_depend_on_depth_precision),
    };
    return run_gl_tests(tests);
}
