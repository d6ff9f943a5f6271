/* Sets of tiles: one seamless layer, of which little is in memory. */
#define _XOPEN_SOURCE 700

#include "support/files.h"
#include "world/channels.h"

#include <pthread.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    SIDE = 150, /* of a file, which the library's own tiles do not divide */
    ACROSS = 5,
    DOWN = 4
};

static float land(int x, int z)
{
    return 300 + 90 * sinf((float)x * 0.021f + (float)z * 0.004f) * cosf((float)z * 0.017f) +
           0.3f * (float)z;
}

static void write_land(const char *path, int left, int top, int columns, int rows)
{
    float *heights = malloc((size_t)columns * (size_t)rows * sizeof *heights);
    for (int i = 0; i < columns * rows; i++)
        heights[i] = land(left + i % columns, top + i / columns);
    test_write_file(path, heights, (size_t)columns * (size_t)rows * sizeof *heights);
    free(heights);
}

/* Returns the same land as one file. */
static terrain_world *write_set(const char *folder, bool shared, bool northward)
{
    char text[64];
    mkdir(folder, 0777);
    const int step = SIDE - shared;
    for (int i = 0; i < ACROSS * DOWN; i++) {
        const int x = i % ACROSS, z = i / ACROSS;
        snprintf(text, sizeof text, "%s/valley_X%d_Y%d.r32", folder, x + 8,
                 northward ? DOWN - z : z);
        write_land(text, x * step, z * step, SIDE, SIDE);
    }
    write_land("whole.r32", 0, 0, ACROSS * step + shared, DOWN * step + shared);
    snprintf(text, sizeof text, "layer1.columns=%d;", ACROSS * step + shared);
    return test_load("whole.r32", text);
}

static int count_differences(const terrain_world *a, const terrain_world *b, uint32_t seed,
                             int count)
{
    int different = 0;
    for (int i = 0; i < count; i++) {
        const double x = test_random(&seed, -4000, 4000), z = test_random(&seed, -3300, 3300);
        different += terrain_world_height(a, x, z) != terrain_world_height(b, x, z);
    }
    return different;
}

TEST(a_set_is_the_same_land_however_it_was_cut)
{
    for (int kind = 0; kind < 4; kind++) {
        const char folder[] = {(char)('a' + kind), '\0'};
        terrain_world *whole = write_set(folder, kind & 1, kind & 2), *set = test_load(folder, "");
        assert_int_equal(count_differences(whole, set, 1, 3000), 0);
        terrain_world_destroy(whole);
        terrain_world_destroy(set);
    }
}

typedef struct comparison {
    const terrain_world *a, *b;
    uint32_t seed;
    int differences;
} comparison;

static void *compare(void *user)
{
    comparison *job = user;
    job->differences = count_differences(job->a, job->b, job->seed, 1500);
    return NULL;
}

TEST(threads_get_the_same_bits_while_tiles_come_and_go)
{
    terrain_world *whole = write_set("set", true, false),
                  *set = test_load("set/*.r32", "layer1.tile_memory=1;");
    pthread_t threads[4];
    comparison jobs[COUNT(threads)];
    for (uint32_t i = 0; i < COUNT(threads); i++) {
        jobs[i] = (comparison){whole, set, i + 1, -1};
        pthread_create(&threads[i], NULL, compare, &jobs[i]);
    }
    for (size_t i = 0; i < COUNT(threads); i++)
        pthread_join(threads[i], NULL);
    for (size_t i = 0; i < COUNT(threads); i++)
        assert_int_equal(jobs[i].differences, 0);

    uint32_t seed = 9;
    for (int i = 0; i < 60; i++) {
        const terrain_ray ray = {
            .origin = {test_random(&seed, -3000, 3000), 800, -2500},
            .direction = {test_random(&seed, -0.1, 0.1), test_random(&seed, -0.5, -0.15), 1},
            .length = 9000};
        terrain_ray_hit expected, hit;
        assert_ok(terrain_world_cast_ray(whole, &ray, &expected, &error));
        assert_ok(terrain_world_cast_ray(set, &ray, &hit, &error));
        assert_true(hit.found);
        assert_near(hit.distance, expected.distance, 1e-6);
    }
    terrain_world_destroy(whole);
    terrain_world_destroy(set);
}

/* One file in memory, as an archive of assets would hold it. */
typedef struct asset {
    char *bytes;
    size_t size, read;
    int calls;
    bool broken;
} asset;

static int64_t read_asset(const char *path, uint64_t offset, void *bytes, size_t count, void *user)
{
    asset *file = user;
    if (file->broken || strcmp(path, "assets/valley.tiles") != 0)
        return -1;
    assert_true(offset + count <= file->size);
    memcpy(bytes, file->bytes + offset, count);
    file->read += count;
    file->calls++;
    return (int64_t)file->size;
}

/* Returns the set that was packed. */
static terrain_world *open_packed(asset *file, test_log *log, terrain_world **packed)
{
    terrain_world_destroy(write_set("set", true, false));
    terrain_world *set = test_load("set", "");
    assert_ok(terrain_world_save_tiles(set, 0, "valley.tiles", &error));
    file->bytes = test_read_file("valley.tiles", &file->size);
    *packed = test_load_with(
        (terrain_load_options){.path = "assets/valley.tiles", .reader = {read_asset, file}}, "",
        log);
    return set;
}

TEST(a_packed_set_comes_through_a_reader_as_it_is_needed)
{
    asset file = {0};
    terrain_world *packed, *set = open_packed(&file, NULL, &packed);
    assert_true(file.read < 4096);
    terrain_world_height(packed, 50, 50);
    assert_between((double)file.read, 30000, 70000);
    test_assert_same_world(set, packed);
    terrain_world_destroy(set);
    terrain_world_destroy(packed);
    free(file.bytes);
}

TEST(preparing_a_page_reads_one_tile_at_a_time_and_sampling_it_none)
{
    asset file = {0};
    terrain_world *packed;
    terrain_world_destroy(open_packed(&file, NULL, &packed));
    for (int level = 0; level < 14; level++) {
        const int32_t left = -200 - (32 << level), top = 1700 - (32 << level), side = 63 << level;
        int before = file.calls;
        while (
            !trn_channel_prepare(packed, 0, (trn_rect){left, top, left + side, top + side}, level))
            assert_int_equal(file.calls, ++before);
        trn_block block = {.count = TRN_BLOCK_SIZE, .level = level};
        for (int i = 0; i < block.count; i++) {
            block.x[i] = left + (i % 8 * 9 << level);
            block.z[i] = top + (i / 8 * 9 << level);
        }
        trn_texel texels[TRN_BLOCK_SIZE];
        trn_channel_sample(packed, 0, &block, texels);
        assert_int_equal(file.calls, before);
        float height;
        memcpy(&height, texels[36], sizeof height);
        if (level < 9) /* a coarse level is the same land, a little blurred */
            assert_near(height, terrain_world_height(packed, 0.5 * block.x[36], 0.5 * block.z[36]),
                        3);
    }
    terrain_world_destroy(packed);
    free(file.bytes);
}

TEST(a_tile_that_cannot_be_read_gives_nan_and_one_line)
{
    asset file = {0};
    test_log log;
    terrain_world *packed, *set = open_packed(&file, &log, &packed);
    file.broken = true;
    terrain_underfoot ground;
    terrain_ray_hit hit;
    assert_true(isnan(terrain_world_height(packed, 50, 50)) &&
                isnan(terrain_world_height(packed, 51, 50)));
    assert_int_equal(log.lines, 1);
    assert_contains(log.text, "valley.tiles");
    assert_false(terrain_world_underfoot(packed, 50, 50, &ground));
    const terrain_ray down = {.origin = {50, 900, 50}, .direction = {0, -1, 0}, .length = 900};
    assert_fails(terrain_world_cast_ray(packed, &down, &hit, &error), TERRAIN_ERROR_FILE, "tile");
    file.broken = false;
    assert_near(terrain_world_height(packed, 50, 50), terrain_world_height(set, 50, 50), 0);

    file.bytes[100] ^= 1; /* in the north-west tile */
    assert_true(isnan(test_sample(packed, 9, 9)));
    assert_contains(log.text, "damaged");
    terrain_world_destroy(packed);
    terrain_world_destroy(set);

    file.bytes[file.size - 300] ^= 1;
    assert_fails(terrain_world_load_memory(file.bytes, file.size, &packed, &error),
                 TERRAIN_ERROR_FORMAT, "index is damaged");
    assert_fails(terrain_world_load_memory(file.bytes, file.size / 2, &packed, &error),
                 TERRAIN_ERROR_FORMAT, "truncated");
    free(file.bytes);
}

TEST(no_river_is_kept_that_was_routed_over_an_unreadable_tile)
{
    asset file = {0};
    test_log log;
    terrain_world *worlds[2];
    worlds[1] = open_packed(&file, &log, &worlds[0]);
    for (int i = 0; i < 2; i++) {
        terrain_world_config config = *terrain_world_get_config(worlds[i]);
        config.rivers.enabled = true;
        assert_ok(terrain_world_configure(worlds[i], &config, &error));
    }
    file.broken = true;
    assert_true(isnan(terrain_world_height(worlds[0], 50, 50)));
    file.broken = false;
    assert_int_equal(count_differences(worlds[0], worlds[1], 1, 1000), 0);
    terrain_world_destroy(worlds[0]);
    terrain_world_destroy(worlds[1]);
    free(file.bytes);
}

static size_t count_events(terrain_collider_cache *cache, const terrain_world *world)
{
    size_t count;
    assert_ok(terrain_collider_cache_update(cache, world, &(terrain_body){50, 50, 0}, 1, &error));
    terrain_collider_cache_events(cache, &count);
    return count;
}

TEST(nothing_is_built_on_an_unreadable_tile)
{
    asset file = {0};
    test_log log;
    terrain_world *world;
    terrain_world_destroy(open_packed(&file, &log, &world));
    terrain_world_config config = *terrain_world_get_config(world);
    config.object_count = 1;
    assert_ok(terrain_world_configure(world, &config, &error));
    terrain_collider_cache *cache;
    const terrain_collider_cache_config small = {.collider = {8, 1}, .capacity = 1};
    assert_ok(terrain_collider_cache_create(&small, &cache, &error));

    file.broken = true;
    size_t count;
    const terrain_region region = {0, 0, 99, 99};
    const terrain_scatter_config scatter = terrain_scatter_defaults();
    terrain_path path = terrain_path_defaults();
    path.points = (const double[]){0, 0, 50, 50};
    path.point_count = 2;
    assert_fails(terrain_world_objects(world, region, NULL, 0, &count, &error), TERRAIN_ERROR_FILE,
                 "tile");
    assert_fails(terrain_world_scatter(world, &scatter, region, NULL, 0, &count, &error),
                 TERRAIN_ERROR_FILE, "tile");
    assert_fails(terrain_world_add_path(world, &path, NULL, &error), TERRAIN_ERROR_FILE, "tile");
    assert_fails(terrain_world_collider(world, &small.collider, (terrain_chunk){0}, (float[81]){0},
                                        NULL, &(terrain_collider){0}, &error),
                 TERRAIN_ERROR_FILE, "tile");
    assert_false(terrain_world_water(world, 50, 50, &(terrain_water_sample){0}));
    assert_int_equal(count_events(cache, world), 0);

    file.broken = false;
    assert_int_equal(count_events(cache, world), 1);
    const terrain_collider *held = terrain_collider_cache_events(cache, NULL)->collider;
    const double before = terrain_world_height(world, held->origin[0], held->origin[2]);
    assert_near(held->heights[0], before, 0);

    /* The map moves, so that the same chunk needs another tile. */
    config.layers[0].heightmap.origin_x = 2500;
    assert_ok(terrain_world_configure(world, &config, &error));
    file.broken = true;
    assert_int_equal(count_events(cache, world), 0);
    assert_near(held->heights[0], before, 0);
    file.broken = false;
    assert_int_equal(count_events(cache, world), 1);
    assert_near(held->heights[0], terrain_world_height(world, held->origin[0], held->origin[2]), 0);
    terrain_collider_cache_destroy(cache);
    terrain_world_destroy(world);
    free(file.bytes);
}

TEST(a_set_that_does_not_fit_together_is_refused_by_its_files_names)
{
    terrain_world *world;
    terrain_world_destroy(write_set("odd", true, false));
    write_land("odd/flow_x8_y0.r32", 0, 0, SIDE, SIDE);
    assert_fails(terrain_world_load("odd", &world, &error), TERRAIN_ERROR_FORMAT,
                 "lie in the same place");
    terrain_world_destroy(test_load("odd/valley*", ""));
    assert_fails(test_try_load("odd/valley*", "layer1.edge=repeat;", &world, &error),
                 TERRAIN_ERROR_ARGUMENT, "repeat");
    write_land("odd/valley_x900_y700.r32", 0, 0, SIDE, SIDE);
    assert_fails(terrain_world_load("odd/valley*", &world, &error), TERRAIN_ERROR_LIMIT,
                 "too far apart");
    write_land("odd/valley_X9_Y1.r32", 0, 0, 20, 20);
    assert_fails(terrain_world_load("odd/valley_X*", &world, &error), TERRAIN_ERROR_FORMAT,
                 "X9_Y1.r32: it has 20 x 20");
    write_land("odd/valley_all.r32", 0, 0, SIDE, SIDE);
    assert_fails(terrain_world_load("odd/valley*", &world, &error), TERRAIN_ERROR_FORMAT,
                 "all.r32 has no place");
    assert_fails(terrain_world_load("odd/*.png", &world, &error), TERRAIN_ERROR_FILE,
                 "no file matches");
}

TEST(each_allocation_may_fail)
{
    mkdir("small", 0777);
    write_land("small/x0_y0.r32", 0, 0, 70, 70);
    write_land("small/x1_y0.r32", 70, 0, 70, 70);
    terrain_result result = TERRAIN_ERROR_MEMORY;
    for (size_t fail_at = 1; result != TERRAIN_OK; fail_at++) {
        test_heap heap = {.fail_at = fail_at};
        terrain_world *world;
        result = terrain_world_load_with(&(terrain_load_options){.path = "small",
                                                                 .allocator = test_allocator(&heap),
                                                                 .as_place = true},
                                         &world, NULL);
        if (result == TERRAIN_OK)
            result = terrain_world_save_tiles(world, 0, "small.tiles", NULL);
        terrain_world_destroy(world);
        assert_true(result == TERRAIN_OK || result == TERRAIN_ERROR_MEMORY);
        assert_int_equal(heap.live, 0);
    }
}

typedef struct meter {
    size_t now, peak;
    float share;
    int reports;
} meter;

static void *allocate_metered(size_t size, void *user)
{
    meter *used = user;
    max_align_t *memory = malloc(size + sizeof *memory);
    memcpy(memory, &size, sizeof size);
    used->now += size;
    used->peak = used->now > used->peak ? used->now : used->peak;
    return memory + 1;
}

static void release_metered(void *memory, void *user)
{
    size_t size;
    memcpy(&size, (max_align_t *)memory - 1, sizeof size);
    ((meter *)user)->now -= size;
    free((max_align_t *)memory - 1);
}

static void note_progress(const char *file, float share, void *user)
{
    meter *used = user;
    assert_string_equal(file, "country");
    assert_true(share > used->share);
    used->share = share;
    used->reports++;
}

/* Repeats every degree, so that one file serves as every tile. */
static int ridges(int column, int row)
{
    return 100 + abs(column - 600) + abs(row % 400 - 200);
}

TEST(a_hundred_srtm_tiles_take_under_128_mb)
{
    static unsigned char bytes[2 * 1201 * 1201];
    for (int i = 0; i < 2 * 1201 * 1201; i++)
        bytes[i] = (unsigned char)(ridges(i / 2 % 1201, i / 2 / 1201) >> (i % 2 ? 0 : 8));
    test_write_file("tile", bytes, sizeof bytes);
    mkdir("country", 0777);
    for (int i = 0; i < 100; i++) {
        char name[64];
        snprintf(name, sizeof name, "country/N%d%c%03d.hgt", 40 + i / 10, i % 10 < 3 ? 'W' : 'E',
                 abs(i % 10 - 3));
        assert_int_equal(link("tile", name), 0);
    }
    meter used = {0};
    terrain_world *world = test_load_with(
        (terrain_load_options){.path = "country",
                               .allocator = {allocate_metered, release_metered, &used},
                               .progress = {note_progress, &used}},
        "", NULL);
    assert_true(used.reports > 50 && used.share == 1);
    uint32_t seed = 1;
    for (int i = 0; i < 3000; i++) {
        const int column = (int)test_random(&seed, 0, 12001),
                  row = (int)test_random(&seed, 0, 12001);
        double x, z;
        assert_true(
            terrain_world_from_degrees(world, 50 - row / 1200.0, column / 1200.0 - 3, &x, &z));
        assert_near(terrain_world_height(world, x, z), ridges(column % 1200, row % 1200), 0.01);
    }
    double latitude, longitude;
    assert_true(terrain_world_to_degrees(world, 0, 0, &latitude, &longitude));
    assert_near(latitude, 45, 1e-9);
    assert_near(longitude, 2, 1e-9);
    print_message("at most %.1f MB\n", (double)used.peak / 1e6);
    assert_true(used.peak < 35000000);
    terrain_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_set_is_the_same_land_however_it_was_cut),
        cmocka_unit_test(threads_get_the_same_bits_while_tiles_come_and_go),
        cmocka_unit_test(a_packed_set_comes_through_a_reader_as_it_is_needed),
        cmocka_unit_test(preparing_a_page_reads_one_tile_at_a_time_and_sampling_it_none),
        cmocka_unit_test(a_tile_that_cannot_be_read_gives_nan_and_one_line),
        cmocka_unit_test(no_river_is_kept_that_was_routed_over_an_unreadable_tile),
        cmocka_unit_test(nothing_is_built_on_an_unreadable_tile),
        cmocka_unit_test(a_set_that_does_not_fit_together_is_refused_by_its_files_names),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(a_hundred_srtm_tiles_take_under_128_mb),
    };
    return cmocka_run_group_tests(tests, test_enter_scratch, test_leave_scratch);
}
