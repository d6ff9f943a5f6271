/* What lies around the origin of the presets that show erosion, rivers and objects. */
#include "support/testing.h"

/* What an eye 2 m above the origin sees of the land, looking along -Z. */
typedef struct outlook {
    double rise;         /* of the skyline's highest point, over its distance */
    double river, lake;  /* the distance to the nearest that is in sight */
    double eroded_share; /* of the places looked at */
} outlook;

static outlook look_ahead(const char *preset)
{
    terrain_world *world = test_world(preset, "");
    terrain_world *smooth = test_world(preset, "erosion.enabled=false; rivers.enabled=false;");
    terrain_world *dry = test_world(preset, "rivers.enabled=false;");
    const double eye = terrain_world_height(world, 0, 0) + 2;
    outlook seen = {0, INFINITY, INFINITY, 0};
    for (int ray = -7; ray <= 7; ray++) {
        double horizon = -INFINITY;
        for (int step = 0; step < 600; step++) {
            const double z = -10 * pow(1.0105, step), x = 0.1 * ray * z, distance = hypot(x, z);
            terrain_water_sample water;
            const bool wet = terrain_world_water(world, x, z, &water);
            const double rise =
                ((wet ? water.level : terrain_world_height(world, x, z)) - eye) / distance;
            if (wet && rise > horizon) {
                double *nearest =
                    water.flow[0] != 0 || water.flow[1] != 0 ? &seen.river : &seen.lake;
                *nearest = fmin(*nearest, distance);
            }
            horizon = fmax(horizon, rise);
            const double cut = terrain_world_height(dry, x, z) - terrain_world_height(smooth, x, z);
            seen.eroded_share += (fabs(cut) > 1) / (15.0 * 600);
        }
        seen.rise = fmax(seen.rise, horizon);
    }
    terrain_world_destroy(world);
    terrain_world_destroy(smooth);
    terrain_world_destroy(dry);
    return seen;
}

/* How many objects over 5 m tall stand in a region. */
static size_t trees_in(const terrain_world *world, terrain_region region)
{
    static terrain_object objects[20000];
    size_t count, trees = 0;
    assert_ok(terrain_world_objects(world, region, objects, COUNT(objects), &count, &error));
    assert_true(count <= COUNT(objects));
    for (size_t i = 0; i < count; i++)
        trees += objects[i].height > 5;
    return trees;
}

TEST(each_starts_on_open_dry_ground_near_a_wood)
{
    static const char *const presets[] = {"highlands", "lakeland", "mesas"};
    for (size_t i = 0; i < COUNT(presets); i++) {
        terrain_world *world = test_world(presets[i], "");
        terrain_underfoot ground;
        assert_true(terrain_world_underfoot(world, 0, 0, &ground));
        assert_near(ground.water_depth, 0, 0);
        assert_between(ground.normal[1], 0.85, 1);
        assert_int_equal(trees_in(world, (terrain_region){-12, -12, 24, 24}), 0);
        assert_between((double)trees_in(world, (terrain_region){-200, -200, 400, 400}), 100, 1e4);
        terrain_world_destroy(world);
    }
}

TEST(the_highlands_are_a_meadow_by_a_river_below_eroded_mountains)
{
    const outlook seen = look_ahead("highlands");
    assert_between(seen.rise, 0.25, 0.5);
    assert_between(seen.river, 50, 300);
    assert_between(seen.eroded_share, 0.1, 0.5);

    terrain_world *world = test_world("highlands", "");
    terrain_underfoot ground;
    assert_true(terrain_world_underfoot(world, 0, 0, &ground));
    assert_between(ground.shares[TERRAIN_MATERIAL_GRASS], 0.9, 1.001);
    double densest = 0; /* of the hectares ahead */
    for (int z = -200; z < 0; z += 100)
        for (int x = -250; x < 250; x += 100)
            densest = fmax(densest, (double)trees_in(world, (terrain_region){x, z, 100, 100}));
    assert_between(densest, 300, 1000);
    terrain_world_destroy(world);
}

TEST(lakeland_faces_a_lake_and_the_mesas_a_stream_below_buttes)
{
    const outlook lakeland = look_ahead("lakeland"), mesas = look_ahead("mesas");
    assert_between(lakeland.lake, 50, 400);
    assert_between(lakeland.rise, 0.05, 0.2);
    assert_between(mesas.river, 50, 300);
    assert_between(mesas.rise, 0.15, 0.25);
    assert_between(mesas.eroded_share, 0.03, 0.3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_starts_on_open_dry_ground_near_a_wood),
        cmocka_unit_test(the_highlands_are_a_meadow_by_a_river_below_eroded_mountains),
        cmocka_unit_test(lakeland_faces_a_lake_and_the_mesas_a_stream_below_buttes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
