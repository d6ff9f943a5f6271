/* The weather's phase: changing the wind moves nothing, and a phase can be carried elsewhere. */
#include "support/testing.h"

#include <terrain/light.h>

#define FRAME (1 / 60.0)

/* All that the phase decides at a place: the wind, the clouds' shadow and the mist. */
typedef struct weather {
    float values[4];
} weather;

static weather weather_at(const terrain_world *world, double x, double z, double time)
{
    float wind[3], fog[4];
    terrain_light light;
    const double place[3] = {x, 0, z};
    assert_true(terrain_world_wind(world, x, z, time, wind));
    assert_true(terrain_world_light(world, place, time, &light));
    assert_true(terrain_world_fog(world, (double[]){x + 200, 30, z}, place, time, fog));
    return (weather){{wind[0], wind[2], light.sunlight, fog[3]}};
}

static terrain_world *misty_plain(void)
{
    return test_world("hills", "layer1.amplitude=0; sky.mist=0.7; sky.clouds=0.5");
}

/* The mean change of the wind at a point in a frame, while it rises and veers by so much in each.
 */
static double wind_step(double start, float rise, float veer)
{
    terrain_world *world = misty_plain();
    terrain_world_config config = *terrain_world_get_config(world);
    weather last = weather_at(world, 0, 0, start);
    double sum = 0;
    for (int frame = 1; frame <= 600; frame++) {
        config.wind.speed += rise;
        config.wind.direction += veer;
        assert_ok(terrain_world_configure_at(world, &config, start + frame * FRAME, &error));
        const weather now = weather_at(world, 0, 0, start + frame * FRAME);
        sum += hypotf(now.values[0] - last.values[0], now.values[1] - last.values[1]);
        last = now;
    }
    terrain_world_destroy(world);
    return sum / 600;
}

TEST(a_changing_wind_is_as_smooth_as_a_steady_one)
{
    static const double starts[] = {600, 3600, 1.7e9};
    for (size_t i = 0; i < COUNT(starts); i++) {
        const double steady = wind_step(starts[i], 0, 0);
        assert_between(steady, 0.005, 0.1);
        assert_between(wind_step(starts[i], 1 / 120.0f, 0), 0, 5 * steady);
        assert_between(wind_step(starts[i], 0, 0.1f), 0, 3 * steady);
    }
}

TEST(the_weather_goes_on_from_where_it_was_at_the_new_rate)
{
    terrain_world *world = misty_plain();
    terrain_world_config config = *terrain_world_get_config(world);
    weather before[50];
    for (size_t i = 0; i < COUNT(before); i++)
        before[i] = weather_at(world, 311.0 * (double)i, 0, 900);

    config.wind.speed = 20;
    config.wind.direction = 180;
    assert_ok(terrain_world_configure_at(world, &config, 900, &error));
    int shaded = 0;
    for (size_t i = 0; i < COUNT(before); i++) {
        /* Clouds and mist drift at twice the wind: 400 m along +Z in ten seconds. */
        const weather now = weather_at(world, 311.0 * (double)i, 0, 900);
        const weather later = weather_at(world, 311.0 * (double)i, 400, 910);
        for (int value = 2; value < 4; value++) {
            assert_near(now.values[value], before[i].values[value], 1e-6);
            assert_near(later.values[value], before[i].values[value], 1e-3);
        }
        shaded += now.values[2] < 0.9f;
    }
    assert_between(shaded, 5, 45);
    terrain_world_destroy(world);
}

TEST(a_late_joiner_with_another_clock_sees_the_same_weather)
{
    terrain_world *host = misty_plain(), *guest;
    terrain_world_config config = *terrain_world_get_config(host);
    for (int i = 1; i < 5; i++) {
        config.wind.direction += 50;
        config.wind.gust_size += 1;
        assert_ok(terrain_world_configure_at(host, &config, 100.0 * i, &error));
    }
    assert_ok(terrain_world_create(&config, &guest, &error));
    terrain_weather_phase phase;
    assert_true(terrain_world_get_phase(host, 500, &phase));
    assert_near(phase.clock, 500, 1e-9);
    assert_ok(terrain_world_set_phase(guest, &phase, 3, &error));

    const terrain_world *snapshot;
    assert_ok(terrain_snapshot_create(guest, &snapshot, &error));
    terrain_world_destroy(guest);
    for (int i = 0; i < 40; i++) {
        const weather hosts = weather_at(host, 97 * i, -55 * i, 500 + i);
        const weather guests = weather_at(snapshot, 97 * i, -55 * i, 3 + i);
        for (size_t value = 0; value < COUNT(hosts.values); value++)
            assert_near(guests.values[value], hosts.values[value], 1e-3);
    }
    terrain_snapshot_destroy(snapshot);
    terrain_world_destroy(host);
}

TEST(weather_changes_no_ground_and_no_hash)
{
    terrain_world *world = test_world("alps", "");
    terrain_world_config config = *terrain_world_get_config(world);
    const uint64_t hash = terrain_world_hash(world), revision = terrain_world_revision(world);
    config.wind.speed = 30;
    config.sky.rain = config.sky.snow = config.sky.mist = 1;
    assert_ok(terrain_sky_set_time(&config.sky, 23, 45, 100, &error));
    assert_ok(terrain_world_configure_at(world, &config, 7, &error));
    terrain_change change;
    assert_int_equal(terrain_world_changes(world, revision, &change, 1), 0);
    assert_int_equal(terrain_world_hash(world), hash);
    terrain_world_destroy(world);
}

TEST(a_refused_call_leaves_the_phase)
{
    terrain_world *world = misty_plain();
    terrain_world_config config = *terrain_world_get_config(world);
    terrain_weather_phase before, after, bad = {.drift = {0, NAN}};
    assert_true(terrain_world_get_phase(world, 50, &before));

    config.wind.speed = 9;
    assert_fails(terrain_world_configure_at(world, &config, NAN, &error), TERRAIN_ERROR_ARGUMENT,
                 "time");
    assert_fails(terrain_world_configure_at(world, NULL, 0, &error), TERRAIN_ERROR_ARGUMENT,
                 "config");
    config.sky.rain = 2;
    assert_fails(terrain_world_configure_at(world, &config, 9, &error), TERRAIN_ERROR_ARGUMENT,
                 "sky.rain");
    assert_fails(terrain_world_set_phase(world, &bad, 0, &error), TERRAIN_ERROR_ARGUMENT,
                 "phase.drift");
    assert_fails(terrain_world_set_phase(world, &before, 1e11, &error), TERRAIN_ERROR_ARGUMENT,
                 "time");
    assert_false(terrain_world_get_phase(world, INFINITY, &after));
    assert_false(terrain_world_get_phase(NULL, 0, &after));

    assert_true(terrain_world_get_phase(world, 50, &after));
    assert_memory_equal(&after, &before, sizeof before);
    terrain_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_changing_wind_is_as_smooth_as_a_steady_one),
        cmocka_unit_test(the_weather_goes_on_from_where_it_was_at_the_new_rate),
        cmocka_unit_test(a_late_joiner_with_another_clock_sees_the_same_weather),
        cmocka_unit_test(weather_changes_no_ground_and_no_hash),
        cmocka_unit_test(a_refused_call_leaves_the_phase),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
