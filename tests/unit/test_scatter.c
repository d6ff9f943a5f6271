#include "support/testing.h"

enum {
    CAPACITY = 2000
};

static terrain_placement whole[CAPACITY], other[CAPACITY];

static size_t scatter(const terrain_world *world, terrain_scatter_config config,
                      terrain_region region, terrain_placement *placements)
{
    size_t count = 0;
    assert_ok(terrain_world_scatter(world, &config, region, placements, CAPACITY, &count, &error));
    assert_between((double)count, 1, CAPACITY);
    return count;
}

TEST(pieces_add_up_to_a_well_spaced_whole)
{
    terrain_world *world = test_world("hills", "");
    const terrain_scatter_config config = terrain_scatter_defaults();
    const size_t count =
        scatter(world, config, (terrain_region){-1e7 - 250, -250, 500, 500}, whole);
    assert_near((double)count, 0.33 * 50 * 50, 100);
    size_t total = 0;
    for (int piece = 0; piece < 16; piece++) {
        const terrain_region region = {-1e7 - 250 + 125 * (piece & 3), -250 + 125 * (piece >> 2),
                                       125, 125};
        const size_t found = scatter(world, config, region, other);
        total += found;
        for (size_t i = 0; i < found; i++) {
            int same = 0;
            for (size_t k = 0; k < count; k++) {
                const double gap = hypot(whole[k].position[0] - other[i].position[0],
                                         whole[k].position[2] - other[i].position[2]);
                same += whole[k].id == other[i].id;
                assert_true(whole[k].id == other[i].id
                                ? gap == 0 && whole[k].rotation == other[i].rotation
                                : gap >= config.spacing);
            }
            assert_int_equal(same, 1);
        }
    }
    assert_int_equal(total, count);
    terrain_world_destroy(world);
}

TEST(filters_hold)
{
    terrain_world *world = test_world("hills", "biome2.share=1;biomes.cell_size=100;");
    terrain_scatter_config config = terrain_scatter_defaults();
    config.biomes = 2;
    config.slope_min = 3;
    config.slope_max = 8;
    config.height_min = 0;
    config.height_max = 1;
    const terrain_region region = {0, 0, 1500, 1500};
    const size_t count = scatter(world, config, region, whole);
    for (const terrain_placement *object = whole; object < whole + count; object++) {
        terrain_underfoot ground;
        assert_true(
            terrain_world_underfoot(world, object->position[0], object->position[2], &ground));
        assert_int_equal(ground.biome, 1);
        assert_near(object->position[1], ground.height, 0);
        assert_memory_equal(object->normal, ground.normal, sizeof ground.normal);
        assert_between(ground.height, 0, 1);
        assert_between(acosf(ground.normal[1]) * 57.29578, 2.99, 8.01);
        assert_between(object->scale, config.scale_min, config.scale_max);
    }
    config.density = 0.5f;
    assert_near((double)scatter(world, config, region, other) / (double)count, 0.5, 0.12);
    terrain_world_destroy(world);
}

TEST(edits_move_objects_but_keep_their_ids)
{
    terrain_world *world = test_world("hills", "");
    const terrain_region region = {-100, -100, 200, 200};
    const size_t count = scatter(world, terrain_scatter_defaults(), region, whole);
    terrain_edit edit = terrain_edit_defaults();
    edit.radius = edit.falloff = 40;
    edit.height = 300;
    assert_ok(terrain_world_add_edit(world, &edit, NULL, &error));
    edit.kind = TERRAIN_EDIT_HOLE;
    assert_ok(terrain_world_add_edit(world, &edit, NULL, &error));
    assert_int_equal(scatter(world, terrain_scatter_defaults(), region, other), count);
    for (size_t i = 0; i < count; i++) {
        const double x = other[i].position[0], z = other[i].position[2];
        assert_int_equal(other[i].id, whole[i].id);
        assert_near(other[i].position[1], terrain_world_height(world, x, z), 0);
        assert_true(other[i].hole ? hypot(x, z) < 40.5 : hypot(x, z) > 39.5);
    }
    terrain_world_destroy(world);
}

TEST(bad_requests_are_refused)
{
    terrain_world *world = test_world("hills", "");
    terrain_scatter_config config = terrain_scatter_defaults();
    size_t count = 1;
    assert_ok(terrain_world_scatter(world, &config, (terrain_region){1e300, 0, 100, 100}, NULL, 0,
                                    &count, &error));
    assert_int_equal(count, 0);
    assert_fails(terrain_world_scatter(world, &config, (terrain_region){0, 0, INFINITY, 0}, NULL, 0,
                                       &count, &error),
                 TERRAIN_ERROR_LIMIT, "pieces");
    assert_fails(terrain_world_scatter(world, &config, (terrain_region){0, 0, NAN, 1}, NULL, 0,
                                       &count, &error),
                 TERRAIN_ERROR_ARGUMENT, "region");
    config.spacing = 0;
    assert_fails(
        terrain_world_scatter(world, &config, (terrain_region){0}, NULL, 0, &count, &error),
        TERRAIN_ERROR_ARGUMENT, "spacing");
    terrain_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pieces_add_up_to_a_well_spaced_whole),
        cmocka_unit_test(filters_hold),
        cmocka_unit_test(edits_move_objects_but_keep_their_ids),
        cmocka_unit_test(bad_requests_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
