/* The plates as part of a world: their raster, their errors, and what a change costs. */
#include "support/testing.h"

#include "world/plates/plates.h"

#define QUICK "plates.resolution=256; plates.size=64000; plates.steps=40; world.layer_count=1;"

static const trn_raster *raster_of(const terrain_world *world)
{
    const trn_raster *raster = NULL;
    assert_ok(trn_plates_require(world, &raster, &error));
    return raster;
}

static terrain_plate_map map_of(const terrain_world *world)
{
    terrain_plate_map map;
    assert_ok(terrain_world_plate_map(world, &map, &error));
    return map;
}

static float sample(const trn_raster *raster, int level, int32_t x, int32_t z)
{
    const trn_block block = {.count = 1, .level = level, .x = {x}, .z = {z}};
    float values[TRN_BLOCK_SIZE], presences[TRN_BLOCK_SIZE];
    raster->sample(raster, &block, values, presences);
    assert_near(presences[0], 1, 0);
    return values[0];
}

TEST(heights_are_the_map_in_metres)
{
    terrain_world *world =
        test_world("continents", QUICK "layer1.amplitude=1000; layer1.offset=-50;");
    const terrain_plate_map map = map_of(world);
    const double cell = map.size / 256, weights[3] = {1 / 6.0, 4 / 6.0, 1 / 6.0};
    for (int row = 1; row < 255; row += 23) {
        for (int column = 1; column < 255; column += 19) {
            double spline = 0;
            for (int i = 0; i < 9; i++)
                spline += weights[i % 3] * weights[i / 3] *
                          map.elevations[(row + i / 3 - 1) * 256 + column + i % 3 - 1];
            assert_near(terrain_world_height(world, column * cell, row * cell), 1000 * spline - 50,
                        0.001);
        }
    }
    terrain_world_destroy(world);
}

TEST(the_map_repeats_to_the_edge_of_the_world)
{
    terrain_world *world = test_world("continents", QUICK);
    const double far = 4000 * map_of(world).size;
    uint32_t seed = 1;
    for (int i = 0; i < 1000; i++) {
        const double x = test_random(&seed, -64000, 64000), z = test_random(&seed, -64000, 64000);
        assert_near(terrain_world_height(world, x + far, z - far),
                    terrain_world_height(world, x, z), 0.002);
    }
    terrain_world_destroy(world);
}

TEST(the_ground_has_no_crease_at_a_cell_or_at_the_seam)
{
    terrain_world *world = test_world("continents", QUICK);
    for (int step = -4000; step < 4000; step++) {
        const double at = step * 5.0;
        const double bend = terrain_world_height(world, at - 5, at - 5) +
                            terrain_world_height(world, at + 5, at + 5) -
                            2 * terrain_world_height(world, at, at);
        assert_near(bend, 0, 0.15);
    }
    terrain_world_destroy(world);
}

static void check_bounds(const char *settings)
{
    terrain_world *world = test_world("continents", settings);
    const trn_raster *raster = raster_of(world);
    trn_interval whole, values, presences;
    raster->bound(raster, TRN_RECT_ALL, &whole, &presences);
    uint32_t seed = 2;
    for (int i = 0; i < 2000; i++) {
        const int32_t x = (int32_t)test_random(&seed, -5e8, 5e8),
                      z = (int32_t)test_random(&seed, -5e8, 5e8);
        const int32_t width = (int32_t)exp2(test_random(&seed, -1, 18));
        const int32_t depth = i % 2 ? width : (int32_t)exp2(test_random(&seed, -1, 18));
        raster->bound(raster, (trn_rect){x, z, x + width, z + depth}, &values, &presences);
        for (int j = 0; j < 81; j++)
            assert_between(sample(raster, 0, x + width * (j % 9) / 8, z + depth * (j / 9) / 8),
                           values.low, values.high);
        assert_between(sample(raster, i % 30, x, z), whole.low, whole.high);
    }
    terrain_world_destroy(world);
}

TEST(bounds_hold_every_vertex)
{
    check_bounds(QUICK);
    check_bounds(QUICK "plates.smoothing=0; plates.size=777; world.spacing=0.3;");
    check_bounds(QUICK "plates.size=100; world.spacing=333;");
}

TEST(bounds_of_a_small_rectangle_are_tight)
{
    terrain_world *world = test_world("continents", QUICK);
    const trn_raster *raster = raster_of(world);
    for (int32_t at = 0; at < 128000; at += 333) {
        trn_interval values, presences;
        raster->bound(raster, (trn_rect){at, at, at + 16, at + 16}, &values, &presences);
        assert_between(values.high - values.low, 0, 0.01);
    }
    terrain_world_destroy(world);
}

TEST(coarse_levels_are_filtered_in_place)
{
    terrain_world *world = test_world("continents", QUICK);
    const trn_raster *raster = raster_of(world);
    double fine_steps = 0, coarse_steps = 0, difference = 0;
    for (int32_t i = 0; i < 1024; i++) {
        const int32_t x = i % 32 * 4096, z = i / 32 * 4096;
        fine_steps += fabsf(sample(raster, 0, x + 4096, z) - sample(raster, 0, x, z));
        coarse_steps += fabsf(sample(raster, 12, x + 4096, z) - sample(raster, 12, x, z));
        difference += fabsf(sample(raster, 12, x, z) - sample(raster, 0, x, z));
        assert_near(sample(raster, 5, x, z), sample(raster, 0, x, z), 0);
    }
    assert_between(coarse_steps / fine_steps, 0.3, 0.9);
    assert_between(difference / 1024, 0.001, 0.03);
    terrain_world_destroy(world);
}

TEST(only_a_change_to_the_plates_simulates_them_again)
{
    terrain_world_config config = test_config("continents", QUICK "plate1.x=100; plate2.x=9000;");
    terrain_world *world;
    assert_ok(terrain_world_create(&config, &world, &error));
    const float *first = map_of(world).elevations;

    config.layers[0].amplitude = 100;
    config.spacing = 2;
    config.plates.placed[1].color[0] = 0.25f;
    assert_ok(terrain_world_configure(world, &config, &error));
    assert_ptr_equal(map_of(world).elevations, first);
    assert_near(map_of(world).plates[1].color[0], 0.25, 0);

    const uint64_t revision = terrain_world_revision(world);
    config.plates.steps++;
    assert_ok(terrain_world_configure(world, &config, &error));
    assert_ptr_not_equal(map_of(world).elevations, first);
    terrain_change change;
    assert_int_equal(terrain_world_changes(world, revision, &change, 1), 1);
    assert_true(change.heights);
    terrain_world_destroy(world);
}

TEST(both_seeds_choose_other_plates)
{
    const char *const settings[] = {QUICK, QUICK "world.seed=2;", QUICK "plates.seed=1;"};
    double x[COUNT(settings)];
    for (size_t i = 0; i < COUNT(settings); i++) {
        terrain_world *world = test_world("continents", settings[i]);
        x[i] = map_of(world).plates[1].x;
        terrain_world_destroy(world);
    }
    assert_true(x[0] != x[1] && x[0] != x[2] && x[1] != x[2]);
}

TEST(bad_plates_are_refused_and_change_nothing)
{
    static const struct {
        const char *settings, *words;
    } cases[] = {
        {QUICK "plate1.x=5; plate2.x=9000; plate3.x=5;", "plate1 and plate3 coincide"},
        {QUICK "plate1.x=10; plate2.x=63990; plate2.z=-128000;", "plate1 and plate2 coincide"},
        {QUICK "plate1.x=5;", "at least 2 plates"},
        {QUICK "plates.resolution=300;", "plates.resolution"},
        {QUICK "plates.start_low=0.9;", "start_low"},
    };
    terrain_world *world = test_world("continents", QUICK);
    const double height = terrain_world_height(world, 100, 100);
    for (size_t i = 0; i < COUNT(cases); i++) {
        const terrain_world_config config = test_config("continents", cases[i].settings);
        assert_fails(terrain_world_configure(world, &config, &error), TERRAIN_ERROR_ARGUMENT,
                     cases[i].words);
    }
    terrain_world_config config = test_config("continents", QUICK "plate2.x=9000;");
    config.plates.placed[1] = terrain_plate_defaults();
    config.plates.placed[1].z = NAN;
    assert_fails(terrain_world_configure(world, &config, &error), TERRAIN_ERROR_ARGUMENT,
                 "plate2.z");
    assert_int_equal(terrain_world_revision(world), 1);
    assert_near(terrain_world_height(world, 100, 100), height, 0);
    terrain_world_destroy(world);
}

TEST(the_map_needs_a_world_with_plates)
{
    terrain_world *world = test_world("hills", "");
    terrain_plate_map map;
    assert_fails(terrain_world_plate_map(world, &map, &error), TERRAIN_ERROR_UNSUPPORTED,
                 "source=plates");
    assert_fails(terrain_world_plate_map(NULL, &map, &error), TERRAIN_ERROR_ARGUMENT, "world");
    assert_fails(terrain_world_plate_map(world, NULL, &error), TERRAIN_ERROR_ARGUMENT, "map");
    terrain_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heights_are_the_map_in_metres),
        cmocka_unit_test(the_map_repeats_to_the_edge_of_the_world),
        cmocka_unit_test(the_ground_has_no_crease_at_a_cell_or_at_the_seam),
        cmocka_unit_test(bounds_hold_every_vertex),
        cmocka_unit_test(bounds_of_a_small_rectangle_are_tight),
        cmocka_unit_test(coarse_levels_are_filtered_in_place),
        cmocka_unit_test(only_a_change_to_the_plates_simulates_them_again),
        cmocka_unit_test(both_seeds_choose_other_plates),
        cmocka_unit_test(bad_plates_are_refused_and_change_nothing),
        cmocka_unit_test(the_map_needs_a_world_with_plates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
