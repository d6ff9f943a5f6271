/* Lakes, a game's own lakes and rivers, and what follows the water. */
#include "support/testing.h"

#include "world/world.h"

#define LAKE "water.lake_count=1; lake1.x=300; lake1.z=-200; lake1.radius=80; lake1.level=20;"
#define COURSE                                                                                     \
    "water.course_count=3; course1.x=-900; course1.z=100; course2.x=-300; course2.z=300;"          \
    "course2.width=14; course3.x=300; course3.z=-200;"

/* Looks at every vertex of a square, and returns how many lie in still water. Each such has the
 * level `*level`, which the first one sets, and no neighbour that is dry and yet lower. */
static int check_lake(const terrain_world *world, double x, double z, int side, double *level)
{
    int count = 0;
    for (int i = 0; i < side * side; i++) {
        const int column = i % side - side / 2, row = i / side - side / 2;
        const double place[2] = {x + column, z + row};
        terrain_water_sample water;
        if (!terrain_world_water(world, place[0], place[1], &water) || water.flow[0] != 0 ||
            water.flow[1] != 0)
            continue;
        *level = count++ ? *level : water.level;
        assert_near(water.level, *level, 0);
        for (int way = 0; water.depth < 2 && way < 4; way++) {
            const double next[2] = {place[0] + (way == 0) - (way == 1),
                                    place[1] + (way == 2) - (way == 3)};
            terrain_water_sample beside;
            assert_true(terrain_world_water(world, next[0], next[1], &beside) ||
                        terrain_world_height(world, next[0], next[1]) >= *level);
        }
    }
    return count;
}

TEST(a_routed_lake_is_level_and_its_shore_is_the_lands_contour)
{
    terrain_world *world = test_world("lakeland", "");
    terrain_world *land = test_world("lakeland", "rivers.enabled=false;");
    double level = 0;
    assert_true(check_lake(world, 0, -150, 300, &level) > 10000);
    int agreeing = 0;
    for (int x = -150; x < 150; x += 3)
        for (int z = -300; z < 0; z += 3)
            agreeing += (terrain_world_height(world, x, z) < level) ==
                        (terrain_world_height(land, x, z) < level);
    assert_between(agreeing, 9500, 10000);
    terrain_world_destroy(world);
    terrain_world_destroy(land);
}

TEST(a_games_lake_holds_its_water_above_the_land_and_below_it)
{
    for (int above = -15; above <= 15; above += 15) {
        terrain_world *world = test_world("default", "");
        terrain_world_config config = *terrain_world_get_config(world);
        const float asked = (float)terrain_world_height(world, 1e7, 50) + (float)above;
        config.water.lakes[config.water.lake_count++] = (terrain_lake){1e7, 50, 80, asked, 4};
        assert_ok(terrain_world_configure(world, &config, &error));
        double level = 0;
        assert_between(check_lake(world, 1e7, 50, 260, &level), 0.6 * TRN_PI * 80 * 80,
                       1.15 * TRN_PI * 80 * 80);
        assert_near(level, asked, 0);
        terrain_water_sample water;
        assert_true(terrain_world_water(world, 1e7, 50, &water));
        assert_between(water.depth, 3.9, 25);
        terrain_world_destroy(world);
    }
}

TEST(a_games_lake_holds_its_water_in_the_valley_of_a_lower_river)
{
    terrain_world *world = test_world("highlands", "");
    terrain_world_config config = *terrain_world_get_config(world);
    terrain_water_sample river, water;
    int bank = 0;
    while (bank > -300 && !terrain_world_water(world, 0, bank, &river))
        bank--;
    assert_true(bank > -300);

    /* The second reaches over the river, and must leave it alone. */
    for (int radius = 12; radius <= 60; radius += 48) {
        const float asked = (float)river.level + 3;
        config.water.lakes[0] = (terrain_lake){0, bank + 45, (float)radius, asked, 2};
        config.water.lake_count = 1;
        assert_ok(terrain_world_configure(world, &config, &error));
        double level = 0;
        assert_true(check_lake(world, 0, bank + 45, 140, &level) > 1.2 * radius * radius);
        assert_near(level, asked, 0);
        assert_true(terrain_world_water(world, 0, bank - 1, &water));
        assert_near(water.level, river.level, 0.1);
    }
    terrain_world_destroy(world);
}

TEST(a_games_river_flows_down_through_its_points_into_its_lake)
{
    terrain_world *world = test_world("default", LAKE COURSE "lake1.level=-20;");
    double x = -900, z = 100, lowest = INFINITY, nearest = INFINITY;
    terrain_water_sample water;
    for (int step = 0; step < 5000; step++) {
        assert_true(terrain_world_water(world, x, z, &water));
        assert_true(water.level <= lowest + 0.01);
        lowest = fmin(lowest, water.level);
        nearest = fmin(nearest, hypot(x + 300, z - 300));
        const double speed = fmax(hypotf(water.flow[0], water.flow[1]), 0.05);
        x += water.flow[0] / speed;
        z += water.flow[1] / speed;
    }
    assert_between(nearest, 0, 3);
    assert_between(hypot(x - 300, z + 200), 0, 80);
    assert_near(water.level, -20, 1e-3);
    terrain_world_destroy(world);
}

TEST(rays_and_underfoot_follow_the_bed_and_the_water)
{
    terrain_world *world = test_world("highlands", "");
    int wet = 0;
    for (int z = -300; z < 0; z++) {
        terrain_water_sample water = {0};
        terrain_underfoot ground;
        terrain_ray_hit hit;
        const bool is_wet = terrain_world_water(world, 0.3, z, &water);
        assert_true(terrain_world_underfoot(world, 0.3, z, &ground));
        assert_ok(terrain_world_cast_ray(world, &(terrain_ray){{0.3, 3000, z}, {0, -1, 0}, 5000},
                                         &hit, &error));
        assert_near(hit.position[1], ground.height, 1e-4);
        assert_near(ground.water_depth, water.depth, 1e-5);
        if (is_wet)
            assert_near(water.level - water.depth, ground.height, 1e-4);
        if (water.depth > 0.3f)
            assert_near(ground.grass_height, 0, 0);
        wet += is_wet;
    }
    assert_between(wet, 4, 100);
    terrain_world_destroy(world);
}

TEST(the_sea_is_still_and_dry_land_has_no_sample)
{
    terrain_world *world = test_world("hills", "layer1.amplitude=0; water.enabled=true;"
                                               "water.level=3;");
    terrain_water_sample water;
    assert_true(terrain_world_water(world, 5, 5, &water));
    assert_true(water.level == 3 && water.depth == 3 && water.flow[0] == 0 && water.flow[1] == 0);
    assert_false(terrain_world_water(world, NAN, 5, &water));
    assert_false(terrain_world_water(world, 5, 5, NULL));
    assert_false(terrain_world_water(NULL, 5, 5, &water));
    terrain_edit mound = test_disc(TERRAIN_EDIT_RAISE, 5, 5, 10, 4);
    assert_ok(terrain_world_add_edit(world, &mound, NULL, &error));
    assert_false(terrain_world_water(world, 5, 5, &water));
    terrain_world_destroy(world);
}

TEST(a_new_lake_changes_only_its_surroundings)
{
    terrain_world *world = test_world("highlands", "");
    const uint64_t hash = terrain_world_hash(world);
    uint64_t since = world->changes.revision;
    const terrain_world_config config = test_config("highlands", LAKE);
    assert_ok(terrain_world_configure(world, &config, &error));
    trn_change change;
    assert_true(trn_changes_next(&world->changes, &since, &change));
    assert_true(change.kind & TRN_CHANGE_WATER && change.kind & TRN_CHANGE_HEIGHTS);
    assert_between((double)change.rect.min_x * config.spacing, 0, 220);
    assert_between((double)change.rect.max_x * config.spacing, 380, 600);
    assert_int_not_equal(terrain_world_hash(world), hash);
    terrain_world_destroy(world);
}

TEST(a_bad_course_or_lake_is_refused_by_name)
{
    static const char *const cases[][2] = {
        {"water.course_count=1;", "course1 is a river of one point"},
        {COURSE "course3.starts=true;", "course3 is a river of one point"},
        {COURSE "course3.x=9000;", "course3 must lie"},
        {"water.course_count=2;", "course2 must lie"},
        {LAKE "lake1.x=1e12;", "lake1 lies outside"},
    };
    terrain_world *world = test_world("default", LAKE);
    const uint64_t hash = terrain_world_hash(world);
    for (size_t i = 0; i < COUNT(cases); i++) {
        const terrain_world_config config = test_config("default", cases[i][0]);
        assert_fails(terrain_world_configure(world, &config, &error), TERRAIN_ERROR_ARGUMENT,
                     cases[i][1]);
        assert_int_equal(terrain_world_hash(world), hash);
    }
    terrain_world_destroy(world);
}

TEST(every_allocation_may_fail)
{
    test_heap heap = {0};
    terrain_world *world = test_world_on(&heap, "default", "");
    terrain_world_config config = test_config("default", LAKE COURSE "rivers.enabled=true;");
    config.allocator = test_allocator(&heap);
    const size_t live = heap.live;
    size_t failures = 0;
    for (;; failures++) {
        heap.fail_at = heap.calls + failures + 1;
        const terrain_result result = terrain_world_configure(world, &config, NULL);
        if (result == TERRAIN_OK)
            break;
        assert_int_equal(result, TERRAIN_ERROR_MEMORY);
        assert_int_equal(heap.live, live);
    }
    assert_true(failures >= 3);
    terrain_world_destroy(world);
    assert_int_equal(heap.live, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_routed_lake_is_level_and_its_shore_is_the_lands_contour),
        cmocka_unit_test(a_games_lake_holds_its_water_above_the_land_and_below_it),
        cmocka_unit_test(a_games_lake_holds_its_water_in_the_valley_of_a_lower_river),
        cmocka_unit_test(a_games_river_flows_down_through_its_points_into_its_lake),
        cmocka_unit_test(rays_and_underfoot_follow_the_bed_and_the_water),
        cmocka_unit_test(the_sea_is_still_and_dry_land_has_no_sample),
        cmocka_unit_test(a_new_lake_changes_only_its_surroundings),
        cmocka_unit_test(a_bad_course_or_lake_is_refused_by_name),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
