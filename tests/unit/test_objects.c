#include "support/testing.h"

#define WOOD "woods.coverage=1;object1.form=conifer;object1.density=600;"
#define MIXED                                                                                      \
    "object1.form=conifer;object1.density=500;object2.form=bush;object2.in_woods=0.2;"             \
    "object3.form=boulder;object3.density=20;object3.in_open=1;"

enum {
    CAPACITY = 20000
};

static terrain_object whole[CAPACITY], other[CAPACITY];

static size_t list(const terrain_world *world, terrain_region region, terrain_object *objects)
{
    size_t count = 0;
    assert_ok(terrain_world_objects(world, region, objects, CAPACITY, &count, &error));
    assert_true(count <= CAPACITY);
    return count;
}

static const terrain_object *find(const terrain_object *objects, size_t count, uint64_t id)
{
    for (size_t i = 0; i < count; i++)
        if (objects[i].id == id)
            return &objects[i];
    return NULL;
}

static double gap_to(const terrain_object *object, double x, double z)
{
    return hypot(object->position[0] - x, object->position[2] - z);
}

TEST(pieces_add_up_to_a_dense_and_well_spaced_whole)
{
    terrain_world *world = test_world("hills", WOOD "object1.clearance=2;");
    const size_t count = list(world, (terrain_region){-1e7 - 100, -100, 200, 200}, whole);
    assert_between((double)count / 4.0, 300, 600);
    size_t total = 0;
    for (int piece = 0; piece < 4; piece++) {
        const terrain_region region = {-1e7 - 100 * (piece & 1), -100 * (piece >> 1), 100, 100};
        const size_t part = list(world, region, other);
        total += part;
        for (const terrain_object *own = other; own < other + part; own++) {
            assert_non_null(find(whole, count, own->id));
            assert_near(own->position[1],
                        terrain_world_height(world, own->position[0], own->position[2]), 1e-4);
            for (size_t k = 0; k < count; k++) {
                const double gap = gap_to(&whole[k], own->position[0], own->position[2]);
                assert_true(whole[k].id == own->id ? gap == 0.0 : gap >= 2.0);
            }
        }
    }
    assert_int_equal(total, count);
    terrain_world_destroy(world);
}

TEST(ferns_grow_under_crowns_but_clear_of_trunks_and_move_no_tree)
{
    const terrain_region region = {0, 0, 64, 64};
    terrain_world *bare = test_world("hills", WOOD);
    terrain_world *world = test_world("hills", WOOD "object2.form=fern;object2.density=2000;");
    const size_t trees = list(bare, region, other), count = list(world, region, whole);
    int sheltered = 0;
    for (const terrain_object *tree = other; tree < other + trees; tree++) {
        assert_non_null(find(whole, count, tree->id));
        for (const terrain_object *fern = whole; fern < whole + count; fern++) {
            const double gap = gap_to(fern, tree->position[0], tree->position[2]);
            assert_true(fern->kind == 0 || gap > tree->collider.radius + 0.3);
            sheltered += fern->kind == 1 && gap < 2;
        }
    }
    assert_between(sheltered, (double)trees, INFINITY);
    terrain_world_destroy(bare);
    terrain_world_destroy(world);
}

static size_t count_trees(const char *coverage)
{
    terrain_world_config config =
        test_config("hills", "woods.size=200;object1.density=10;object1.at_edges=0.5;");
    terrain_world *world;
    size_t count;
    assert_ok(terrain_world_config_set(&config, "woods.coverage", coverage, &error));
    assert_ok(terrain_world_create(&config, &world, &error));
    assert_ok(
        terrain_world_objects(world, (terrain_region){0, 0, 2000, 2000}, NULL, 0, &count, &error));
    terrain_world_destroy(world);
    return count;
}

TEST(coverage_is_the_wooded_share)
{
    const double all = (double)count_trees("1");
    assert_int_equal(count_trees("0"), 0);
    assert_near((double)count_trees("0.2") / all, 0.2, 0.06);
    assert_near((double)count_trees("0.5") / all, 0.5, 0.06);
    assert_near((double)count_trees("0.8") / all, 0.8, 0.06);
}

TEST(nothing_stands_in_water_or_above_its_tree_line)
{
    terrain_world *world = test_world("islands", WOOD "object1.density=30;object1.altitude_max=60;"
                                                      "biome1.beach_height=0;");
    const size_t count = list(world, (terrain_region){-1000, -1000, 2000, 2000}, whole);
    assert_true(count > 200);
    for (size_t i = 0; i < count; i++)
        assert_between(whole[i].position[1], 0.0, 70.0);
    terrain_world_destroy(world);
}

TEST(objects_follow_sculpted_ground_and_leave_bared_ground)
{
    terrain_world *world = test_world("hills", WOOD);
    const terrain_region region = {-64, -64, 128, 128};
    const size_t count = list(world, region, whole);
    const terrain_edit edits[] = {test_disc(TERRAIN_EDIT_RAISE, -30, -30, 20, 5),
                                  test_disc(TERRAIN_EDIT_HOLE, 30, -30, 20, 0),
                                  test_disc(TERRAIN_EDIT_CLEAR_GRASS, -30, 30, 20, 0)};
    for (size_t i = 0; i < COUNT(edits); i++)
        assert_ok(terrain_world_add_edit(world, &edits[i], NULL, &error));
    terrain_path path = terrain_path_defaults();
    path.points = (const double[]){30, 10, 30, 60};
    path.point_count = 2;
    path.width = 8;
    assert_ok(terrain_world_add_path(world, &path, NULL, &error));

    const size_t left = list(world, region, other);
    int raised = 0, gone = 0;
    for (const terrain_object *own = whole; own < whole + count; own++) {
        const terrain_object *now = find(other, left, own->id);
        const bool on_path =
            fabs(own->position[0] - 30) < 3 && own->position[2] > 10 && own->position[2] < 60;
        if (gap_to(own, -30, -30) < 19) {
            assert_near(now->position[1], own->position[1] + 5, 1e-3);
            raised++;
        } else if (gap_to(own, 30, -30) < 19 || gap_to(own, -30, 30) < 19 || on_path) {
            assert_null(now);
            gone++;
        }
    }
    assert_true(raised > 20 && gone > 40);
    terrain_world_destroy(world);
}

TEST(felling_and_adding_are_edits)
{
    terrain_world *world = test_world("hills", WOOD);
    const terrain_region region = {0, 0, 50, 50};
    const size_t count = list(world, region, whole);
    uint32_t felling, adding;
    assert_ok(terrain_world_remove_object(world, &whole[3], &felling, &error));
    assert_fails(terrain_world_remove_object(world, &whole[3], NULL, &error),
                 TERRAIN_ERROR_ARGUMENT, "no object");
    terrain_object planted = {.position = {10.25, 0, 20.5}, .rotation = -90, .height = 7};
    assert_ok(terrain_world_add_object(world, &planted, &adding, &error));
    assert_int_equal(list(world, region, other), count);
    assert_null(find(other, count, whole[3].id));
    const terrain_object *added = find(other, count, adding);
    assert_near(gap_to(added, 10.25, 20.5), 0, 0);
    assert_near(added->height, 7, 1e-5);
    assert_near(added->rotation, 270, 0);

    assert_ok(terrain_world_remove_edit(world, felling, &error));
    assert_ok(terrain_world_remove_object(world, added, NULL, &error));
    assert_int_equal(list(world, region, other), count);
    assert_non_null(find(other, count, whole[3].id));
    planted.kind = 1;
    assert_fails(terrain_world_add_object(world, &planted, NULL, &error), TERRAIN_ERROR_ARGUMENT,
                 "kind is 1");
    terrain_world_destroy(world);
}

TEST(a_list_follows_new_settings)
{
    terrain_world *world = test_world("hills", WOOD);
    const terrain_region region = {0, 0, 100, 100};
    const size_t dense = list(world, region, whole);
    const terrain_world_config config = test_config("hills", WOOD "object1.density=100;");
    assert_ok(terrain_world_configure(world, &config, &error));
    assert_between((double)list(world, region, whole), 50, (double)dense / 3.0);
    terrain_world_destroy(world);
}

TEST(rays_hit_the_shapes_that_they_ask_for)
{
    terrain_world *world = test_world("hills", "woods.coverage=0;object1.form=conifer;"
                                               "object2.form=boulder;");
    for (uint32_t kind = 0; kind < 2; kind++) {
        const terrain_object planted = {
            .kind = kind, .position = {100.0 * kind, 0, 0}, .height = 9};
        assert_ok(terrain_world_add_object(world, &planted, NULL, &error));
        assert_int_equal(list(world, (terrain_region){100.0 * kind, 0, 1, 1}, whole), 1);
        const terrain_object_collider shape = whole[0].collider;
        terrain_ray ray = {{shape.center[0] - 9, shape.center[1], 0}, {1, 0, 0}, 9};
        terrain_ray_hit hit;
        assert_ok(terrain_world_cast_ray_with_objects(world, &ray, 1u << kind, &hit, &error));
        assert_int_equal(hit.object.id, whole[0].id);
        assert_near(hit.distance, 9 - shape.radius, 1e-5);
        assert_near(hit.normal[0], -1, 1e-5);
        assert_ok(terrain_world_cast_ray_with_objects(world, &ray, 2u >> kind, &hit, &error));
        assert_int_equal(hit.object.id, 0);

        ray = (terrain_ray){{shape.center[0], shape.center[1] + 500, 0}, {0, -1, 0}, 1000};
        assert_ok(terrain_world_cast_ray_with_objects(world, &ray, 3, &hit, &error));
        assert_near(hit.position[1], whole[0].position[1] + 9, 1e-3);
    }
    terrain_world_destroy(world);
}

TEST(a_scatter_keeps_clear_of_objects_and_other_scatters)
{
    static terrain_placement placed[CAPACITY], avoided[CAPACITY];
    terrain_world *world = test_world("hills", WOOD);
    const terrain_region region = {0, 0, 100, 100}, around = {-5, -5, 110, 110};
    terrain_scatter_config config = terrain_scatter_defaults(), first = config;
    config.seed = 5;
    config.spacing = 2;
    size_t all, kept, count;
    assert_ok(terrain_world_scatter(world, &config, region, NULL, 0, &all, &error));
    config.avoid_object_kinds = 1;
    config.avoid_scatters = &first;
    config.avoid_scatter_count = 1;
    assert_ok(terrain_world_scatter(world, &config, region, placed, CAPACITY, &kept, &error));
    assert_between((double)kept, 0.2 * (double)all, 0.8 * (double)all);
    assert_ok(terrain_world_scatter(world, &first, around, avoided, CAPACITY, &count, &error));
    const size_t trees = list(world, around, whole);
    for (size_t i = 0; i < kept; i++) {
        const double x = placed[i].position[0], z = placed[i].position[2];
        for (size_t k = 0; k < trees; k++)
            assert_true(gap_to(&whole[k], x, z) >= config.clearance);
        for (size_t k = 0; k < count; k++)
            assert_true(hypot(avoided[k].position[0] - x, avoided[k].position[2] - z) >= 2.0);
    }
    terrain_world_destroy(world);
}

TEST(a_scatter_keeps_out_of_water_and_holes)
{
    static terrain_placement placed[CAPACITY];
    terrain_world *world = test_world("islands", "");
    const terrain_edit hole = test_disc(TERRAIN_EDIT_HOLE, 0, 0, 200, 0);
    assert_ok(terrain_world_add_edit(world, &hole, NULL, &error));
    terrain_scatter_config config = terrain_scatter_defaults();
    config.spacing = 50;
    for (int avoids = 0; avoids < 2; avoids++) {
        config.avoid_water = config.avoid_edits = avoids;
        size_t count;
        assert_ok(terrain_world_scatter(world, &config, (terrain_region){-2000, -2000, 4000, 4000},
                                        placed, CAPACITY, &count, &error));
        int wet = 0, holed = 0;
        for (size_t i = 0; i < count; i++) {
            wet += placed[i].position[1] < 0.0;
            holed += placed[i].hole;
        }
        assert_true(count > 50 && (wet == 0) == avoids && (holed == 0) == avoids);
    }
    terrain_world_destroy(world);
}

TEST(bad_regions_are_refused)
{
    terrain_world *world = test_world("hills", MIXED);
    size_t count;
    assert_fails(
        terrain_world_objects(world, (terrain_region){NAN, 0, 1, 1}, NULL, 0, &count, &error),
        TERRAIN_ERROR_ARGUMENT, "finite");
    assert_fails(
        terrain_world_objects(world, (terrain_region){0, 0, 1e9, 0}, NULL, 0, &count, &error),
        TERRAIN_ERROR_LIMIT, "in pieces");
    assert_int_equal(list(world, (terrain_region){1e300, 0, 100, 100}, whole), 0);
    terrain_world_destroy(world);
}

TEST(a_list_survives_each_allocation_failing)
{
    terrain_result result = TERRAIN_ERROR_MEMORY;
    for (size_t turn = 1; result != TERRAIN_OK; turn++) {
        test_heap heap = {0};
        terrain_world *world = test_world_on(&heap, "hills", MIXED);
        heap.fail_at = heap.calls + turn;
        size_t count;
        result =
            terrain_world_objects(world, (terrain_region){0, 0, 100, 60}, NULL, 0, &count, NULL);
        assert_true(result == (heap.calls < heap.fail_at ? TERRAIN_OK : TERRAIN_ERROR_MEMORY));
        terrain_world_destroy(world);
        assert_int_equal(heap.live, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pieces_add_up_to_a_dense_and_well_spaced_whole),
        cmocka_unit_test(ferns_grow_under_crowns_but_clear_of_trunks_and_move_no_tree),
        cmocka_unit_test(coverage_is_the_wooded_share),
        cmocka_unit_test(nothing_stands_in_water_or_above_its_tree_line),
        cmocka_unit_test(objects_follow_sculpted_ground_and_leave_bared_ground),
        cmocka_unit_test(felling_and_adding_are_edits),
        cmocka_unit_test(a_list_follows_new_settings),
        cmocka_unit_test(rays_hit_the_shapes_that_they_ask_for),
        cmocka_unit_test(a_scatter_keeps_clear_of_objects_and_other_scatters),
        cmocka_unit_test(a_scatter_keeps_out_of_water_and_holes),
        cmocka_unit_test(bad_regions_are_refused),
        cmocka_unit_test(a_list_survives_each_allocation_failing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
