#include "support/files.h"

#include "world/world.h"

#include <stdio.h>

enum {
    COLUMNS = 75,
    ROWS = 50
};

static float metres[ROWS][COLUMNS];

static void make_hills(double roughness)
{
    uint32_t seed = 3;
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            metres[row][column] = (float)(400 + 300 * sin(column * 0.2) * cos(row * 0.3) +
                                          test_random(&seed, -roughness, roughness));
}

static terrain_world_config map_config(const char *settings)
{
    char all[512];
    snprintf(all, sizeof all,
             "world.layer_count=1; layer1.source=heightmap; layer1.amplitude=1; layer1.format=r32;"
             "layer1.columns=75; layer1.spacing=90; %s",
             settings);
    terrain_world_config config = test_config("hills", all);
    config.layers[0].heightmap.data = metres;
    config.layers[0].heightmap.data_size = sizeof metres;
    return config;
}

static terrain_world *map_world(const char *settings)
{
    const terrain_world_config config = map_config(settings);
    terrain_world *world;
    assert_ok(terrain_world_create(&config, &world, &error));
    return world;
}

TEST(the_surface_passes_through_the_samples_wherever_the_map_lies)
{
    make_hills(50);
    terrain_world *world =
        map_world("layer1.origin_x=9000000; layer1.origin_z=-45; layer1.spacing_z=30;");
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            assert_near(terrain_world_height(world, 9e6 + (column - 37) * 90, (row - 26) * 30),
                        metres[row][column], 0);
    terrain_world_destroy(world);
}

TEST(a_coarse_grid_shows_no_facets)
{
    make_hills(0);
    terrain_world *world = map_world("");
    for (int x = -3000; x < 3000; x++) {
        const double bend = terrain_world_height(world, x - 1, 500) -
                            2 * terrain_world_height(world, x, 500) +
                            terrain_world_height(world, x + 1, 500);
        assert_near(bend, 0, 0.004); /* straight lines between samples would bend by 0.13 */
    }
    terrain_world_destroy(world);
}

TEST(edges_clamp_repeat_or_fade)
{
    make_hills(50);
    terrain_world *world = map_world("");
    assert_near(terrain_world_height(world, 1e7, -45), metres[24][COLUMNS - 1], 0);
    assert_near(terrain_world_height(world, -1e7, -1e7), metres[0][0], 0);
    terrain_world_destroy(world);

    world = map_world("layer1.edge=repeat;");
    assert_near(terrain_world_height(world, 38 * 90, -45), metres[24][0], 1e-4);
    assert_near(terrain_world_height(world, 123 - 7 * 75 * 90, 77 + 3 * 50 * 90),
                terrain_world_height(world, 123, 77), 1e-4);
    terrain_world_destroy(world);

    terrain_world_config config = map_config("layer1.edge=fade; layer1.combine=replace;");
    terrain_world *noise = test_world("hills", "world.layer_count=1;");
    config.layers[config.layer_count++] = config.layers[0];
    config.layers[0] = terrain_world_get_config(noise)->layers[0];
    assert_ok(terrain_world_create(&config, &world, &error));
    const double edge = 37 * 90, width = 0.1 * 49 * 90, last = metres[24][COLUMNS - 1];
    assert_near(terrain_world_height(world, edge, -45), last, 0);
    assert_near(terrain_world_height(world, edge + width / 2, -45),
                (last + terrain_world_height(noise, edge + width / 2, -45)) / 2, 1e-3);
    assert_near(terrain_world_height(world, edge + width + 1, -45),
                terrain_world_height(noise, edge + width + 1, -45), 0);
    terrain_world_destroy(world);
    terrain_world_destroy(noise);
}

TEST(far_levels_are_filtered_and_stay_in_place)
{
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            metres[row][column] =
                (float)(10 * column + 5 * row + ((row + column) % 2 ? 100 : -100));
    terrain_world *world = map_world("layer1.spacing=1; world.spacing=1;");
    float heights[5 * 5];
    trn_world_height_grid(world, 3, -16, -16, 5, 5, heights);
    for (int row = 1; row < 4; row++)
        for (int column = 0; column < 5; column++)
            assert_near(heights[row * 5 + column], 10 * (21 + 8 * column) + 5 * (8.5 + 8 * row), 3);
    terrain_world_destroy(world);
}

/* Returns the width of the bounds, less that of the values that they hold. */
static double check_bounds(const trn_raster *raster, trn_rect rect, int level, uint32_t *seed)
{
    trn_interval bounds, presence_bounds, found_range = {INFINITY, -INFINITY};
    raster->bound(raster, level ? TRN_RECT_ALL : rect, &bounds, &presence_bounds);
    trn_block block = {.count = TRN_BLOCK_SIZE, .level = level};
    for (int i = 0; i < block.count; i++) {
        const double x = i < 4 ? i % 2 : test_random(seed, 0, 1);
        const double z = i < 4 ? i >> 1 : test_random(seed, 0, 1);
        block.x[i] = rect.min_x + (int32_t)(x * (rect.max_x - rect.min_x));
        block.z[i] = rect.min_z + (int32_t)(z * (rect.max_z - rect.min_z));
    }
    float values[TRN_BLOCK_SIZE], presences[TRN_BLOCK_SIZE];
    raster->sample(raster, &block, values, presences);
    for (int i = 0; i < block.count; i++) {
        assert_between(values[i], bounds.low, bounds.high);
        assert_between(presences[i], presence_bounds.low, presence_bounds.high);
        found_range = trn_interval_union(found_range, (trn_interval){values[i], values[i]});
    }
    return (bounds.high - bounds.low) - (found_range.high - found_range.low);
}

TEST(bounds_hold_and_are_tight)
{
    static const char *const edges[] = {"", "layer1.edge=repeat;", "layer1.edge=fade;"};
    uint32_t seed = 5;
    for (int trial = 0; trial < 6; trial++) {
        make_hills(trial < 3 ? 10 : 3000);
        terrain_world *world = map_world(edges[trial % 3]);
        for (int i = 0; i < 6000; i++) {
            const int32_t x = (int32_t)test_random(&seed, -9000, 9000), size = 1 << i % 15;
            const int32_t z = (int32_t)test_random(&seed, -6000, 6000);
            const trn_rect rect = {x, z, x + size, z + size};
            const double slack = check_bounds(world->state->rasters[0], rect, 0, &seed);
            if (trial < 3 && size <= 8)
                assert_between(slack, 0, 0.2);
            check_bounds(world->state->rasters[0], rect, 1 + i % 24, &seed);
        }
        terrain_world_destroy(world);
    }
}

TEST(a_height_does_not_depend_on_its_block)
{
    make_hills(50);
    terrain_world *world = map_world("layer1.spacing=3.3; layer1.edge=repeat;");
    for (int level = 0; level < 8; level++) {
        float together[32 * 32], alone;
        trn_world_height_grid(world, level, -256, 0, 32, 32, together);
        for (int i = 0; i < 32 * 32; i++) {
            trn_world_height_grid(world, level, (i % 32 << level) - 256, i / 32 << level, 1, 1,
                                  &alone);
            assert_near(together[i], alone, 0);
        }
    }
    terrain_world_destroy(world);
}

TEST(memory_is_copied_once_and_again_only_when_it_changes)
{
    make_hills(0);
    terrain_world *world = map_world("");
    terrain_world_config config = *terrain_world_get_config(world), own = map_config("");
    const void *copy = config.layers[0].heightmap.data;
    assert_ptr_not_equal(copy, metres);
    config.layers[0].heightmap.origin_z = 45;
    assert_ok(terrain_world_configure(world, &config, &error));
    assert_near(terrain_world_height(world, 0, 0), metres[24][37], 0);
    assert_ok(terrain_world_configure(world, &own, &error));
    assert_ptr_equal(terrain_world_get_config(world)->layers[0].heightmap.data, copy);

    const uint64_t hash = terrain_world_hash(world);
    metres[24][37] = 7;
    assert_true(terrain_world_height(world, 0, -45) != 7);
    assert_ok(terrain_world_configure(world, &own, &error));
    assert_near(terrain_world_height(world, 0, -45), 7, 0);
    assert_int_not_equal(terrain_world_hash(world), hash);

    size_t length;
    assert_fails(terrain_world_save(world, "a.ini", &error), TERRAIN_ERROR_UNSUPPORTED,
                 "in memory");
    assert_fails(terrain_world_save_memory(world, NULL, 0, &length, &error),
                 TERRAIN_ERROR_UNSUPPORTED, "give it a name");
    terrain_world_destroy(world);
}

TEST(a_file_is_read_once_and_a_failed_change_keeps_it)
{
    make_hills(0);
    test_write_file("map.r32", metres, sizeof metres);
    terrain_world *world = test_load("map.r32", "layer1.columns=75;");
    remove("map.r32");
    terrain_world_config config = *terrain_world_get_config(world);
    config.layers[config.layer_count++] = config.layers[0];
    config.spacing = 1;
    assert_ok(terrain_world_configure(world, &config, &error));
    assert_near(terrain_world_height(world, 0, -5), 2 * metres[24][37], 0);

    config.layers[1].heightmap.file[0] = 'g';
    assert_fails(terrain_world_configure(world, &config, &error), TERRAIN_ERROR_FILE, "gap.r32");
    assert_near(terrain_world_height(world, 0, -5), 2 * metres[24][37], 0);
    terrain_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_surface_passes_through_the_samples_wherever_the_map_lies),
        cmocka_unit_test(a_coarse_grid_shows_no_facets),
        cmocka_unit_test(edges_clamp_repeat_or_fade),
        cmocka_unit_test(far_levels_are_filtered_and_stay_in_place),
        cmocka_unit_test(bounds_hold_and_are_tight),
        cmocka_unit_test(a_height_does_not_depend_on_its_block),
        cmocka_unit_test(memory_is_copied_once_and_again_only_when_it_changes),
        cmocka_unit_test(a_file_is_read_once_and_a_failed_change_keeps_it),
    };
    return cmocka_run_group_tests(tests, test_enter_scratch, test_leave_scratch);
}
