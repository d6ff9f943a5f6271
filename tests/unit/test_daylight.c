/* The light, the sky and the fog on the CPU. */
#include "support/testing.h"

#include <stdio.h>
#include <terrain/light.h>

#include "world/sky/air.h"
#include "world/sky/valleys.h"

#define DEGREE (3.14159265358979323846 / 180)

static const double low[3] = {0, 2, 0};

static terrain_world *plain(const char *settings)
{
    char all[400];
    snprintf(all, sizeof all, "layer1.amplitude=0; sky.clouds=0; sky.sun_azimuth=0; %s", settings);
    return test_world("hills", all);
}

static terrain_light light_of(const char *settings)
{
    terrain_world *world = plain(settings);
    terrain_light light;
    assert_true(terrain_world_light(world, low, 0, &light));
    terrain_world_destroy(world);
    return light;
}

/* Of green, on level ground. */
static float illuminance(terrain_light light)
{
    return light.ambient_color[1] +
           light.sun_color[1] * light.sunlight * fmaxf(light.sun_direction[1], 0);
}

static trn_rgb sky_of(const char *settings, double height, float up, float north)
{
    terrain_world *world = plain(settings);
    float color[3];
    assert_true(
        terrain_world_sky_color(world, (double[]){0, height, 0}, (float[]){0, up, -north}, color));
    terrain_world_destroy(world);
    return trn_rgb_of(color[0], color[1], color[2]);
}

TEST(the_sun_keeps_the_almanac)
{
    static const struct {
        double hour;
        float latitude, day, azimuth, elevation;
    } cases[] = {{12, 45, 80, 180, 45}, {6, 45, 80, 90, 0},           {18 - 48, 45, 80, -90, 0},
                 {12, -33, 80, 0, 57},  {12, 51.5f, 172, 180, 61.9f}, {0, 70, 172, 0, 3.4f}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        terrain_sky_config sky = {0};
        assert_ok(
            terrain_sky_set_time(&sky, cases[i].hour, cases[i].latitude, cases[i].day, &error));
        assert_near(remainder(sky.sun_azimuth - cases[i].azimuth, 360), 0, 0.1);
        assert_near(sky.sun_elevation, cases[i].elevation, 0.1);
    }
    terrain_sky_config sky = {0};
    assert_fails(terrain_sky_set_time(&sky, NAN, 0, 0, &error), TERRAIN_ERROR_ARGUMENT, "hour");
    assert_fails(terrain_sky_set_time(&sky, 0, 91, 0, &error), TERRAIN_ERROR_ARGUMENT, "latitude");
}

/* Against a sum over steps of 50 m. */
TEST(the_closed_form_matches_the_air_on_a_ray)
{
    static const float altitudes[] = {0, 3, 12, 30}, elevations[] = {90, 30, 8, 2, 0, -1, -4};
    for (size_t i = 0; i < COUNT(altitudes) * COUNT(elevations); i++) {
        const float altitude = altitudes[i % COUNT(altitudes)];
        const float up = (float)sin(elevations[i / COUNT(altitudes)] * DEGREE);
        if (up < trn_horizon_up(altitude))
            continue;
        const double radius = TRN_EARTH_RADIUS + altitude;
        double sum = 0;
        for (int step = 0; step < 40000; step++) {
            const double away = 0.05 * (step + 0.5);
            const double there = sqrt(radius * radius + away * (away + 2 * radius * up));
            sum += 0.05 * exp((TRN_EARTH_RADIUS - there) / TRN_AIR_HEIGHT);
        }
        assert_near(trn_gas_column(altitude, up, TRN_AIR_HEIGHT) / sum, 1, 0.07);
    }
}

TEST(the_sky_is_blue_by_day_red_at_sunset_and_black_from_high_up)
{
    const trn_rgb zenith = sky_of("", 2, 1, 0), horizon = sky_of("", 2, 0.02f, -1);
    assert_true(zenith.b > 2 * zenith.g && zenith.g > 1.5f * zenith.r);
    assert_true(horizon.g > 2 * zenith.g);

    const trn_rgb sunset = sky_of("sky.sun_elevation=1", 2, 0.03f, 1);
    const trn_rgb twilight = sky_of("sky.sun_elevation=-4", 2, 1, 0);
    assert_true(sunset.r > 2 * sunset.g && sunset.g > 2 * sunset.b);
    assert_true(twilight.b > 2 * twilight.r);

    /* 2% of the air is above 30 km, and its rim has sunk by 5.5 degrees. */
    assert_between(sky_of("", 30000, 1, 0).g / zenith.g, 0.005, 0.05);
    assert_true(sky_of("", 30000, -0.08f, -1).g > 2 * sky_of("", 30000, 0.03f, -1).g);
}

TEST(shade_is_warm_at_sunset_and_blue_at_noon)
{
    const terrain_light sunset = light_of("sky.sun_elevation=1");
    const terrain_light noon = light_of("sky.sun_elevation=60");
    assert_between(sunset.ambient_color[0] / sunset.ambient_color[1], 1.05, 1.5);
    assert_between(noon.ambient_color[0] / noon.ambient_color[1], 0.4, 0.9);
}

TEST(from_the_air_the_land_beyond_the_view_has_the_worlds_colour)
{
    const trn_rgb green = sky_of("biome1.dryness=0.1", 600, -0.1f, 1);
    const trn_rgb red = sky_of("biome1.grass=0; ground.soil_color=0.4 0.1 0.05", 600, -0.1f, 1);
    assert_between(red.r / red.g / (green.r / green.g), 1.3, 5);
}

TEST(night_is_blue_and_readable_with_the_moon_up)
{
    const float day = illuminance(light_of(""));
    static const char *const nights[] = {"sky.sun_elevation=-10", "sky.sun_elevation=-15",
                                         "sky.sun_elevation=-90"};
    for (size_t i = 0; i < COUNT(nights); i++) {
        const terrain_light night = light_of(nights[i]);
        assert_between(illuminance(night) / day, 0.12, 0.45);
        assert_between(night.to_moon[1], 0.3, 1);
        assert_memory_equal(night.sun_direction, night.to_moon, sizeof night.to_moon);
        assert_true(night.to_sun[1] < 0 && night.ambient_color[2] > 1.5f * night.ambient_color[0]);
    }
    assert_between(illuminance(light_of("sky.sun_elevation=-30; sky.darkness=1")) / day, 0.001,
                   0.02);
    assert_near(light_of("sky.sun_elevation=-30; sky.moon_phase=0.5").sun_color[1], 0, 1e-6);
}

TEST(an_overcast_has_soft_light_and_a_grey_sky)
{
    const terrain_light clear = light_of(""), overcast = light_of("sky.clouds=1");
    assert_between(overcast.sun_color[1] / clear.sun_color[1], 0, 0.12);
    assert_between(illuminance(overcast) / illuminance(clear), 0.5, 0.9);
    const trn_rgb grey = sky_of("sky.clouds=1", 2, 1, 0),
                  above = sky_of("sky.clouds=1", 5000, 1, 0);
    assert_between(grey.b / grey.r, 1, 1.35);
    assert_true(above.b > 3 * above.r);

    const terrain_light rainy = light_of("sky.rain=1"), drying = light_of("sky.wetness=0.4");
    assert_true(illuminance(rainy) < illuminance(overcast));
    assert_true(rainy.wetness == 1 && drying.wetness == 0.4f && clear.wetness == 0);
    assert_true(light_of("sky.snow=1").snow_cover == 1);
    assert_true(light_of("sky.snow=1; sky.snow_cover=-1").snow_cover == 0);
}

/* What a day changes: the light on three sides of a box, and the sky in three directions. */
enum {
    SAMPLES = 18
};

static void sample_day(const terrain_world *world, float samples[SAMPLES])
{
    static const float directions[3][3] = {{0, 1, 0}, {0.99f, 0.14f, 0}, {-0.99f, 0.14f, 0}};
    terrain_light light;
    assert_true(terrain_world_light(world, low, 0, &light));
    for (size_t i = 0; i < 3; i++) {
        float facing = 0;
        for (int axis = 0; axis < 3; axis++)
            facing += directions[i][axis] * light.sun_direction[axis];
        for (size_t channel = 0; channel < 3; channel++)
            samples[6 * i + channel] = light.ambient_color[channel] +
                                       light.sun_color[channel] * light.sunlight * fmaxf(facing, 0);
        assert_true(terrain_world_sky_color(world, low, directions[i], &samples[6 * i + 3]));
    }
}

TEST(a_day_in_a_minute_has_no_jump)
{
    for (int latitude = 0; latitude <= 60; latitude += 30) {
        terrain_world *world = plain("");
        terrain_world_config config = *terrain_world_get_config(world);
        float last[SAMPLES] = {0}, changes[SAMPLES], now[SAMPLES];
        for (int frame = 0; frame <= 3600; frame++) {
            assert_ok(
                terrain_sky_set_time(&config.sky, frame / 150.0, (float)latitude, 80, &error));
            assert_ok(terrain_world_configure(world, &config, &error));
            sample_day(world, now);
            /* The sun rises in under a second, so the light may change fast, but not at once. A
             * root is about what the screen shows. */
            for (int i = 0; i < SAMPLES; i++) {
                const float change = sqrtf(now[i]) - sqrtf(last[i]);
                if (frame > 1) {
                    assert_near(change, 0, 0.06);
                    assert_near(change, changes[i], 0.015);
                }
                changes[i] = change;
                last[i] = now[i];
            }
        }
        terrain_world_destroy(world);
    }
}

static float left_of(const terrain_world *world, const double from[3], const double to[3])
{
    float fog[4];
    assert_true(terrain_world_fog(world, from, to, 0, fog));
    return fog[3];
}

TEST(visibility_is_where_haze_hides_63_percent)
{
    static const double visibilities[] = {50, 2000, 14000, 1e6};
    for (size_t i = 0; i < COUNT(visibilities); i++) {
        char setting[40];
        snprintf(setting, sizeof setting, "sky.visibility=%f", visibilities[i]);
        terrain_world *world = plain(setting);
        assert_near(left_of(world, low, (double[]){visibilities[i], 2, 0}), exp(-1), 0.002);

        /* The way up is the way down. */
        const double high[3] = {300, 30000, 0};
        assert_near(left_of(world, low, high), left_of(world, high, low), 0.002);
        terrain_world_destroy(world);
    }
}

TEST(mist_lies_in_the_valleys_at_any_altitude)
{
    static const char *const lands[] = {"sky.mist=1", "sky.mist=1; layer1.offset=3000"};
    for (size_t i = 0; i < COUNT(lands); i++) {
        terrain_world *world = test_world("alps", lands[i]);
        double lowest[3] = {0, INFINITY, 0}, highest[3] = {0, -INFINITY, 0};
        for (int n = 0; n < 400; n++) {
            const int column = n % 20 - 10, row = n / 20 - 10;
            const double at[3] = {150.0 * column,
                                  terrain_world_height(world, 150.0 * column, 150.0 * row),
                                  150.0 * row};
            memcpy(lowest, at[1] < lowest[1] ? at : (double[]){lowest[0], lowest[1], lowest[2]},
                   sizeof at);
            memcpy(highest,
                   at[1] > highest[1] ? at : (double[]){highest[0], highest[1], highest[2]},
                   sizeof at);
        }
        assert_between(left_of(world, lowest, (double[]){lowest[0] + 200, lowest[1], lowest[2]}), 0,
                       0.4);
        assert_between(
            left_of(world, highest, (double[]){highest[0] + 200, highest[1], highest[2]}), 0.95, 1);

        /* Its level follows a traveller without a step. */
        trn_valley_survey kept = {0};
        for (int x = -2000; x < 2000; x += 5)
            assert_near(trn_valleys_around(world, x + 5, 0, &kept).floor,
                        trn_valleys_around(world, x, 0, &(trn_valley_survey){0}).floor, 2);
        terrain_world_destroy(world);
    }
}

TEST(water_closes_in_on_an_eye_below_it)
{
    terrain_world *world = plain("water.enabled=true; water.level=10; water.clarity=3");
    assert_near(left_of(world, low, (double[]){9, 2, 0}), exp(-1), 0.01);
    assert_between(left_of(world, (double[]){0, 11, 0}, (double[]){9, 11, 0}), 0.99, 1);

    terrain_light below, above;
    assert_true(terrain_world_light(world, low, 0, &below));
    assert_true(terrain_world_light(world, (double[]){0, 11, 0}, 0, &above));
    assert_between(below.sun_color[2] / above.sun_color[2], 0.2, 0.8);
    assert_between(below.sun_color[0] / above.sun_color[0], 0, 0.2);
    terrain_world_destroy(world);
}

static void check_colors(const float *values, int count)
{
    for (int i = 0; i < count; i++)
        assert_between(values[i], 0, 1e5);
}

TEST(every_setting_gives_finite_light)
{
    static const double heights[] = {-1e8, -300, 0, 1500, 30000, 1e8};
    terrain_world *world = plain("");
    terrain_world_config config = *terrain_world_get_config(world);
    const terrain_section *section = terrain_world_section(0);
    for (uint32_t i = 1; strcmp(section->name, "sky") != 0; i++)
        section = terrain_world_section(i);
    uint32_t seed = 1;
    for (size_t trial = 0; trial < 3000; trial++) {
        for (size_t row = 0; row < section->setting_count; row++) {
            const terrain_setting *setting = &section->settings[row];
            const double share = fmin(fmax(test_random(&seed, -0.5, 1.5), 0), 1);
            const float value = (float)(setting->minimum * (1 - share) + setting->maximum * share);
            memcpy((char *)&config.sky + setting->offset, &value, sizeof value);
        }
        assert_ok(terrain_world_configure(world, &config, &error));
        const double eye[3] = {0, heights[trial % COUNT(heights)], 0};
        const double place[3] = {trial % 5 ? test_random(&seed, 0, 1e5) : 0, heights[trial / 6 % 6],
                                 0};
        terrain_light light;
        float color[3], fog[4];
        assert_true(terrain_world_light(world, eye, 0, &light));
        assert_true(terrain_world_sky_color(
            world, eye, (float[]){(float)(trial % 2), (float)test_random(&seed, -1, 1), 0}, color));
        assert_true(terrain_world_fog(world, eye, place, 0, fog));
        check_colors(light.sun_color, 3);
        check_colors(light.ambient_color, 3);
        check_colors(color, 3);
        check_colors(fog, 4);
    }
    terrain_world_destroy(world);
}

TEST(bad_questions_get_no_answer)
{
    terrain_world *world = plain("");
    terrain_light light;
    float color[4];
    assert_false(terrain_world_light(NULL, low, 0, &light));
    assert_false(terrain_world_light(world, (double[]){0, NAN, 0}, 0, &light));
    assert_false(terrain_world_light(world, low, NAN, &light));
    assert_false(terrain_world_sky_color(world, low, (float[]){0, 0, 0}, color));
    assert_false(terrain_world_sky_color(world, low, (float[]){INFINITY, 0, 0}, color));
    assert_false(terrain_world_fog(world, low, (double[]){1e12, 0, 0}, 0, color));
    assert_false(terrain_world_fog(world, NULL, low, 0, color));
    terrain_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sun_keeps_the_almanac),
        cmocka_unit_test(the_closed_form_matches_the_air_on_a_ray),
        cmocka_unit_test(the_sky_is_blue_by_day_red_at_sunset_and_black_from_high_up),
        cmocka_unit_test(shade_is_warm_at_sunset_and_blue_at_noon),
        cmocka_unit_test(from_the_air_the_land_beyond_the_view_has_the_worlds_colour),
        cmocka_unit_test(night_is_blue_and_readable_with_the_moon_up),
        cmocka_unit_test(an_overcast_has_soft_light_and_a_grey_sky),
        cmocka_unit_test(a_day_in_a_minute_has_no_jump),
        cmocka_unit_test(visibility_is_where_haze_hides_63_percent),
        cmocka_unit_test(mist_lies_in_the_valleys_at_any_altitude),
        cmocka_unit_test(water_closes_in_on_an_eye_below_it),
        cmocka_unit_test(every_setting_gives_finite_light),
        cmocka_unit_test(bad_questions_get_no_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
