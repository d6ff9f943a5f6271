/* Paths: their shape on the ground, and their life as edits. */
#include "support/testing.h"

#define FLAT "world.layer_count=0;world.biome_count=1;biome1.height_offset=10;water.enabled=false;"

static const double winding[] = {0, 0, 150, 40, 260, -80, 420, -20, 600, 90};

static terrain_path path_through(const double *points, size_t numbers)
{
    terrain_path path = terrain_path_defaults();
    path.points = points;
    path.point_count = numbers / 2;
    path.width = 5;
    path.max_grade = 0.12f;
    return path;
}

/* Returns the path as the world holds it. */
static terrain_path add(terrain_world *world, terrain_path path)
{
    uint32_t id = 0;
    assert_ok(terrain_world_add_path(world, &path, &id, &error));
    assert_ok(terrain_world_path(world, id, &path, &error));
    return path;
}

static void edit(terrain_world *world, terrain_edit change)
{
    assert_ok(terrain_world_add_edit(world, &change, NULL, &error));
}

/* Follows the surface in steps of a quarter of a segment, `aside` of the middle. */
static void check_bed(const terrain_world *world, terrain_path path, double aside)
{
    for (size_t i = 0; i + 1 < path.station_count; i++) {
        const terrain_path_station *a = &path.stations[i], *b = a + 1;
        const double run = hypot(b->x - a->x, b->z - a->z);
        double before = NAN;
        for (int step = 0; step <= 4; step++) {
            const double t = step / 4.0;
            const double x = a->x + t * (b->x - a->x) + aside * (b->z - a->z) / run;
            const double z = a->z + t * (b->z - a->z) - aside * (b->x - a->x) / run;
            terrain_underfoot ground;
            assert_true(terrain_world_underfoot(world, x, z, &ground));
            assert_near(ground.height, a->height + t * (b->height - a->height), 0.03);
            assert_int_equal(ground.material, path.material);
            assert_near(ground.grass_height, 0, 0);
            if (step && aside == 0)
                assert_near((ground.height - before) / (run / 4), 0, path.max_grade);
            before = ground.height;
        }
    }
}

TEST(a_path_keeps_its_grade_through_mountains_and_far_out)
{
    for (int far = 0; far < 2; far++) {
        const double out = far ? 1e7 : 3000;
        double points[COUNT(winding)];
        for (size_t i = 0; i < COUNT(points); i++)
            points[i] = winding[i] + out;
        terrain_world *world = test_world("alps", ""), *bare = test_world("alps", "");
        const terrain_path path = add(world, path_through(points, COUNT(points)));
        check_bed(world, path, 0);
        check_bed(world, path, 1.7);
        double cut = 0, fill = 0;
        size_t passed = 0;
        for (size_t i = 0; i < path.station_count; i++) {
            const terrain_path_station *at = &path.stations[i];
            cut = fmax(cut, terrain_world_height(bare, at->x, at->z) - at->height);
            fill = fmax(fill, at->height - terrain_world_height(bare, at->x, at->z));
            passed += passed < path.point_count && at->x == points[2 * passed] &&
                      at->z == points[2 * passed + 1];
        }
        assert_int_equal(passed, path.point_count);
        assert_true(cut + fill > 5); /* the land was too steep */
        assert_near(path.stations->height, terrain_world_height(bare, out, out), 1e-3);
        assert_near(terrain_world_height(world, out + 300, out + 100),
                    terrain_world_height(bare, out + 300, out + 100), 0);
        terrain_world_destroy(world);
        terrain_world_destroy(bare);
    }
}

TEST(a_path_cuts_and_fills_alike_and_bends_smoothly)
{
    terrain_world *world = test_world("hills", FLAT);
    edit(world, test_disc(TERRAIN_EDIT_RAISE, 260, -80, 10, 8));
    const terrain_path path = add(world, path_through(winding, COUNT(winding)));
    assert_between(terrain_world_height(world, 260, -80), 14, 16);
    assert_near(path.stations[path.station_count - 1].height, 10, 0);
    for (size_t i = 1; i + 1 < path.station_count; i++) {
        const terrain_path_station *at = &path.stations[i];
        const double in = atan2(at->z - at[-1].z, at->x - at[-1].x);
        assert_near(atan2(at[1].z - at->z, at[1].x - at->x), in, 0.15);
        assert_near(at[1].height - at->height, at->height - at[-1].height, 0.05);
    }
    terrain_world_destroy(world);
}

TEST(a_hairpin_has_no_cliff_between_its_legs)
{
    terrain_world *world = test_world("hills", FLAT);
    terrain_path_station stations[] = {
        {0, 0, 10, 30}, {100, 0, 14, 30}, {100, 20, 14, 30}, {0, 20, 18, 30}};
    terrain_path path = path_through(winding, 4);
    path.stations = stations;
    path.station_count = COUNT(stations);
    add(world, path);
    assert_near(terrain_world_height(world, 10, 2), 10.4, 0.01);
    assert_near(terrain_world_height(world, 10, 18), 17.6, 0.01);
    for (int z = 0; z < 40; z++)
        assert_between(terrain_world_height(world, 10, (z + 1) / 2.0) -
                           terrain_world_height(world, 10, z / 2.0),
                       -0.01, 1.5);
    terrain_world_destroy(world);
}

TEST(a_crossing_meets_the_earlier_path_and_a_ring_closes)
{
    terrain_world *world = test_world("hills", FLAT);
    terrain_path_station causeway[] = {{0, -100, 13, 2}, {0, 100, 13, 2}};
    terrain_path first = path_through(winding, 4);
    first.stations = causeway;
    first.station_count = 2;
    add(world, first);
    add(world, path_through((double[]){-80, 0, 80, 0}, 4));
    assert_near(terrain_world_height(world, 0, 0), 13, 0.02);

    const terrain_path ring = add(
        world, path_through((double[]){550, 0, 500, 50, 500, 50, 450, 0, 500, -50, 550, 0}, 12));
    assert_near(ring.stations[1].x, ring.stations[ring.station_count - 2].x, 1e-9);
    assert_near(ring.stations[1].x, 550, 0.3);
    terrain_world_destroy(world);
}

static void assert_same(const terrain_world *a, const terrain_world *b)
{
    assert_int_equal(terrain_world_hash(a), terrain_world_hash(b));
    for (int i = 0; i < 400; i++)
        assert_near(terrain_world_height(a, 130 + i / 10.0, 25 + i % 30),
                    terrain_world_height(b, 130 + i / 10.0, 25 + i % 30), 0);
}

TEST(a_path_is_listed_sent_saved_and_removed)
{
    terrain_world *world = test_world("hills", ""), *peer = test_world("hills", "world.spacing=1;"),
                  *bare = test_world("hills", ""), *loaded;
    terrain_edit mound = test_disc(TERRAIN_EDIT_RAISE, 150, 40, 10, 6), listed[3];
    mound.id = 1;
    edit(world, mound);
    const terrain_path path = add(world, path_through(winding, COUNT(winding)));
    assert_int_equal(terrain_world_edits(world, 0, listed, 3), 2);
    assert_true(listed[1].kind == TERRAIN_EDIT_PATH && listed[1].id == 2);
    assert_fails(terrain_world_add_edit(peer, &listed[1], NULL, &error), TERRAIN_ERROR_ARGUMENT,
                 "terrain_world_add_path");

    add(peer, path); /* before the mound that shaped it */
    edit(peer, mound);
    assert_ok(terrain_world_configure(peer, terrain_world_get_config(world), &error));
    assert_same(world, peer);

    static char text[100000];
    size_t length;
    assert_ok(terrain_world_save_memory(world, text, sizeof text, &length, &error));
    assert_non_null(strstr(text, "format = 2"));
    assert_ok(terrain_world_load_memory(text, length, &loaded, &error));
    assert_same(world, loaded);

    assert_ok(terrain_world_remove_edit(world, path.id, &error));
    edit(bare, mound);
    assert_same(world, bare);
    terrain_world_destroy(world);
    terrain_world_destroy(peer);
    terrain_world_destroy(bare);
    terrain_world_destroy(loaded);
}

TEST(a_file_may_give_only_the_points)
{
    const char text[] = "preset = hills\n[path]\nwidth = 5\nmax_grade = 0.12\n"
                        "point = 0 0\npoint = 150 40\npoint = 260 -80\n";
    terrain_world *world = test_world("hills", ""), *loaded;
    add(world, path_through(winding, 6));
    assert_ok(terrain_world_load_memory(text, strlen(text), &loaded, &error));
    assert_same(world, loaded);
    terrain_world_destroy(world);
    terrain_world_destroy(loaded);
}

TEST(rays_hit_a_bed_far_above_the_land)
{
    terrain_world *world = test_world("hills", FLAT);
    edit(world, test_disc(TERRAIN_EDIT_RAISE, 0, 0, 2, 200));
    const terrain_path path = add(world, path_through(winding, COUNT(winding)));
    for (size_t i = 10; i < path.station_count; i += 25) {
        const terrain_path_station *at = &path.stations[i];
        const terrain_ray ray = {{at->x, 400, at->z}, {0.0001, -1, 0}, .length = 1000};
        terrain_ray_hit hit;
        assert_ok(terrain_world_cast_ray(world, &ray, &hit, &error));
        assert_near(400 - hit.distance, at->height, 0.02);
    }
    terrain_world_destroy(world);
}

/* Of the feet within 2.5 m of the x axis. */
static size_t objects_on_axis(const terrain_world *world)
{
    size_t count;
    assert_ok(
        terrain_world_objects(world, (terrain_region){0, -2.5, 600, 5}, NULL, 0, &count, &error));
    return count;
}

TEST(a_path_of_grass_clears_a_ride_through_a_wood)
{
    terrain_world *world = test_world("hills", FLAT "woods.coverage=1;object1.density=400;");
    const size_t before = objects_on_axis(world);
    assert_true(before > 20);
    terrain_path ride = path_through((double[]){0, 0, 600, 0}, 4);
    ride.material = TERRAIN_MATERIAL_GRASS;
    ride = add(world, ride);
    assert_int_equal(objects_on_axis(world), 0);
    assert_ok(terrain_world_remove_edit(world, ride.id, &error));
    assert_int_equal(objects_on_axis(world), before);
    terrain_world_destroy(world);
}

#define assert_refused(code, words)                                                                \
    assert_fails(terrain_world_add_path(world, &path, NULL, &error), code, words)

TEST(bad_paths_are_refused)
{
    terrain_world *world = test_world("hills", "");
    terrain_path path = path_through(winding, 2);
    assert_refused(TERRAIN_ERROR_ARGUMENT, "at least 2");
    path = path_through(NULL, 4);
    assert_refused(TERRAIN_ERROR_ARGUMENT, "points");
    path = path_through((double[]){0, 0, 1, NAN}, 4);
    assert_refused(TERRAIN_ERROR_ARGUMENT, "z of point 1");
    path = path_through((double[]){3, 3, 3, 3}, 4);
    assert_refused(TERRAIN_ERROR_ARGUMENT, "one place");
    path = path_through((double[]){0, 0, 1e11, 0}, 4);
    assert_refused(TERRAIN_ERROR_LIMIT, "too long");
    path = path_through((double[]){1e11, 0, 1e11, 50}, 4);
    assert_refused(TERRAIN_ERROR_ARGUMENT, "leaves the world");
    path = path_through(winding, 4);
    path.max_grade = -1;
    assert_refused(TERRAIN_ERROR_ARGUMENT, "path.max_grade");
    path = path_through(winding, 4);
    path.material = TERRAIN_MATERIAL_OWN;
    assert_refused(TERRAIN_ERROR_ARGUMENT, "material1");
    path.material = TERRAIN_MATERIAL_ROCK;
    path.stations = (terrain_path_station[]){{0, 0, 0, 1}, {0, 0, 0, 1}};
    path.station_count = 2;
    assert_refused(TERRAIN_ERROR_ARGUMENT, "station 1 lies on");
    assert_fails(terrain_world_path(world, 1, &path, &error), TERRAIN_ERROR_ARGUMENT, "no path");
    assert_int_equal(terrain_world_revision(world), 1);
    terrain_world_destroy(world);
}

TEST(a_path_that_finds_no_memory_changes_nothing)
{
    test_heap heap = {0};
    terrain_world *world = test_world_on(&heap, "hills", "");
    const terrain_path path = path_through(winding, 4);
    const size_t live = heap.live;
    size_t failures = 0;
    for (;; failures++) {
        heap.fail_at = heap.calls + failures + 1;
        if (terrain_world_add_path(world, &path, NULL, NULL) == TERRAIN_OK)
            break;
        assert_int_equal(heap.live, live);
        assert_int_equal(terrain_world_revision(world), 1);
    }
    assert_between((double)failures, 8, 40);
    terrain_world_destroy(world);
    assert_int_equal(heap.live, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_keeps_its_grade_through_mountains_and_far_out),
        cmocka_unit_test(a_path_cuts_and_fills_alike_and_bends_smoothly),
        cmocka_unit_test(a_hairpin_has_no_cliff_between_its_legs),
        cmocka_unit_test(a_crossing_meets_the_earlier_path_and_a_ring_closes),
        cmocka_unit_test(a_path_is_listed_sent_saved_and_removed),
        cmocka_unit_test(a_file_may_give_only_the_points),
        cmocka_unit_test(rays_hit_a_bed_far_above_the_land),
        cmocka_unit_test(a_path_of_grass_clears_a_ride_through_a_wood),
        cmocka_unit_test(bad_paths_are_refused),
        cmocka_unit_test(a_path_that_finds_no_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
