#include "support/testing.h"

#include "world/colliders/collider.h"
#include "world/world.h"

enum {
    CELLS = 64,
    SIZE = CELLS + 1
};

typedef struct patch {
    terrain_collider collider;
    float heights[SIZE * SIZE];
    uint8_t holes[CELLS * CELLS];
    float positions[3 * SIZE * SIZE];
    uint32_t indices[6 * CELLS * CELLS];
    size_t index_count;
} patch;

static patch made;

static void make_patch(const terrain_world *world, uint32_t stride, terrain_chunk chunk)
{
    assert_ok(terrain_world_collider(world, &(terrain_collider_config){CELLS, stride}, chunk,
                                     made.heights, made.holes, &made.collider, &error));
    made.index_count = terrain_collider_mesh(&made.collider, made.positions, made.indices);
}

/* The height of the mesh's upward-facing triangle at a world position, or NaN. */
static double mesh_height(double x, double z)
{
    x -= made.collider.origin[0];
    z -= made.collider.origin[2];
    for (size_t first = 0; first < made.index_count; first += 3) {
        double total = 0, height = 0;
        bool inside = true;
        for (size_t i = 0; inside && i < 3; i++) {
            const float *a = &made.positions[3 * made.indices[first + (i + 1) % 3]];
            const float *b = &made.positions[3 * made.indices[first + (i + 2) % 3]];
            const double area = (a[2] - z) * (b[0] - x) - (a[0] - x) * (b[2] - z);
            inside = area >= 0;
            total += area;
            height += area * made.positions[3 * made.indices[first + i] + 1];
        }
        if (inside)
            return height / total;
    }
    return NAN;
}

static double ray_height(const terrain_world *world, double x, double z)
{
    terrain_ray_hit hit;
    assert_ok(
        terrain_world_cast_ray(world, &(terrain_ray){{x, 9000, z}, {0, -1, 0}, 2e4}, &hit, &error));
    return hit.found ? hit.position[1] : NAN;
}

static void edit_at(terrain_world *world, terrain_edit_kind kind, double x, double z, float radius,
                    float height)
{
    const terrain_edit edit = {
        .kind = kind, .x = x, .z = z, .radius = radius, .height = height, .strength = 1};
    assert_ok(terrain_world_add_edit(world, &edit, NULL, &error));
}

TEST(stride_one_is_the_surface)
{
    terrain_world *world = test_world("default", "");
    const terrain_collider_config config = terrain_collider_defaults();
    const double places[][2] = {{0, 0}, {-0.1, -4000}, {1e7, -1e7}, {2500, 2500}};
    uint32_t seed = 1;
    for (size_t place = 0; place < COUNT(places); place++) {
        terrain_chunk chunk;
        assert_true(
            terrain_world_chunk(world, &config, places[place][0], places[place][1], &chunk));
        make_patch(world, 1, chunk);
        assert_between(places[place][0] - made.collider.origin[0], 0, 31.999);
        for (int i = 0; i < 1000; i++) {
            const double x =
                made.collider.origin[0] + (i % 4 ? test_random(&seed, 0, 32) : i % 8 * 8);
            const double z = made.collider.origin[2] + test_random(&seed, 0, 32);
            const double height = terrain_world_height(world, x, z);
            assert_near(mesh_height(x, z), height, 1e-6);
            assert_between(height, made.collider.height_min, made.collider.height_max);
        }
    }
    terrain_world_destroy(world);
}

TEST(all_agree_on_the_diagonal)
{
    terrain_world *world = test_world("hills", "world.layer_count=0;");
    edit_at(world, TERRAIN_EDIT_RAISE, -0.5, -1, 0.1f, 4);
    edit_at(world, TERRAIN_EDIT_RAISE, -1, -0.5, 0.1f, 4);
    make_patch(world, 1, (terrain_chunk){-1, -1});
    assert_near(made.collider.height_max, 4, 0);
    assert_near(terrain_world_height(world, -0.75, -0.75), 0, 0);
    assert_near(mesh_height(-0.75, -0.75), 0, 0);
    assert_near(ray_height(world, -0.75, -0.75), 0, 1e-9);
    terrain_world_destroy(world);
}

TEST(coarse_strides_report_their_worst_error)
{
    terrain_world *world = test_world("hills", "layer1.wavelength=9;");
    for (uint32_t stride = 2; stride <= 4; stride *= 2) {
        make_patch(world, stride, (terrain_chunk){0, -1});
        assert_int_equal(made.collider.size, CELLS / stride + 1);
        double worst = 0;
        for (int z = -CELLS; z <= 0; z++)
            for (int x = 0; x <= CELLS; x++)
                worst = fmax(worst, fabs(mesh_height(x / 2.0, z / 2.0) -
                                         terrain_world_height(world, x / 2.0, z / 2.0)));
        assert_between(worst, 0.01, made.collider.error);
        assert_near(made.collider.error, worst, 1e-6);

        static float surface[SIZE * SIZE], heights[SIZE * SIZE];
        terrain_collider given;
        trn_world_height_grid(world, 0, 0, -CELLS, SIZE, SIZE, surface);
        trn_collider_fill(world, &(terrain_collider_config){CELLS, stride}, made.collider.chunk,
                          surface, heights, NULL, &given);
        assert_memory_equal(heights, made.heights, sizeof(float) * given.size * given.size);
        assert_near(given.error, made.collider.error, 0);
    }
    terrain_world_destroy(world);
}

TEST(rays_queries_and_colliders_agree_around_a_hole)
{
    terrain_world *world = test_world("hills", "");
    edit_at(world, TERRAIN_EDIT_HOLE, 10, 12, 3, 0);
    make_patch(world, 1, (terrain_chunk){0, 0});
    assert_near(made.collider.hole_count, 3.14 * 36, 4);
    uint32_t seed = 2;
    for (int i = 0; i < 2000; i++) {
        const double x = test_random(&seed, 6, 14), z = test_random(&seed, 8, 16);
        terrain_underfoot ground;
        assert_true(terrain_world_underfoot(world, x, z, &ground));
        assert_int_equal(ground.hole, isnan(mesh_height(x, z)) != 0);
        assert_int_equal(ground.hole, isnan(ray_height(world, x, z)) != 0);
    }
    make_patch(world, 4, (terrain_chunk){0, 0});
    assert_int_equal(made.collider.hole_count, 4);
    terrain_world_destroy(world);
}

TEST(bad_requests_are_refused)
{
    terrain_world *world = test_world("hills", "");
    const terrain_collider_config configs[] = {{63, 1}, {64, 3}, {64, 1}};
    const char *const causes[] = {"cells", "stride", "outside"};
    for (size_t i = 0; i < COUNT(configs); i++)
        assert_fails(terrain_world_collider(world, &configs[i], (terrain_chunk){INT32_MIN, 0},
                                            made.heights, NULL, &made.collider, &error),
                     (i < 2 ? TERRAIN_ERROR_ARGUMENT : TERRAIN_ERROR_LIMIT), causes[i]);
    terrain_world_destroy(world);
}

/* Updates a cache for one body, checks each patch that it filled, and counts the events. */
static void assert_update(terrain_collider_cache *cache, const terrain_world *world,
                          terrain_body body, int added, int changed, int removed)
{
    const terrain_body bodies[] = {body, body};
    assert_ok(terrain_collider_cache_update(cache, world, bodies, COUNT(bodies), &error));
    size_t count;
    const terrain_collider_event *events = terrain_collider_cache_events(cache, &count);
    int counts[3] = {0};
    for (size_t i = 0; i < count; i++) {
        counts[events[i].kind]++;
        assert_int_equal(events[i].kind == TERRAIN_COLLIDER_REMOVED, (int)i < removed);
        if (events[i].kind == TERRAIN_COLLIDER_REMOVED)
            continue;
        make_patch(world, 1, events[i].chunk);
        assert_memory_equal(events[i].collider->heights, made.heights, sizeof made.heights);
    }
    assert_int_equal(counts[TERRAIN_COLLIDER_ADDED], added);
    assert_int_equal(counts[TERRAIN_COLLIDER_CHANGED], changed);
    assert_int_equal(counts[TERRAIN_COLLIDER_REMOVED], removed);
}

TEST(the_cache_follows_bodies_and_edits)
{
    terrain_world *world = test_world("hills", "");
    test_heap heap = {0};
    terrain_collider_cache_config config = terrain_collider_cache_defaults();
    config.capacity = 6;
    config.allocator = test_allocator(&heap);
    terrain_collider_cache *cache;
    for (heap.fail_at = 1; terrain_collider_cache_create(&config, &cache, NULL) != TERRAIN_OK;
         heap.fail_at++) {
        assert_int_equal(heap.live, 0);
        heap.calls = 0;
    }
    assert_update(cache, world, (terrain_body){0, 0, 2}, 4, 0, 0);
    assert_update(cache, world, (terrain_body){10, 10, 2}, 0, 0, 0);
    for (int frame = 0; frame < 100; frame++) {
        edit_at(world, TERRAIN_EDIT_LOWER, 0, 0, 3, 0.05f);
        assert_update(cache, world, (terrain_body){0, 0, 2}, 0, 4, 0);
    }
    edit_at(world, TERRAIN_EDIT_RAISE, 10, 10, 2, 1);
    edit_at(world, TERRAIN_EDIT_MOW, -10, 10, 2, 1);
    assert_fails(
        terrain_collider_cache_update(cache, world, &(terrain_body){0, 0, 1e300}, 1, &error),
        TERRAIN_ERROR_LIMIT, "capacity");
    assert_fails(terrain_collider_cache_update(cache, world, &(terrain_body){NAN, 0, 1}, 1, &error),
                 TERRAIN_ERROR_ARGUMENT, "body 0");
    assert_update(cache, world, (terrain_body){0, 0, 2}, 0, 1, 0);
    assert_update(cache, world, (terrain_body){32, 32, 2}, 3, 0, 1);
    assert_update(cache, world, (terrain_body){1e7, 16, 2}, 2, 0, 6);
    assert_update(cache, world, (terrain_body){1e30, 0, 2}, 0, 0, 2);
    terrain_collider_cache_destroy(cache);
    assert_int_equal(heap.live, 0);
    terrain_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stride_one_is_the_surface),
        cmocka_unit_test(all_agree_on_the_diagonal),
        cmocka_unit_test(coarse_strides_report_their_worst_error),
        cmocka_unit_test(rays_queries_and_colliders_agree_around_a_hole),
        cmocka_unit_test(bad_requests_are_refused),
        cmocka_unit_test(the_cache_follows_bodies_and_edits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
