/* Prints the processor time and peak memory of each job, at a usual size and at ten times that. */
#include "support/files.h"

#include <png.h>
#include <stdio.h>
#include <time.h>

static size_t live, peak, baseline;
static clock_t started;

typedef union header {
    size_t size;
    max_align_t alignment;
} header;

static void *allocate(size_t size, void *user)
{
    (void)user;
    header *block = malloc(sizeof *block + size);
    if (!block)
        return NULL;
    block->size = size;
    live += size;
    peak = live > peak ? live : peak;
    return block + 1;
}

static void release(void *memory, void *user)
{
    (void)user;
    header *block = (header *)memory - 1;
    live -= block->size;
    free(block);
}

static const terrain_allocator measured = {allocate, release, NULL};

static void start(void)
{
    peak = baseline = live;
    started = clock();
}

static void stop(const char *job, uint32_t size)
{
    printf("%-22s %8u %9.1f ms %7.1f MB\n", job, size,
           1e3 * (double)(clock() - started) / CLOCKS_PER_SEC, (double)(peak - baseline) / 1e6);
}

static terrain_world *create(terrain_world_config config)
{
    terrain_world *world;
    config.allocator = measured;
    assert_ok(terrain_world_create(&config, &world, &error));
    return world;
}

static void load(const char *job, const char *path, uint32_t size)
{
    const terrain_load_options options = {.path = path, .allocator = measured};
    terrain_world *world;
    start();
    assert_ok(terrain_world_load_with(&options, &world, &error));
    stop(job, size);
    terrain_world_destroy(world);
}

static void save_and_load(terrain_world *world)
{
    const uint32_t count = (uint32_t)terrain_world_edit_count(world);
    start();
    assert_ok(terrain_world_save(world, "edits.ini", &error));
    stop("saving them", count);
    start();
    assert_ok(terrain_world_save(world, "edits.ini", &error));
    stop("saving over that", count);
    terrain_world_destroy(world);
    load("loading them", "edits.ini", count);
    assert_int_equal(remove("edits.ini"), 0);
}

static void sample(const char *job, const terrain_world *world, terrain_grid grid, uint32_t size)
{
    const terrain_samples samples = {.heights = malloc(sizeof(double) * grid.columns * grid.rows)};
    start();
    assert_ok(terrain_world_sample_grid(world, &grid, &samples, &error));
    stop(job, size);
    free(samples.heights);
}

static terrain_world *add_edits(const char *job, uint32_t count, float radius, double spread)
{
    terrain_world *world = create(terrain_world_defaults());
    terrain_edit edit = terrain_edit_defaults();
    edit.radius = radius;
    uint32_t seed = 1;
    start();
    for (uint32_t i = 0; i < count; i++) {
        edit.x = test_random(&seed, -spread, spread);
        edit.z = test_random(&seed, -spread, spread);
        assert_ok(terrain_world_add_edit(world, &edit, NULL, &error));
    }
    stop(job, count);
    return world;
}

static void measure_edits(uint32_t scale)
{
    save_and_load(add_edits("edits, spread", 10000 * scale, 2, 1000 * sqrt(scale)));
    terrain_world_destroy(add_edits("edits, piled", 1000 * scale, 2, 1));
    terrain_world_destroy(add_edits("large edits, piled", 1000 * scale, 200, 1));
}

static void measure_heightmaps(uint32_t scale)
{
    const uint32_t side = (uint32_t)(2049 * sqrt(scale));
    uint16_t *levels = malloc(sizeof *levels * side * side);
    uint32_t seed = 1;
    for (uint32_t row = 0; levels && row < side; row++)
        for (uint32_t column = 0; column < side; column++)
            levels[row * side + column] = (uint16_t)(1e4 * sin(0.01 * column) * cos(0.013 * row) +
                                                     test_random(&seed, 30000, 30016));
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = side,
                       .height = side,
                       .format = PNG_FORMAT_LINEAR_Y,
                       .flags = PNG_IMAGE_FLAG_FAST};
    assert_true(png_image_write_to_file(&image, "map.png", 0, levels, 0, NULL));
    test_write_file("map.r16", levels, sizeof *levels * side * side);
    free(levels);
    load("PNG, side", "map.png", side);
    load("r16, side", "map.r16", side);
}

static void measure_questions(uint32_t scale)
{
    terrain_world *world = create(terrain_world_defaults());
    sample("grid, points", world, (terrain_grid){0, 0, 0.5, 0.5, 1000, 1000 * scale},
           1000000 * scale);

    const terrain_scatter_config trees = terrain_scatter_defaults();
    const terrain_region region = {0, 0, 4000.0 * scale, 4000};
    start();
    assert_ok(terrain_world_scatter(world, &trees, region, NULL, 0, &(size_t){0}, &error));
    stop("scatter, square km", 16 * scale);

    const terrain_collider_cache_config config = {terrain_collider_defaults(), 256 * scale,
                                                  measured};
    const terrain_body body = {.radius = 32 * floor(sqrt(config.capacity) / 2) - 1};
    terrain_collider_cache *cache;
    size_t filled;
    start();
    assert_ok(terrain_collider_cache_create(&config, &cache, &error));
    assert_ok(terrain_collider_cache_update(cache, world, &body, 1, &error));
    terrain_collider_cache_events(cache, &filled);
    stop("cached colliders", (uint32_t)filled);
    terrain_collider_cache_destroy(cache);
    terrain_world_destroy(world);
}

static void measure_plates(uint32_t scale)
{
    terrain_world_config config = test_config("continents", "");
    config.plates.steps = 200 * scale;
    start();
    terrain_world_destroy(create(config));
    stop("plates, steps", config.plates.steps);
}

/* Each is about `length` long, and starts within `spread` of the origin. */
static terrain_world *add_paths(const char *job, uint32_t count, double length, double spread)
{
    terrain_world *world = create(terrain_world_defaults());
    uint32_t seed = 1;
    start();
    for (uint32_t i = 0; i < count; i++) {
        const double x = test_random(&seed, -spread, spread),
                     z = test_random(&seed, -spread, spread);
        const double east = 0.5 * length * cos(i), south = 0.5 * length * sin(i);
        terrain_path path = terrain_path_defaults();
        path.points = (const double[]){x - east, z - south, x + 20, z, x + east, z + south};
        path.point_count = 3;
        assert_ok(terrain_world_add_path(world, &path, NULL, &error));
    }
    stop(job, count > 1 ? count : (uint32_t)length);
    return world;
}

static void measure_paths(uint32_t scale)
{
    save_and_load(add_paths("paths, spread", 100 * scale, 500, 2000 * sqrt(scale)));
    terrain_world_destroy(add_paths("one path, metres", 1, 10000.0 * scale, 1));
    terrain_world *world = add_paths("paths, crossing", 10 * scale, 500, 50);
    sample("heights under them", world, (terrain_grid){-50, -50, 0.5, 0.5, 200, 200}, 10 * scale);
    terrain_world_destroy(world);
}

static size_t list(const char *job, const terrain_world *world, double side,
                   terrain_object *objects, size_t capacity)
{
    size_t count;
    start();
    assert_ok(terrain_world_objects(world, (terrain_region){0, 0, side, side}, objects, capacity,
                                    &count, &error));
    stop(job, (uint32_t)count);
    return count;
}

static terrain_world *plant(const char *job, uint32_t count, double side)
{
    terrain_world *world = create(test_config("highlands", ""));
    uint32_t seed = 1;
    start();
    for (uint32_t i = 0; i < count; i++) {
        const terrain_object tree = {
            .position = {test_random(&seed, 0, side), 0, test_random(&seed, 0, side)}};
        assert_ok(terrain_world_add_object(world, &tree, NULL, &error));
    }
    stop(job, count);
    list("listing them", world, side, NULL, 0);
    return world;
}

static void measure_objects(uint32_t scale)
{
    terrain_world *world = create(test_config("highlands", ""));
    const uint32_t count = 2000 * scale;
    terrain_object *objects = calloc(count, sizeof *objects);
    assert_true(list("listing objects", world, 1500 * sqrt(scale), objects, count) >= count);
    start();
    for (uint32_t i = 0; i < count; i++)
        assert_ok(terrain_world_remove_object(world, &objects[i], NULL, &error));
    stop("felling", count);
    free(objects);
    save_and_load(world);
    save_and_load(plant("planting, spread", 10000 * scale, 500 * sqrt(scale)));
    terrain_world_destroy(plant("planting, one tile", 1000 * scale, 60));
}

static void measure_water(uint32_t scale)
{
    terrain_world_config config = terrain_world_defaults();
    terrain_water_config *water = &config.water;
    for (uint32_t i = 0; i < 3 * scale; i++) {
        water->lakes[water->lake_count] = terrain_lake_defaults();
        water->lakes[water->lake_count++].x = 300.0 * i;
    }
    for (uint32_t i = 0; i < 12 * scale; i++)
        water->course[water->course_count++] = (terrain_course_point){500.0 * i, 150, 8, false};
    terrain_world *world = create(config);
    sample("heights by own lakes", world, (terrain_grid){0, 0, 0.5, 0.5, 500, 500}, 3 * scale);
    terrain_world_destroy(world);

    world = create(test_config("highlands", ""));
    sample("rivers, square km", world, (terrain_grid){0, 0, 100, 100, 100, 100 * scale},
           100 * scale);
    terrain_world_destroy(world);
}

static void measure_tiles(uint32_t scale)
{
    static float heights[512][512];
    for (uint32_t i = 0; i < 10 * scale; i++) {
        char name[32];
        for (int row = 0; row < 512; row++)
            for (int column = 0; column < 512; column++)
                heights[row][column] = (float)(i + (uint32_t)(row * column) % 97);
        snprintf(name, sizeof name, "tile_x%u_y%u.r32", i % 10, i / 10);
        test_write_file(name, heights, sizeof heights);
    }
    load("a set of tiles, files", "tile_*", 10 * scale);
}

TEST(every_job_runs_at_both_sizes)
{
    for (uint32_t scale = 1; scale <= 10; scale *= 10) {
        measure_edits(scale);
        measure_heightmaps(scale);
        measure_questions(scale);
        measure_plates(scale);
        measure_paths(scale);
        measure_objects(scale);
        measure_water(scale);
        measure_tiles(scale);
    }
    assert_int_equal(live, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_job_runs_at_both_sizes)};
    return cmocka_run_group_tests(tests, test_enter_scratch, test_leave_scratch);
}
