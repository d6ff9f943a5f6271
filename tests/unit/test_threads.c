/* scripts/check-threads runs this under ThreadSanitizer. */
#include "support/files.h"
#include "support/play.h"

#include "world/edits/edits.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    WORKERS = 4,
    ROUNDS = 50
};

typedef struct shared {
    pthread_mutex_t lock; /* guards `latest` itself, and nothing that it points to */
    const terrain_world *latest;
    atomic_int rounds, faults;
} shared;

/* Every edit raises the origin by 1 m, so each answer must match the number of edits. */
static bool is_consistent(const terrain_world *world)
{
    const double expected = (double)terrain_world_edit_count(world);
    float heights[9 * 9];
    terrain_collider collider;
    terrain_ray_hit hit;
    terrain_underfoot ground;
    terrain_placement placement;
    size_t count;
    const terrain_scatter_config scatter = terrain_scatter_defaults();
    return terrain_world_collider(world, &(terrain_collider_config){8, 1}, (terrain_chunk){0, 0},
                                  heights, NULL, &collider, NULL) == TERRAIN_OK &&
           terrain_world_cast_ray(world,
                                  &(terrain_ray){{-100, 1e4, 0}, {100, expected - 1e4, 0}, 2e4},
                                  &hit, NULL) == TERRAIN_OK &&
           terrain_world_scatter(world, &scatter, (terrain_region){-20, -20, 40, 40}, &placement, 1,
                                 &count, NULL) == TERRAIN_OK &&
           terrain_world_underfoot(world, 0, 0, &ground) && heights[0] == expected &&
           ground.height == expected && fabs(hit.position[1] - expected) < 1e-6;
}

static void *work(void *argument)
{
    shared *common = argument;
    for (int round = 0; round < ROUNDS; round++) {
        const terrain_world *own = NULL;
        pthread_mutex_lock(&common->lock);
        terrain_snapshot_create(common->latest, &own, NULL);
        pthread_mutex_unlock(&common->lock);
        for (int i = 0; i < 20; i++)
            if (!is_consistent(own))
                common->faults++;
        terrain_snapshot_destroy(own);
        atomic_fetch_add_explicit(&common->rounds, 1, memory_order_relaxed);
    }
    return NULL;
}

TEST(workers_query_snapshots_while_the_game_edits)
{
    terrain_world *world = test_world("hills", "layer1.amplitude=0;");
    shared common = {.lock = PTHREAD_MUTEX_INITIALIZER};
    assert_ok(terrain_snapshot_create(world, &common.latest, &error));
    pthread_t workers[WORKERS];
    for (int i = 0; i < WORKERS; i++)
        assert_int_equal(pthread_create(&workers[i], NULL, work, &common), 0);

    const terrain_edit edit = terrain_edit_defaults();
    while (atomic_load_explicit(&common.rounds, memory_order_relaxed) < WORKERS * ROUNDS) {
        uint32_t id = 0;
        assert_ok(terrain_world_add_edit(world, &edit, &id, &error));
        if (id > 30)
            assert_ok(terrain_world_remove_edit(world, id - 30, &error));
        const terrain_world *next, *previous = common.latest;
        assert_ok(terrain_snapshot_create(world, &next, &error));
        pthread_mutex_lock(&common.lock);
        common.latest = next;
        pthread_mutex_unlock(&common.lock);
        terrain_snapshot_destroy(previous);
    }
    for (int i = 0; i < WORKERS; i++)
        pthread_join(workers[i], NULL);
    assert_int_equal(common.faults, 0);
    terrain_snapshot_destroy(common.latest);
    terrain_world_destroy(world);
}

/* Each renderer, and each of its worker threads, prepares the piles that it is about to sample. */
static void *prepare_and_query(void *argument)
{
    shared *common = argument;
    for (bool ready = false; !ready;) {
        ready = trn_world_prepare_edits(common->latest, (trn_rect){-32, -32, 31, 31}, 0);
        common->faults += !is_consistent(common->latest);
    }
    return NULL;
}

TEST(a_pile_is_prepared_and_queried_on_many_threads)
{
    terrain_world *world = test_world("hills", "layer1.amplitude=0;");
    const terrain_edit wide = test_disc(TERRAIN_EDIT_RAISE, 0, 0, 200, 1);
    for (int i = 0; i < 200; i++)
        assert_ok(terrain_world_add_edit(world, &wide, NULL, &error));
    shared common = {.latest = world};
    pthread_t workers[WORKERS];
    for (int i = 0; i < WORKERS; i++)
        assert_int_equal(pthread_create(&workers[i], NULL, prepare_and_query, &common), 0);
    for (int i = 0; i < WORKERS; i++)
        pthread_join(workers[i], NULL);
    assert_int_equal(common.faults, 0);
    terrain_world_destroy(world);
}

enum {
    MAP_SIDE = 640 /* 25 tiles, of which 1 MB holds 15 */
};

static void *query_tiles(void *argument)
{
    shared *common = argument;
    uint32_t seed = (uint32_t)++common->rounds;
    for (int i = 0; i < 200; i++) {
        const int column = (int)test_random(&seed, 0, MAP_SIDE),
                  row = (int)test_random(&seed, 0, MAP_SIDE);
        const double height =
            terrain_world_height(common->latest, 10 * column - 3195, 10 * row - 3195);
        common->faults += height != column + 2 * row;
    }
    return NULL;
}

TEST(tiles_are_loaded_and_evicted_on_many_threads)
{
    static float heights[MAP_SIDE][MAP_SIDE];
    for (int row = 0; row < MAP_SIDE; row++)
        for (int column = 0; column < MAP_SIDE; column++)
            heights[row][column] = (float)(column + 2 * row);
    test_write_file("slope_x0_y0.r32", heights, sizeof heights);
    terrain_world *world = test_load("slope_*", "layer1.tile_memory=1;");
    shared common = {.latest = world};
    pthread_t workers[WORKERS];
    for (int i = 0; i < WORKERS; i++)
        assert_int_equal(pthread_create(&workers[i], NULL, query_tiles, &common), 0);
    for (int i = 0; i < WORKERS; i++)
        pthread_join(workers[i], NULL);
    assert_int_equal(common.faults, 0);
    terrain_world_destroy(world);
}

enum {
    SOUNDINGS = 6000
};

/* Heights along 9 km of a line, which crosses several rivers and tiles of them. */
typedef struct transect {
    const terrain_world *world;
    int first;
    double heights[SOUNDINGS];
} transect;

static void *sound(void *argument)
{
    transect *own = argument;
    for (int turn = 0; turn < SOUNDINGS; turn++) {
        const int i = (own->first + turn) % SOUNDINGS;
        own->heights[i] = terrain_world_height(own->world, 1.5 * i, 0);
    }
    return NULL;
}

TEST(threads_that_route_rivers_together_get_the_answers_of_one)
{
    static transect alone, together[WORKERS];
    terrain_world *first = test_world("alps", "rivers.enabled=true;");
    terrain_world *second = test_world("alps", "rivers.enabled=true;");
    alone.world = first;
    sound(&alone);
    pthread_t threads[WORKERS];
    for (int i = 0; i < WORKERS; i++) {
        together[i] = (transect){.world = second, .first = i * SOUNDINGS / WORKERS};
        assert_int_equal(pthread_create(&threads[i], NULL, sound, &together[i]), 0);
    }
    for (int i = 0; i < WORKERS; i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; i < WORKERS; i++)
        assert_memory_equal(alone.heights, together[i].heights, sizeof alone.heights);
    terrain_world_destroy(first);
    terrain_world_destroy(second);
}

/* Of the objects, the water and the light around the origin; 0 if a call fails. */
static double sum_of_answers(const terrain_world *world)
{
    terrain_object objects[64];
    terrain_light light;
    terrain_ray_hit hit;
    size_t count;
    const terrain_ray ray = {{0, terrain_world_height(world, 0, 0) + 1, 0}, {1, 0, 1}, 90};
    if (terrain_world_objects(world, (terrain_region){-20, -20, 40, 40}, objects, COUNT(objects),
                              &count, NULL) != TERRAIN_OK ||
        terrain_world_cast_ray_with_objects(world, &ray, TERRAIN_ALL_OBJECT_KINDS, &hit, NULL) !=
            TERRAIN_OK ||
        !terrain_world_light(world, ray.origin, 0, &light))
        return 0;
    double sum = hit.distance + light.sun_color[0];
    for (size_t i = 0; i < count && i < COUNT(objects); i++)
        sum += objects[i].position[1] + objects[i].height;
    for (int x = -20; x <= 20; x++) {
        terrain_water_sample water;
        sum += terrain_world_water(world, x, x, &water) ? water.depth : 0;
    }
    return sum;
}

enum {
    MOMENTS = 2 * TEST_MOVES
};

typedef struct moment {
    const terrain_world *snapshot;
    double expected;
    int faults;
} moment;

static void *ask_again(void *argument)
{
    moment *own = argument;
    for (int i = 0; i < 20; i++)
        own->faults += sum_of_answers(own->snapshot) != own->expected;
    terrain_snapshot_destroy(own->snapshot);
    return NULL;
}

/* A world and its snapshots share their caches of objects and rivers. */
TEST(snapshots_of_many_ages_keep_their_objects_and_water)
{
    const terrain_world_config config = test_busy_config("");
    terrain_world *world, *twin;
    assert_ok(terrain_world_create(&config, &world, &error));
    assert_ok(terrain_world_create(&config, &twin, &error));
    moment moments[MOMENTS] = {0};
    for (uint32_t i = 0; i < MOMENTS; i++) {
        assert_ok(test_play(twin, i % TEST_MOVES, i, 0, 0, 20, &error));
        moments[i].expected = sum_of_answers(twin);
        assert_true(moments[i].expected != 0);
    }
    pthread_t threads[MOMENTS];
    for (uint32_t i = 0; i < MOMENTS; i++) {
        assert_ok(test_play(world, i % TEST_MOVES, i, 0, 0, 20, &error));
        assert_ok(terrain_snapshot_create(world, &moments[i].snapshot, &error));
        assert_int_equal(pthread_create(&threads[i], NULL, ask_again, &moments[i]), 0);
    }
    terrain_world_destroy(world);
    for (int i = 0; i < MOMENTS; i++) {
        pthread_join(threads[i], NULL);
        assert_int_equal(moments[i].faults, 0);
    }
    terrain_world_destroy(twin);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(workers_query_snapshots_while_the_game_edits),
        cmocka_unit_test(a_pile_is_prepared_and_queried_on_many_threads),
        cmocka_unit_test(tiles_are_loaded_and_evicted_on_many_threads),
        cmocka_unit_test(threads_that_route_rivers_together_get_the_answers_of_one),
        cmocka_unit_test(snapshots_of_many_ages_keep_their_objects_and_water),
    };
    return cmocka_run_group_tests(tests, test_enter_scratch, test_leave_scratch);
}
