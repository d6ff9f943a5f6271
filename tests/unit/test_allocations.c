/* Each allocation of each call that needs no GL fails in turn. */
#include "support/files.h"
#include "support/play.h"
#include "support/recipes.h"

#include <png.h>

#define PLATES "layer2.source=plates; plates.resolution=256; plates.smoothing=0; plates.steps=0;"

static test_heap heap;

typedef terrain_result world_call(terrain_world *world, terrain_error *error);

static terrain_world *open_world(const char *settings, int piled_edits)
{
    heap = (test_heap){0};
    terrain_world_config config = test_config("hills", settings);
    config.allocator = test_allocator(&heap);
    terrain_world *world;
    assert_ok(test_supply_maps(&config, NULL, &error));
    assert_ok(terrain_world_create(&config, &world, &error));
    const terrain_edit edit = {.x = 4, .z = 4, .radius = 2, .height = 1, .strength = 1};
    for (int i = 0; i < piled_edits; i++)
        assert_ok(terrain_world_add_edit(world, &edit, NULL, &error));
    return world;
}

/* After each failure the world must be as it was, and in the end the call must succeed. */
static void fail_each(terrain_world *world, world_call *call)
{
    const size_t live = heap.live;
    const uint64_t hash = terrain_world_hash(world), revision = terrain_world_revision(world);
    const double height = terrain_world_height(world, 4, 4);
    for (size_t turn = 1;; turn++) {
        heap.fail_at = heap.calls + turn;
        terrain_error error = {0};
        const terrain_result result = call(world, &error);
        if (heap.calls < heap.fail_at && result == TERRAIN_OK && turn > 1)
            break;
        if (result != TERRAIN_ERROR_MEMORY || error.code != result ||
            !strstr(error.message, "out of memory") || heap.calls < heap.fail_at)
            FAIL("failing allocation %zu gave %d \"%s\"", turn, result, error.message);
        assert_int_equal(heap.live, live);
        assert_int_equal(terrain_world_hash(world), hash);
        assert_int_equal(terrain_world_revision(world), revision);
        assert_near(terrain_world_height(world, 4, 4), height, 0);
    }
    heap.fail_at = 0;
}

static void close_world(terrain_world *world)
{
    terrain_world_destroy(world);
    assert_int_equal(heap.live, 0);
}

static terrain_world_config wanted;

static terrain_result create(terrain_world *world, terrain_error *error)
{
    wanted.allocator = test_allocator(&heap);
    const terrain_result result = terrain_world_create(&wanted, &world, error);
    assert_int_equal(world == NULL, result != TERRAIN_OK);
    terrain_world_destroy(world);
    return result;
}

static terrain_result configure(terrain_world *world, terrain_error *error)
{
    return terrain_world_configure(world, &wanted, error);
}

static float no_term(double x, double z, void *user)
{
    (void)x, (void)z, (void)user;
    return 0;
}

TEST(creating_and_configuring)
{
    static const char *const steps[] = {
        "world.spacing=1",
        "layer1.source=heightmap; layer2.source=heightmap",
        "layer1.source=heightmap; layer1.spacing=3; world.spacing=2",
        PLATES,
        (PLATES "plates.steps=1; layer1.source=plates"),
    };
    terrain_world *world = open_world("", 9);
    for (size_t i = 0; i < COUNT(steps); i++) {
        wanted = test_config("hills", steps[i]);
        wanted.height_hook = (terrain_height_hook){.glsl = steps[i], .function = no_term};
        assert_ok(test_supply_maps(&wanted, NULL, &error));
        fail_each(world, create);
        fail_each(world, configure);
    }
    close_world(world);
}

static const char *path;

static terrain_result load(terrain_world *world, terrain_error *error)
{
    const terrain_load_options options = {.path = path, .allocator = test_allocator(&heap)};
    const terrain_result result = terrain_world_load_with(&options, &world, error);
    assert_int_equal(world == NULL, result != TERRAIN_OK);
    terrain_world_destroy(world);
    return result;
}

static void write_png(const char *name, png_uint_32 format)
{
    static const uint16_t pixels[4 * 4 * 4] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    png_image image = {.version = PNG_IMAGE_VERSION, .width = 4, .height = 4, .format = format};
    assert_true(png_image_write_to_file(&image, name, 0, pixels, 0, NULL));
}

TEST(loading_each_kind_of_file)
{
    write_png("grey.png", PNG_FORMAT_GRAY);
    write_png("deep.png", PNG_FORMAT_LINEAR_RGB_ALPHA);
    test_write_file("N00E000.hgt", "\x80\0\0\1\0\2\0\3", 8); /* with a void */
    test_write_text("map.r16", "12345678");
    test_write_text("map.r32", "111B222B333B444B");
    test_write_text("map.pfm", "Pf\n2 2\n-1\n111B222B333B444B");
    test_write_file("wide.ini", "\xff\xfes\0e\0e\0d\0=\0\x39\0", 14);
    test_write_text("all.ini", "[layer1]\nfile=deep.png\n[layer2]\nfile=map.pfm\n[edit]\n[edit]\n");
    static const char *const paths[] = {"grey.png", "deep.png", "N00E000.hgt", "map.r16",
                                        "map.r32",  "map.pfm",  "wide.ini",    "all.ini"};
    terrain_world *world = open_world("", 0);
    for (size_t i = 0; i < COUNT(paths); i++) {
        path = paths[i];
        fail_each(world, load);
    }
    close_world(world);
}

static terrain_result save(terrain_world *world, terrain_error *error)
{
    const terrain_result result = terrain_world_save(world, "kept.ini", error);
    char *text = test_read_file("kept.ini", NULL);
    assert_int_equal(strcmp(text, "seed = 5") == 0, result != TERRAIN_OK);
    free(text);
    return result;
}

static terrain_result save_memory(terrain_world *world, terrain_error *error)
{
    char text[16384] = "";
    size_t length = 0;
    const terrain_result result =
        terrain_world_save_memory(world, text, sizeof text, &length, error);
    assert_int_equal(length, strlen(text));
    assert_int_equal(length == 0, result != TERRAIN_OK);
    return result;
}

TEST(saving)
{
    terrain_world *world = open_world("", 20);
    test_write_text("kept.ini", "seed = 5");
    fail_each(world, save);
    fail_each(world, save_memory);
    close_world(world);
}

static terrain_result add_edit(terrain_world *world, terrain_error *error)
{
    const terrain_edit edit = {.x = 6, .z = 4, .radius = 3, .height = 1, .strength = 1};
    return terrain_world_add_edit(world, &edit, NULL, error);
}

static terrain_result remove_edit(terrain_world *world, terrain_error *error)
{
    return terrain_world_remove_edit(world, 1, error);
}

static terrain_result set_grass_map(terrain_world *world, terrain_error *error)
{
    const terrain_grass_map map = {{0, 0, 8, 8}, 2, 2, (const float[]){0, 1, 1, 0}};
    return terrain_world_set_grass_map(world, &map, error);
}

/* With 8 edits the next one splits the tree and makes a tile, and with 256 a second stratum. */
TEST(editing)
{
    static const int piles[] = {1, 8, 9, 256, 300};
    for (size_t i = 0; i < COUNT(piles); i++) {
        terrain_world *world = open_world("", piles[i]);
        fail_each(world, add_edit);
        fail_each(world, remove_edit);
        assert_int_equal(terrain_world_edit_count(world), piles[i]);
        fail_each(world, set_grass_map);
        fail_each(world, set_grass_map);
        close_world(world);
    }
}

static terrain_result take_snapshot(terrain_world *world, terrain_error *error)
{
    const terrain_world *snapshot = world;
    const terrain_result result = terrain_snapshot_create(world, &snapshot, error);
    assert_int_equal(snapshot == NULL, result != TERRAIN_OK);
    terrain_snapshot_destroy(snapshot);
    return result;
}

static terrain_result use_a_cache(terrain_world *world, terrain_error *error)
{
    terrain_collider_cache_config config = terrain_collider_cache_defaults();
    config.capacity = 4;
    config.allocator = test_allocator(&heap);
    terrain_collider_cache *cache;
    terrain_result result = terrain_collider_cache_create(&config, &cache, error);
    const size_t calls = heap.calls;
    if (result == TERRAIN_OK)
        result =
            terrain_collider_cache_update(cache, world, &(terrain_body){.radius = 1}, 1, error);
    assert_int_equal(heap.calls, calls);
    terrain_collider_cache_destroy(cache);
    return result;
}

TEST(snapshots_and_caches)
{
    terrain_world *world = open_world("", 300);
    fail_each(world, take_snapshot);
    fail_each(world, use_a_cache);
    close_world(world);
}

static test_move move;

static terrain_result play(terrain_world *world, terrain_error *error)
{
    return test_play(world, move, move, 4, 4, 20, error);
}

static terrain_result pack_tiles(terrain_world *world, terrain_error *error)
{
    return terrain_world_save_tiles(world, 1, "packed.tiles", error);
}

static terrain_result save_over(terrain_world *world, terrain_error *error)
{
    return terrain_world_save(world, path, error);
}

TEST(a_world_that_uses_everything)
{
    static const float flat[4 * 4];
    test_write_file("flat.r32", flat, sizeof flat);
    terrain_world *world = open_world("", 0);
    wanted = test_busy_config("layer2.source=heightmap; layer2.file=flat.r32; layer2.combine=add;"
                              "layer2.smooth=true; layer2.sea_depth=3; layer2.edge=settle;");
    fail_each(world, create);
    test_write_file("map.png", wanted.maps[0].data, wanted.maps[0].data_size);
    for (uint32_t i = 0; i < wanted.map_count; i++)
        wanted.maps[i].data = NULL;
    fail_each(world, configure);
    fail_each(world, pack_tiles);
    for (move = 0; move < TEST_MOVES; move++) {
        /* Felling lists the objects, and the world keeps that list whatever comes of the edit. */
        assert_ok(terrain_world_objects(world, (terrain_region){-64, -64, 128, 128}, NULL, 0,
                                        &(size_t){0}, &error));
        fail_each(world, play);
    }
    path = "everything.ini";
    test_write_text(path, "; mine\nseed = 5\n[planted]\n");
    fail_each(world, save_over);
    fail_each(world, load);
    close_world(world);
}

TEST(questions_allocate_nothing)
{
    terrain_world *world = open_world(PLATES "layer1.source=heightmap", 9);
    const size_t calls = heap.calls;
    double heights[4];
    const terrain_samples samples = {.heights = heights};
    assert_ok(terrain_world_sample_points(world, (double[]){4, 4}, 1, &samples, &error));
    assert_ok(
        terrain_world_sample_grid(world, &(terrain_grid){0, 0, 0.5, 0.5, 2, 2}, &samples, &error));
    assert_true(terrain_world_underfoot(world, 4, 4, &(terrain_underfoot){0}));
    assert_ok(terrain_world_cast_ray(world, &(terrain_ray){{0, 300, 0}, {1, -1, 0}, 1e3},
                                     &(terrain_ray_hit){0}, &error));
    assert_ok(terrain_world_collider(world, &(terrain_collider_config){8, 2}, (terrain_chunk){0},
                                     (float[25]){0}, (uint8_t[16]){0}, &(terrain_collider){0},
                                     &error));
    const terrain_scatter_config trees = terrain_scatter_defaults();
    assert_ok(terrain_world_scatter(world, &trees, (terrain_region){0, 0, 99, 99},
                                    &(terrain_placement){0}, 1, &(size_t){0}, &error));
    assert_ok(terrain_world_plate_map(world, &(terrain_plate_map){0}, &error));
    assert_int_equal(heap.calls, calls);
    close_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(creating_and_configuring),
        cmocka_unit_test(loading_each_kind_of_file),
        cmocka_unit_test(saving),
        cmocka_unit_test(editing),
        cmocka_unit_test(snapshots_and_caches),
        cmocka_unit_test(a_world_that_uses_everything),
        cmocka_unit_test(questions_allocate_nothing),
    };
    return cmocka_run_group_tests(tests, test_enter_scratch, test_leave_scratch);
}
