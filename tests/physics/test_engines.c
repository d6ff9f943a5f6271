#include "support/testing.h"

#include "engine.h"

/* Four chunks meet here, 10,000 km out. */
#define ORIGIN_X 1e7
#define ORIGIN_Z (-1e7)

typedef struct playground {
    const engine *calls;
    void *scene;
    terrain_world *world;
    terrain_collider_cache *cache;
} playground;

static playground open_playground(const engine *calls, bool meshes, const char *settings)
{
    playground play = {calls, calls->create(meshes), test_world("hills", settings), NULL};
    terrain_collider_cache_config config = terrain_collider_cache_defaults();
    config.capacity = MAX_PATCHES;
    assert_ok(terrain_collider_cache_create(&config, &play.cache, &error));
    return play;
}

static void close_playground(playground play)
{
    play.calls->destroy(play.scene);
    terrain_collider_cache_destroy(play.cache);
    terrain_world_destroy(play.world);
}

static void follow(playground play, const terrain_body *bodies, size_t count)
{
    assert_ok(terrain_collider_cache_update(play.cache, play.world, bodies, count, &error));
    const terrain_collider_event *events = terrain_collider_cache_events(play.cache, &count);
    for (size_t i = 0; i < count; i++) {
        const terrain_collider *collider = events[i].collider;
        play.calls->set_patch(play.scene, events[i].slot, collider,
                              collider ? collider->origin[0] - ORIGIN_X : 0,
                              collider ? collider->origin[2] - ORIGIN_Z : 0);
    }
}

/* On ground this rough, the wrong diagonal would be centimetres off. */
static void check_surface(const engine *calls, bool meshes)
{
    const playground play = open_playground(calls, meshes, "layer1.wavelength=4;");
    follow(play, &(terrain_body){ORIGIN_X, ORIGIN_Z, 20}, 1);
    uint32_t seed = 1;
    for (int i = 0; i < 1000; i++) {
        const double x = test_random(&seed, -31, 31), z = test_random(&seed, -31, 31);
        assert_near(calls->ground(play.scene, x, 20, z),
                    terrain_world_height(play.world, ORIGIN_X + x, ORIGIN_Z + z), 0.005);
    }
    close_playground(play);
}

/* How far a ball's underside is from the plane of the triangle below it. */
static double gap_below(const terrain_world *world, const double position[3])
{
    terrain_underfoot ground;
    assert_true(
        terrain_world_underfoot(world, ORIGIN_X + position[0], ORIGIN_Z + position[2], &ground));
    return (position[1] - ground.height) * ground.normal[1] - BALL_RADIUS;
}

static void check_balls(const engine *calls, bool meshes)
{
    /* ODE's heightfield finds no contact for a sphere on a ridge between two triangles, until it
     * has sunk in by centimetres. It does so on any data, turned or not. */
    const bool lax = calls == ode_engine() && !meshes;
    const double on_landing = lax ? 0.1 : 0.03, at_rest = lax ? 0.05 : 0.005;
    const playground play = open_playground(calls, meshes, "");
    uint32_t seed = 2;
    for (int ball = 0; ball < MAX_BALLS; ball++) {
        /* Half start right above a border, and the rest near enough to roll over it. */
        const double across = ball % 4 < 2 ? 0 : test_random(&seed, -0.6, 0.6),
                     along = ball < 2 ? 0 : test_random(&seed, -40, 40);
        const double x = ball % 2 ? across : along, z = ball % 2 ? along : across;
        calls->add_ball(
            play.scene,
            (double[]){x, terrain_world_height(play.world, ORIGIN_X + x, ORIGIN_Z + z) + 2, z});
    }
    for (int frame = 0; frame < 480; frame++) {
        terrain_body bodies[MAX_BALLS];
        for (int ball = 0; ball < MAX_BALLS; ball++) {
            double position[3];
            calls->get_ball(play.scene, ball, position);
            const double gap = gap_below(play.world, position);
            assert_between(gap, -on_landing, 2);
            if (frame >= 360)
                assert_near(gap, 0, at_rest);
            bodies[ball] = (terrain_body){ORIGIN_X + position[0], ORIGIN_Z + position[2], 2};
        }
        follow(play, bodies, MAX_BALLS);
        calls->step(play.scene, 1.0 / 120);
    }
    close_playground(play);
}

static void check_hole(const engine *calls)
{
    const playground play = open_playground(calls, true, "");
    const terrain_edit hole = {
        .kind = TERRAIN_EDIT_HOLE, .x = ORIGIN_X, .z = ORIGIN_Z, .radius = 2};
    assert_ok(terrain_world_add_edit(play.world, &hole, NULL, &error));
    follow(play, &(terrain_body){ORIGIN_X, ORIGIN_Z, 2}, 1);
    double position[3] = {0, 5, 0};
    calls->add_ball(play.scene, position);
    for (int frame = 0; frame < 240; frame++)
        calls->step(play.scene, 1.0 / 120);
    calls->get_ball(play.scene, 0, position);
    assert_near(position[1], 5 - 0.5 * 9.81 * 2 * 2, 0.2);
    close_playground(play);
}

TEST(ode_takes_heightfields)
{
    check_surface(ode_engine(), false);
    check_balls(ode_engine(), false);
}

TEST(ode_takes_meshes)
{
    check_surface(ode_engine(), true);
    check_balls(ode_engine(), true);
    check_hole(ode_engine());
}

TEST(bullet_takes_heightfields)
{
    check_surface(bullet_engine(), false);
    check_balls(bullet_engine(), false);
}

TEST(bullet_takes_meshes)
{
    check_surface(bullet_engine(), true);
    check_balls(bullet_engine(), true);
    check_hole(bullet_engine());
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ode_takes_heightfields),
        cmocka_unit_test(ode_takes_meshes),
        cmocka_unit_test(bullet_takes_heightfields),
        cmocka_unit_test(bullet_takes_meshes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
