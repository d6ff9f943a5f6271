/* The sky and the weather, as they are drawn. */
#include "gl/support/worlds.h"

#include <stdio.h>
#include <terrain/light.h>

#define ABOVE (TERRAIN_LAYER_SKY | TERRAIN_LAYER_WEATHER)
#define BREEZE PLAIN "wind.speed=5; sky.clouds=0.4;"

static scene open_sky(const char *settings, double pitch)
{
    scene stage =
        scene_open(test_world("hills", settings), scene_config(TERRAIN_QUALITY_LOW, ABOVE), 96, 64);
    stage.camera = camera_standing(stage.world, 0, 0, 2, 0, pitch);
    stage.view.time = 600;
    return stage;
}

/* Frees both. */
static double changed_share(picture *a, picture *b, double threshold)
{
    const double share = picture_changed_share(a, b, threshold);
    free(a);
    free(b);
    return share;
}

static double brightest(picture *image)
{
    double most = 0;
    for (int i = 0; i < image->count; i++)
        most = fmax(most, pixel_brightness(&image->pixels[i]));
    free(image);
    return most;
}

/* The share of the picture that the weather's layer changes. */
static double weather_share(scene *stage)
{
    picture *with = scene_shoot(stage);
    return changed_share(with, scene_draw(stage, stage->config.layers ^ TERRAIN_LAYER_WEATHER),
                         0.01);
}

static void an_oblique_near_plane_changes_nothing(void)
{
    scene stage = open_sky(BREEZE "sky.sun_elevation=-20; sky.sun_azimuth=180", 30);
    picture *plain = scene_shoot(&stage);

    /* Any third row will do: this one clips at a level plane above the eye. */
    terrain_view oblique = stage.view;
    const float *view = oblique.view, plane[4] = {view[4], view[5], view[6], -2};
    for (size_t i = 0; i < 4; i++)
        oblique.projection[4 * i + 2] = 1.7f * plane[i] - oblique.projection[4 * i + 3];
    assert_ok(terrain_renderer_update(stage.renderer, &oblique, &error));
    canvas_clear(&stage.canvas, false);
    assert_ok(terrain_renderer_draw(stage.renderer, &oblique, ABOVE, &error));
    assert_near(changed_share(plain, canvas_read(&stage.canvas), 0.01), 0, 0);
    scene_close(&stage);
}

static void an_upright_view_shows_the_middle_of_a_wide_one(void)
{
    scene stage = open_sky(BREEZE, 30);
    picture *wide = scene_shoot(&stage);
    stage.canvas = canvas_create(32, 64, GL_RGBA8, 0);
    picture *upright = scene_shoot(&stage);
    for (int i = 0; i < upright->count; i++)
        assert_between(pixel_difference(&upright->pixels[i], picture_at(wide, 32 + i % 32, i / 32)),
                       0, 0.03);
    free(wide);
    free(upright);
    scene_close(&stage);
}

/* At this size the coarse picture has a texel on every fourth line between rows. Plain filtering
 * would bend the brightness only beside those lines. */
static void the_clouds_hide_their_grid(void)
{
    scene stage = scene_open(test_world("hills", BREEZE), scene_config(TERRAIN_QUALITY_LOW, ABOVE),
                             1276, 716);
    stage.camera = camera_standing(stage.world, 0, 0, 2, 0, 35);
    picture *image = scene_shoot(&stage);
    double bends[2] = {0, 0};
    for (int i = image->width; i < image->count - image->width; i++) {
        const pixel *own = &image->pixels[i];
        const double bend = pixel_brightness(own - image->width) - 2 * pixel_brightness(own) +
                            pixel_brightness(own + image->width);
        bends[(i / image->width + 1) / 2 % 2] += fmax(fabs(bend) - 0.015, 0);
    }
    assert_between(bends[1] / bends[0], 0.8, 1.25);
    free(image);
    scene_close(&stage);
}

static void a_change_of_wind_moves_no_cloud(void)
{
    scene stage = open_sky(BREEZE, 30);
    picture *before = scene_shoot(&stage);
    terrain_world_config config = *terrain_world_get_config(stage.world);
    config.wind.speed = 25;
    config.wind.direction += 90;
    assert_ok(terrain_world_configure_at(stage.world, &config, stage.view.time, &error));
    assert_near(changed_share(before, scene_shoot(&stage), 0.01), 0, 0);

    before = scene_shoot(&stage);
    stage.view.time += 10;
    assert_between(changed_share(before, scene_shoot(&stage), 0.05), 0.1, 1);
    scene_close(&stage);
}

static void the_phase_alone_decides_the_picture(void)
{
    scene host = open_sky(BREEZE "sky.rain=0.3; sky.snow=0.3; sky.mist=0.4", 10);
    terrain_world_config config = *terrain_world_get_config(host.world);
    for (int frame = 0; frame < 5; frame++) {
        host.view.time += 100;
        host.camera.eye.y += 1;
        config.wind.direction += 40;
        config.sky.sun_elevation -= 3;
        assert_ok(terrain_world_configure_at(host.world, &config, host.view.time, &error));
        scene_update(&host);
    }
    scene guest = open_sky(BREEZE, 10);
    guest.camera = host.camera;
    terrain_weather_phase phase;
    assert_true(terrain_world_get_phase(host.world, host.view.time, &phase));
    assert_ok(terrain_world_configure(guest.world, &config, &error));
    assert_between(changed_share(scene_shoot(&host), scene_shoot(&guest), 0.01), 0.05, 1);
    assert_ok(terrain_world_set_phase(guest.world, &phase, guest.view.time, &error));
    assert_near(changed_share(scene_shoot(&host), scene_shoot(&guest), 0), 0, 0);
    scene_close(&guest);
    scene_close(&host);
}

static void look_along(scene *stage, const float direction[3], double field_of_view)
{
    stage->camera.yaw = atan2f(direction[0], -direction[2]) / DEGREE;
    stage->camera.pitch = asinf(direction[1]) / DEGREE;
    stage->camera.field_of_view = field_of_view;
}

static void the_sun_and_the_moon_are_where_the_world_says_until_it_clouds_over(void)
{
    for (int night = 0; night < 2; night++) {
        scene stage = open_sky(night ? PLAIN "sky.sun_elevation=-25" : PLAIN, 0);
        terrain_light light;
        assert_true(terrain_world_light(stage.world, (double[]){0, 2, 0}, 0, &light));
        look_along(&stage, light.sun_direction, 12);
        picture *image = scene_shoot(&stage);
        assert_between(pixel_brightness(picture_at(image, 48, 32)) -
                           pixel_brightness(picture_at(image, 4, 32)),
                       night ? 0.4 : 0.1, 1);
        free(image);

        scene_change_world(&stage, "sky.clouds=1");
        assert_between(brightest(scene_shoot(&stage)), 0.05, night ? 0.35 : 0.9);
        scene_change_world(&stage, "sky.clouds=0; sky.moon_phase=0.5");
        assert_between(brightest(scene_shoot(&stage)), night ? 0 : 0.95, night ? 0.6 : 1);
        scene_close(&stage);
    }
}

static void stars_come_out_at_night_and_keep_their_light_as_the_view_turns(void)
{
    scene stage = open_sky(PLAIN "sky.sun_elevation=-3; sky.sun_azimuth=0", 50);
    stage.canvas = canvas_create(96, 64, GL_RGBA16F, 0);
    stage.camera.field_of_view = 20;
    stage.config.output = TERRAIN_OUTPUT_LINEAR_HDR;
    scene_configure(&stage);
    assert_between(brightest(scene_shoot(&stage)), 0, 0.2);

    scene_change_world(&stage, "sky.sun_elevation=-20");
    const double first = brightest(scene_shoot(&stage));
    assert_between(first, 0.2, 5);
    for (int step = 0; step < 8; step++) {
        stage.camera.pitch += 0.04;
        assert_near(brightest(scene_shoot(&stage)) / first, 1, 0.35);
    }
    scene_close(&stage);
}

static void rain_and_snow_fall_in_their_own_layer(void)
{
    static const char *const kinds[] = {"rain", "snow"};
    for (size_t kind = 0; kind < COUNT(kinds); kind++) {
        scene stage = open_sky(BREEZE, 0);
        stage.canvas = canvas_create(240, 160, GL_RGBA8, 0);
        stage.camera.eye.x = FAR_OUT;
        double share = weather_share(&stage);
        assert_near(share, 0, 0);
        for (int tenths = 2; tenths <= 10; tenths += 8) {
            char setting[40];
            snprintf(setting, sizeof setting, "sky.%s=%g", kinds[kind], tenths / 10.0);
            scene_change_world(&stage, setting);
            const double lighter = share;
            share = weather_share(&stage);
            assert_between(share, 0.001 + 2 * lighter, 0.5);
        }
        picture *before = scene_shoot(&stage);
        stage.view.time += 0.1;
        assert_between(changed_share(before, scene_shoot(&stage), 0.01), share, 1);

        stage.camera = camera_overhead(stage.world, 0, 0, 9000, 300);
        assert_between(weather_share(&stage), 0.001, 0.5);
        stage.camera = camera_standing(stage.world, 0, 0, 9000, 0, 60);
        assert_near(weather_share(&stage), 0, 0);
        stage.camera = camera_standing(stage.world, 0, 0, 2, 0, 0);
        scene_change_world(&stage, "water.enabled=true; water.level=5");
        assert_near(weather_share(&stage), 0, 0);
        scene_close(&stage);
    }
}

/* The times at which the snow's descent wraps, and the shaders' clock. */
static void snow_does_not_jump_as_time_wraps(void)
{
    static const double times[] = {256 / 1.1, 256, 1.7e9};
    scene stage = open_sky(BREEZE "sky.snow=1", 0);
    for (size_t i = 0; i < COUNT(times); i++) {
        stage.view.time = times[i] - 0.0001;
        picture *before = scene_shoot(&stage);
        stage.view.time = times[i] + 0.0001;
        assert_near(changed_share(before, scene_shoot(&stage), 0.02), 0, 0);
    }
    scene_close(&stage);
}

/* A planar reflection's eye lies below the water that it mirrors. */
static void a_mirrored_eye_is_not_under_water(void)
{
    scene stage = open_sky(BREEZE, 30);
    picture *dry = scene_shoot(&stage);
    scene_change_world(&stage, "water.enabled=true; water.level=9");
    picture *diving = scene_shoot(&stage);
    assert_between(picture_changed_share(diving, dry, 0.05), 0.9, 1);
    free(diving);

    terrain_view mirrored = stage.view;
    mirrored.projection[0] *= -1;
    assert_ok(terrain_renderer_update(stage.renderer, &mirrored, &error));
    assert_ok(terrain_renderer_draw(stage.renderer, &mirrored, ABOVE, &error));
    picture *reflection = canvas_read(&stage.canvas);
    assert_near(picture_brightness(reflection), picture_brightness(dry), 0.005);
    free(reflection);
    free(dry);
    scene_close(&stage);
}

static scene open_land(uint32_t layers)
{
    terrain_renderer_config config = scene_config(TERRAIN_QUALITY_LOW, layers | ABOVE);
    config.view_distance = 2000;
    config.grass_distance = 15;
    return scene_open(test_world("hills", BREEZE), config, 48, 32);
}

static void clouds_hide_the_land_below_them_but_not_a_peak(void)
{
    scene stage = open_land(TERRAIN_LAYER_GROUND);
    scene_change_world(&stage, "sky.clouds=1; sky.cloud_height=200");
    for (int peak = 0; peak < 2; peak++) {
        for (int reversed = 0; reversed < 2; reversed++) {
            stage.camera = camera_standing(stage.world, 0, 0, peak ? 300 : 1500, 0, -89);
            stage.camera.near = 10;
            stage.camera.reversed_depth = reversed;
            assert_near(weather_share(&stage), !peak, 0.05);
        }
        add_disc(stage.world, TERRAIN_EDIT_RAISE, 0, 0, 500, 200, 1200);
    }
    scene_close(&stage);
}

static void a_peak_near_the_end_of_the_view_is_no_ghost(void)
{
    scene stage = open_land(TERRAIN_LAYER_GROUND);
    add_disc(stage.world, TERRAIN_EDIT_RAISE, 0, -1950, 100, 300, 900);
    stage.camera = camera_standing(stage.world, 0, 0, 2, 0, 17);
    stage.camera.field_of_view = 4;
    picture *near_the_end = scene_shoot(&stage);
    assert_near(picture_coverage(near_the_end), 1, 0);
    stage.config.view_distance = 4000;
    assert_ok(terrain_renderer_configure(stage.renderer, &stage.config, &error));
    assert_near(changed_share(near_the_end, scene_shoot(&stage), 0.05), 0, 0.02);
    scene_close(&stage);
}

static void the_land_follows_the_weather_and_builds_nothing_again(void)
{
    scene stage = open_land(TERRAIN_LAYER_GROUND | TERRAIN_LAYER_GRASS);
    stage.camera = camera_standing(stage.world, 0, 0, 2, 0, -20);
    static const uint32_t layers[] = {TERRAIN_LAYER_GROUND, TERRAIN_LAYER_GRASS};
    for (size_t i = 0; i < COUNT(layers); i++) {
        scene_change_world(&stage, "sky.snow_cover=0; sky.sun_elevation=30");
        const double dry = scene_brightness(&stage, layers[i]);
        scene_change_world(&stage, "sky.wetness=1");
        assert_between(scene_brightness(&stage, layers[i]) / dry, 0.6, 0.97);
        scene_change_world(&stage, "sky.wetness=0; sky.snow_cover=1");
        assert_between(scene_brightness(&stage, layers[i]) / dry, 1.5, INFINITY);
        scene_change_world(&stage, "sky.snow_cover=0; sky.sun_elevation=-30");
        assert_between(scene_brightness(&stage, layers[i]) / dry, 0.2, 0.55);
    }

    terrain_world_config config = *terrain_world_get_config(stage.world);
    for (int frame = 0; frame < 24; frame++) {
        config.sky.rain = config.sky.snow = config.sky.mist = (float)frame / 23;
        config.wind.speed = (float)frame;
        assert_ok(terrain_sky_set_time(&config.sky, frame, 45, 100, &error));
        assert_ok(terrain_world_configure_at(stage.world, &config, stage.view.time += 1, &error));
        const terrain_stats stats = scene_update(&stage);
        assert_int_equal(stats.built_chunks + stats.pending_chunks, 0);
    }
    scene_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gl_test(an_oblique_near_plane_changes_nothing),
        gl_test(an_upright_view_shows_the_middle_of_a_wide_one),
        gl_test(the_clouds_hide_their_grid),
        gl_test(a_change_of_wind_moves_no_cloud),
        gl_test(the_phase_alone_decides_the_picture),
        gl_test(the_sun_and_the_moon_are_where_the_world_says_until_it_clouds_over),
        gl_test(stars_come_out_at_night_and_keep_their_light_as_the_view_turns),
        gl_test(rain_and_snow_fall_in_their_own_layer),
        gl_test(snow_does_not_jump_as_time_wraps),
        gl_test(a_mirrored_eye_is_not_under_water),
        gl_test(clouds_hide_the_land_below_them_but_not_a_peak),
        gl_test(a_peak_near_the_end_of_the_view_is_no_ghost),
        gl_test(the_land_follows_the_weather_and_builds_nothing_again),
    };
    return run_gl_tests(tests);
}
