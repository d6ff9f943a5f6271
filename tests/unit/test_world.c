/* The world's own life: its default landscape, its revisions and its failures. */
#include "support/testing.h"

TEST(the_default_world_has_mountains)
{
    terrain_world *world = test_world("default", "");
    double low = INFINITY, high = -INFINITY;
    for (int x = -4000; x <= 4000; x += 200) {
        for (int z = -4000; z <= 4000; z += 200) {
            low = fmin(low, terrain_world_height(world, x, z));
            high = fmax(high, terrain_world_height(world, x, z));
        }
    }
    assert_between(high - low, 300, 2000);
    terrain_world_destroy(world);
}

TEST(the_default_world_has_a_meadow_at_the_origin)
{
    terrain_world *world = test_world("default", "");
    for (int x = -50; x <= 50; x += 10) {
        for (int z = -50; z <= 50; z += 10) {
            float normal[3];
            assert_true(terrain_world_normal(world, x, z, normal));
            assert_between(normal[1], 0.95, 1.0);
        }
    }
    assert_between(terrain_world_height(world, 0, 0), -100, 100);
    terrain_world_destroy(world);
}

TEST(only_changes_to_the_ground_are_listed)
{
    static const struct {
        const char *setting;
        size_t count;
        bool heights;
    } cases[] = {
        {"sky.sun_elevation=5", 0, false},
        {"biome1.snow_height=100", 1, false},
        {"layer3.amplitude=3", 1, true},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        terrain_world *world = test_world("default", "");
        const uint64_t before = terrain_world_revision(world);
        const terrain_world_config config = test_config("default", cases[i].setting);
        assert_ok(terrain_world_configure(world, &config, &error));
        assert_int_equal(terrain_world_revision(world), before + 1);

        terrain_change change = {0};
        assert_int_equal(terrain_world_changes(world, before, &change, 1), cases[i].count);
        assert_int_equal(change.heights, cases[i].heights);
        terrain_world_destroy(world);
    }
}

TEST(a_refused_config_changes_nothing)
{
    terrain_world *world = test_world("default", "");
    const double height = terrain_world_height(world, 10, 20);
    terrain_world_config config = test_config("hills", "");
    config.layers[1].wavelength = NAN;
    assert_fails(terrain_world_configure(world, &config, &error), TERRAIN_ERROR_ARGUMENT,
                 "layer2.wavelength");
    assert_int_equal(terrain_world_revision(world), 1);
    assert_near(terrain_world_height(world, 10, 20), height, 0);
    terrain_world_destroy(world);
}

TEST(the_wind_blows_the_way_it_is_told)
{
    terrain_world *world = test_world("default", "wind.direction=90; wind.speed=6");
    double mean[3] = {0}, least = INFINITY, most = 0;
    for (int i = 0; i < 4000; i++) {
        float velocity[3];
        assert_true(terrain_world_wind(world, 0, 3.0 * i, 1.7 * i, velocity));
        for (int axis = 0; axis < 3; axis++)
            mean[axis] += velocity[axis] / 4000.0;
        least = fmin(least, velocity[0]);
        most = fmax(most, velocity[0]);
    }
    assert_near(mean[0], 6, 0.6);
    assert_near(mean[2], 0, 0.3);
    assert_between(most / least, 3, 20);
    terrain_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_world_has_mountains),
        cmocka_unit_test(the_default_world_has_a_meadow_at_the_origin),
        cmocka_unit_test(only_changes_to_the_ground_are_listed),
        cmocka_unit_test(a_refused_config_changes_nothing),
        cmocka_unit_test(the_wind_blows_the_way_it_is_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
