/* The example game's balls, in water and among objects. */
#include "support/testing.h"

#include "game.h"

static game played;

static terrain_world *start(const terrain_world_config *config, double x, double z)
{
    terrain_world *world;
    assert_ok(terrain_world_create(config, &world, &error));
    played = (game){0};
    assert_ok(game_open(&played, world, (double[]){x, z}, &error));
    return world;
}

static void play(unsigned keys, double seconds)
{
    for (int step = 0; step * GAME_STEP < seconds; step++)
        assert_ok(game_step(&played, keys, &error));
}

static const dReal *place_of(int index)
{
    return dBodyGetPosition(played.physics.balls[index].body);
}

/* The first place north of the origin where water runs. */
static double find_river(const terrain_world_config *config)
{
    terrain_world *world;
    assert_ok(terrain_world_create(config, &world, &error));
    int z = 0;
    for (terrain_water_sample water = {0};
         !terrain_world_water(world, 0, z, &water) || water.depth < 0.5f ||
         hypotf(water.flow[0], water.flow[1]) < 0.2f;
         z--)
        assert_true(z > -3000);
    terrain_world_destroy(world);
    return z;
}

TEST(a_ball_floats_and_drifts_downstream)
{
    terrain_world_config config;
    assert_ok(terrain_preset_get("highlands", &config, &error));
    const double z = find_river(&config);
    terrain_world *world = start(&config, 0, z);
    terrain_water_sample before, after;
    assert_true(terrain_world_water(world, 0, z, &before));
    play(0, 60);
    const dReal *at = place_of(0);
    assert_true(terrain_world_water(world, at[0], at[2], &after));
    assert_near(at[1], after.level + 0.1 * BALL_RADIUS, 0.2 * BALL_RADIUS);
    assert_true(after.level <= before.level);
    assert_between(hypot(at[0], at[2] - z), 10, 300);
    assert_between(game_drift(&played), 0.9 * hypot(at[0], at[2] - z), 300);
    game_close(&played);
    terrain_world_destroy(world);
}

TEST(a_tree_stops_the_ball_until_it_is_blasted)
{
    terrain_world_config config = terrain_world_defaults();
    config.layer_count = 0;
    config.biome_count = config.object_count = 1;
    config.water.enabled = false;
    config.objects[0] = terrain_object_kind_defaults();
    config.objects[0].density = 0;
    terrain_world *world = start(&config, 0, 0);
    assert_ok(
        terrain_world_add_object(world, &(terrain_object){.position = {0, 0, -8}}, NULL, &error));
    play(KEY_FORWARD, 4);
    assert_between(place_of(0)[2], -8 + BALL_RADIUS, -4);

    const double home[] = {0, terrain_world_height(world, 0, 0) + BALL_RADIUS, 0};
    physics_throw(&played.physics, 0, home, (double[3]){0});
    play(KEY_BLAST, GAME_STEP);
    play(KEY_FORWARD, 4);
    assert_between(place_of(0)[2], -100, -9);

    for (int i = 0; i < 2 * MAX_BALLS; i++) {
        play(KEY_FLOAT, 0.1);
        play(0, 0.1);
    }
    assert_int_equal(played.physics.ball_count, MAX_BALLS);
    game_close(&played);
    terrain_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_floats_and_drifts_downstream),
        cmocka_unit_test(a_tree_stops_the_ball_until_it_is_blasted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
