/* What erosion does to the land. tests/gl/test_eroded_ground.c checks that the GPU agrees. */
#include "support/testing.h"

#include "world/erosion/erosion.h"
#include "world/world.h"

#define MOUNTAINS                                                                                  \
    "world.layer_count=1; layer1.wavelength=4000; layer1.amplitude=600; layer1.octaves=2;"
#define ERODED "erosion.enabled=true;"

enum {
    RAMP_SIDE = 9,
    RAMP_SPACING = 2000,
    WAVELENGTH = 200
};

/* A plane that rises by `grade` toward (x, z), with erosion changed by `settings`. */
static terrain_world *ramp(double x, double z, double grade, const char *settings)
{
    float samples[RAMP_SIDE][RAMP_SIDE];
    for (int row = 0; row < RAMP_SIDE; row++)
        for (int column = 0; column < RAMP_SIDE; column++)
            samples[row][column] =
                (float)(grade * RAMP_SPACING * ((column - 4) * x + (row - 4) * z));
    terrain_world_config config = test_config("hills", settings);
    config.layer_count = 1;
    config.layers[0] = terrain_height_layer_defaults();
    config.layers[0].source = TERRAIN_SOURCE_HEIGHTMAP;
    terrain_heightmap_layer *map = &config.layers[0].heightmap;
    map->data = samples;
    map->data_size = sizeof samples;
    map->format = TERRAIN_HEIGHTMAP_R32;
    map->columns = map->rows = RAMP_SIDE;
    map->spacing = RAMP_SPACING;
    config.erosion.enabled = true;
    config.erosion.wavelength = WAVELENGTH;
    terrain_world *world;
    assert_ok(terrain_world_create(&config, &world, &error));
    return world;
}

/* What erosion adds at the vertex nearest to a place. */
static float added_at(const terrain_world *world, double x, double z, int level)
{
    trn_block block = {.count = 1, .level = level};
    block.x[0] = (int32_t)round(x / trn_spacing(world));
    block.z[0] = (int32_t)round(z / trn_spacing(world));
    float before[TRN_BLOCK_SIZE], after[TRN_BLOCK_SIZE];
    trn_world_recipe_heights(world, &block, before);
    trn_world_land_heights(world, &block, after);
    return after[0] - before[0];
}

/* The mean slope of what erosion adds, along (x, z). */
static double added_slope(const terrain_world *world, double x, double z)
{
    uint32_t seed = 1;
    double sum = 0;
    for (int i = 0; i < 2000; i++) {
        const double u = test_random(&seed, -3000, 3000), v = test_random(&seed, -3000, 3000);
        sum += fabsf(added_at(world, u + 8 * x, v + 8 * z, 0) - added_at(world, u, v, 0)) / 8;
    }
    return sum / 2000;
}

TEST(gullies_run_down_any_slope_and_smaller_ones_branch_off)
{
    for (int degrees = 0; degrees < 180; degrees += 25) {
        const double x = trn_cos_degrees((float)degrees), z = trn_sin_degrees((float)degrees);
        terrain_world *largest = ramp(x, z, 0.5, "erosion.octaves=1;");
        terrain_world *straight = ramp(x, z, 0.5, "erosion.octaves=3; erosion.branching=0;");
        terrain_world *branched = ramp(x, z, 0.5, "erosion.octaves=3; erosion.branching=1;");
        assert_between(added_slope(largest, -z, x), 0.1, 0.3);
        assert_between(added_slope(largest, x, z), 0, 0.4 * added_slope(largest, -z, x));
        assert_between(added_slope(branched, x, z), 1.4 * added_slope(straight, x, z), 1);
        terrain_world_destroy(largest);
        terrain_world_destroy(straight);
        terrain_world_destroy(branched);
    }
}

TEST(gullies_lie_a_wavelength_apart)
{
    terrain_world *world = ramp(0, 1, 0.5, "erosion.octaves=1;");
    int gullies = 0;
    for (int z = -2500; z < 2500; z += 500)
        for (int x = -3000; x < 3000; x += 5)
            gullies += added_at(world, x, z, 0) > 0 && added_at(world, x + 5, z, 0) <= 0;
    assert_near(10 * 6000.0 / gullies, WAVELENGTH, 0.15 * WAVELENGTH);
    terrain_world_destroy(world);
}

TEST(gullies_deepen_with_the_slope_and_plains_are_left_alone)
{
    terrain_world *plain = ramp(1, 0, 0.06, "erosion.min_slope=4;");
    terrain_world *hill = ramp(1, 0, 0.25, ""), *mountain = ramp(1, 0, 0.8, "");
    assert_near(added_slope(plain, 0, 1), 0, 0);
    assert_near(trn_erosion_reach(plain, (trn_rect){0, 0, 100, 100}, 0), 0, 0);
    assert_between(added_slope(hill, 0, 1), 0.05, 0.6 * added_slope(mountain, 0, 1));
    terrain_world_destroy(plain);
    terrain_world_destroy(hill);
    terrain_world_destroy(mountain);
}

TEST(settings_that_leave_no_gully_change_nothing)
{
    static const char *const settings[] = {
        MOUNTAINS "erosion.strength=1;",
        MOUNTAINS ERODED "erosion.strength=0;",
        MOUNTAINS ERODED "erosion.octaves=0;",
        MOUNTAINS ERODED "erosion.wavelength=0;",
    };
    for (size_t i = 0; i < COUNT(settings); i++) {
        terrain_world *world = test_world("hills", settings[i]);
        assert_near(added_slope(world, 1, 0), 0, 0);
        terrain_world_destroy(world);
    }
}

TEST(a_level_drops_the_gullies_that_it_cannot_sample)
{
    terrain_world *all = ramp(1, 0, 0.5, ""), *largest = ramp(1, 0, 0.5, "erosion.octaves=1;");
    for (int z = 0; z < 2000; z += 37) {
        assert_near(added_at(all, 0, z, 7), (WAVELENGTH / 128.0 - 1) * added_at(largest, 0, z, 0),
                    0.01);
        assert_near(added_at(all, 0, z, 8), 0, 0);
    }
    terrain_world_destroy(all);
    terrain_world_destroy(largest);
}

/* A step would show where the guide passes from one cell of nodes to the next, or where a lattice
 * lost its precision. Unlike a crag, it is far steeper than the cells beside it. */
TEST(the_eroded_land_has_no_steps_near_or_far)
{
    terrain_world *world =
        test_world("hills", MOUNTAINS ERODED "erosion.octaves=7; world.spacing=0.125;");
    static const double starts[] = {-5000, 1e7, -6.7e7};
    for (size_t i = 0; i < COUNT(starts); i++) {
        static float added[40000];
        for (size_t k = 0; k < COUNT(added); k++)
            added[k] = added_at(world, starts[i] + 0.125 * (double)k, starts[i], 0);
        double total = 0;
        for (const float *at = added + 1; at + 2 < added + COUNT(added); at++) {
            const float rise = fabsf(at[1] - at[0]);
            assert_between(rise, 0,
                           0.03 + 1.5 * fmaxf(fabsf(at[0] - at[-1]), fabsf(at[2] - at[1])));
            total += rise;
        }
        assert_between(total / 5000, 0.1, 0.7);
    }
    terrain_world_destroy(world);
}

/* Places that lie a power of two apart share their entries in the table of nodes. */
TEST(remembered_nodes_change_no_height)
{
    terrain_world *world = test_world("hills", MOUNTAINS ERODED "erosion.wavelength=20;");
    for (int round = 0; round < 2; round++) {
        for (int shift = 6; shift < 28; shift++) {
            const double x = ldexp(round ? -1 : 1, shift), z = shift % 2 ? x : 0;
            terrain_world *fresh = NULL;
            assert_ok(terrain_world_create(terrain_world_get_config(world), &fresh, &error));
            assert_near(terrain_world_height(world, x, z), terrain_world_height(fresh, x, z), 0);
            assert_near(terrain_world_height(world, 0, 0), terrain_world_height(fresh, 0, 0), 0);
            terrain_world_destroy(fresh);
        }
        terrain_world_config config = *terrain_world_get_config(world);
        config.layers[0].seed++;
        assert_ok(terrain_world_configure(world, &config, &error));
    }
    terrain_world_destroy(world);
}

TEST(the_reach_holds_over_noise_and_plates)
{
    terrain_world *worlds[] = {
        test_world("hills", MOUNTAINS ERODED "erosion.strength=1; erosion.roughness=1;"),
        test_world("continents", ERODED "plates.resolution=256; plates.steps=2;"),
    };
    uint32_t seed = 2;
    for (size_t i = 0; i < COUNT(worlds); i++) {
        double closest = 0;
        for (int place = 0; place < 2000; place++) {
            const int32_t x = (int32_t)test_random(&seed, -1e5, 1e5);
            const int32_t z = (int32_t)test_random(&seed, -1e5, 1e5), side = place % 600;
            const float reach =
                trn_erosion_reach(worlds[i], (trn_rect){x, z, x + side, z + side}, 0);
            for (int k = 0; k < 8; k++) {
                const double u = 0.5 * (x + test_random(&seed, 0, side));
                const double v = 0.5 * (z + test_random(&seed, 0, side));
                const float moved = fabsf(added_at(worlds[i], u, v, 0));
                assert_between(moved, 0, reach + 1e-3);
                closest = reach > 1 ? fmax(closest, moved / reach) : closest;
            }
        }
        assert_between(closest, 0.5, 1);
        terrain_world_destroy(worlds[i]);
    }
}

TEST(ridges_stand_high_and_are_barer_than_gullies)
{
    terrain_world *world = ramp(1, 0, 0.45, "biome1.snow_height=9000;");
    double heights[2] = {0}, rock[2] = {0}, counts[2] = {0}; /* of gullies, then ridges */
    uint32_t seed = 3;
    for (int i = 0; i < 4000; i++) {
        trn_block block = {.count = 1};
        block.x[0] = (int32_t)test_random(&seed, -6000, 6000);
        block.z[0] = (int32_t)test_random(&seed, -6000, 6000);
        float ridges[TRN_BLOCK_SIZE];
        trn_world_ridges(world, &block, ridges);
        assert_between(ridges[0], -1, 1);
        if (fabsf(ridges[0]) < 0.5f)
            continue;
        terrain_underfoot ground;
        assert_true(terrain_world_underfoot(world, 0.5 * block.x[0], 0.5 * block.z[0], &ground));
        const int side = ridges[0] > 0;
        heights[side] += added_at(world, 0.5 * block.x[0], 0.5 * block.z[0], 0);
        rock[side] += ground.shares[TERRAIN_MATERIAL_ROCK];
        counts[side]++;
    }
    assert_between(fmin(counts[0], counts[1]), 200, 2000);
    assert_between(heights[0] / counts[0], -30, -5);
    assert_between(heights[1] / counts[1], 5, 30);
    assert_between(rock[1] / counts[1] - rock[0] / counts[0], 0.1, 1);
    terrain_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gullies_run_down_any_slope_and_smaller_ones_branch_off),
        cmocka_unit_test(gullies_lie_a_wavelength_apart),
        cmocka_unit_test(gullies_deepen_with_the_slope_and_plains_are_left_alone),
        cmocka_unit_test(settings_that_leave_no_gully_change_nothing),
        cmocka_unit_test(a_level_drops_the_gullies_that_it_cannot_sample),
        cmocka_unit_test(the_eroded_land_has_no_steps_near_or_far),
        cmocka_unit_test(remembered_nodes_change_no_height),
        cmocka_unit_test(the_reach_holds_over_noise_and_plates),
        cmocka_unit_test(ridges_stand_high_and_are_barer_than_gullies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
