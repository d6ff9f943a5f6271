/* Null pointers, NaN, infinity, zero sizes and limits, for every call that needs no GL. */
#include "support/files.h"

#include <stdio.h>

#include "world/edits/edits.h"
#include "world/world.h"

#define assert_refused(call, words) assert_fails(call, TERRAIN_ERROR_ARGUMENT, words)
#define assert_limit(call, words) assert_fails(call, TERRAIN_ERROR_LIMIT, words)

static const double wild[] = {NAN, INFINITY, -INFINITY, 1e300, -1e300};
enum {
    NOT_FINITE = 3 /* of those */
};

static terrain_world *world;

static int open_world(void **state)
{
    world = test_world("hills", "");
    return test_enter_scratch(state);
}

static int close_world(void **state)
{
    terrain_world_destroy(world);
    return test_leave_scratch(state);
}

TEST(null_in_making_and_saving_worlds)
{
    terrain_world_config config = test_config("hills", "");
    terrain_world *made;
    const terrain_world *snapshot;
    char text[64];
    size_t length;
    assert_refused(terrain_preset_get(NULL, &config, &error), "name");
    assert_refused(terrain_preset_get("hills", NULL, &error), "config");
    assert_refused(terrain_world_create(NULL, &made, &error), "config");
    assert_refused(terrain_world_create(&config, NULL, &error), "world");
    assert_refused(terrain_world_configure(NULL, &config, &error), "world");
    assert_refused(terrain_world_configure(world, NULL, &error), "config");
    assert_refused(terrain_snapshot_create(NULL, &snapshot, &error), "world");
    assert_refused(terrain_snapshot_create(world, NULL, &error), "snapshot");
    assert_refused(terrain_world_config_set(NULL, "world.seed", "1", &error), "config");
    assert_refused(terrain_world_config_set(&config, NULL, "1", &error), "key");
    assert_refused(terrain_world_config_set(&config, "world.seed", NULL, &error), "value");
    assert_refused(terrain_world_config_get(NULL, "world.seed", text, 64, &error), "config");
    assert_refused(terrain_world_config_get(&config, NULL, text, 64, &error), "key");
    assert_refused(terrain_world_config_get(&config, "world.seed", NULL, 64, &error), "value");
    assert_refused(terrain_world_load(NULL, &made, &error), "path");
    assert_refused(terrain_world_load("a.ini", NULL, &error), "world");
    assert_refused(terrain_world_load_memory(NULL, 9, &made, &error), "data");
    assert_refused(terrain_world_load_memory("seed=1", 6, NULL, &error), "world");
    assert_refused(terrain_world_load_with(NULL, &made, &error), "options");
    assert_refused(terrain_world_config_load(NULL, &config, &error), "path");
    assert_refused(terrain_world_config_load("a.ini", NULL, &error), "config");
    assert_refused(terrain_world_save(NULL, "a.ini", &error), "world");
    assert_refused(terrain_world_save(world, NULL, &error), "path");
    assert_refused(terrain_world_save_memory(NULL, text, 64, &length, &error), "world");
    assert_refused(terrain_world_save_memory(world, text, 64, NULL, &error), "length");
    config.allocator.allocate = test_allocator(NULL).allocate;
    assert_refused(terrain_world_create(&config, &made, &error), "release");
    terrain_world_destroy(NULL);
    terrain_snapshot_destroy(NULL);
}

TEST(null_in_questions)
{
    float vector[3];
    terrain_change change;
    const terrain_samples samples = {0};
    const terrain_grid grid = {0};
    const terrain_ray ray = {.direction = {1}};
    const terrain_scatter_config trees = terrain_scatter_defaults();
    const terrain_region region = {0};
    size_t count;
    assert_null(terrain_world_get_config(NULL));
    assert_int_equal(terrain_world_hash(NULL) | terrain_world_revision(NULL), 0);
    assert_int_equal(terrain_world_changes(NULL, 0, &change, 1), 0);
    assert_int_equal(terrain_world_changes(world, 0, NULL, 1), 0);
    assert_true(isnan(terrain_world_height(NULL, 0, 0)));
    assert_false(terrain_world_normal(NULL, 0, 0, vector));
    assert_false(terrain_world_normal(world, 0, 0, NULL));
    assert_false(terrain_world_biome(NULL, 0, 0, &(terrain_biome_sample){0}));
    assert_false(terrain_world_biome(world, 0, 0, NULL));
    assert_false(terrain_world_underfoot(NULL, 0, 0, &(terrain_underfoot){0}));
    assert_false(terrain_world_underfoot(world, 0, 0, NULL));
    assert_false(terrain_world_wind(NULL, 0, 0, 0, vector));
    assert_false(terrain_world_wind(world, 0, 0, 0, NULL));
    assert_false(terrain_world_heightmap(NULL, 0, &(terrain_heightmap_info){0}));
    assert_false(terrain_world_heightmap(world, 0, NULL));
    assert_false(terrain_world_heightmap(world, UINT32_MAX, &(terrain_heightmap_info){0}));
    assert_refused(terrain_world_plate_map(NULL, &(terrain_plate_map){0}, &error), "world");
    assert_refused(terrain_world_plate_map(world, NULL, &error), "map");
    assert_refused(terrain_world_sample_points(NULL, wild, 1, &samples, &error), "world");
    assert_refused(terrain_world_sample_points(world, NULL, 1, &samples, &error), "points");
    assert_refused(terrain_world_sample_points(world, wild, 1, NULL, &error), "samples");
    assert_refused(terrain_world_sample_grid(NULL, &grid, &samples, &error), "world");
    assert_refused(terrain_world_sample_grid(world, NULL, &samples, &error), "grid");
    assert_refused(terrain_world_sample_grid(world, &grid, NULL, &error), "samples");
    assert_refused(terrain_world_cast_ray(NULL, &ray, &(terrain_ray_hit){0}, &error), "world");
    assert_refused(terrain_world_cast_ray(world, NULL, &(terrain_ray_hit){0}, &error), "ray");
    assert_refused(terrain_world_cast_ray(world, &ray, NULL, &error), "hit");
    assert_refused(terrain_world_scatter(NULL, &trees, region, NULL, 0, &count, &error), "world");
    assert_refused(terrain_world_scatter(world, NULL, region, NULL, 0, &count, &error), "config");
    assert_refused(terrain_world_scatter(world, &trees, region, NULL, 1, &count, &error),
                   "placements");
    assert_refused(terrain_world_scatter(world, &trees, region, NULL, 0, NULL, &error), "count");
}

TEST(null_in_edits_and_colliders)
{
    terrain_edit edit = terrain_edit_defaults();
    assert_refused(terrain_world_add_edit(NULL, &edit, NULL, &error), "world");
    assert_refused(terrain_world_add_edit(world, NULL, NULL, &error), "edit");
    assert_refused(terrain_world_remove_edit(NULL, 1, &error), "world");
    assert_refused(terrain_world_set_grass_map(NULL, NULL, &error), "world");
    assert_refused(terrain_world_set_grass_map(world, &(terrain_grass_map){0}, &error),
                   "densities");
    assert_int_equal(terrain_world_edit_count(NULL), 0);
    assert_int_equal(terrain_world_edits(NULL, 0, &edit, 1), 0);
    assert_int_equal(terrain_world_edits(world, 0, NULL, 1), 0);

    const terrain_collider_config small = {.cells = 8, .stride = 4};
    terrain_chunk at = {0};
    terrain_collider patch = {0};
    float heights[9];
    assert_false(terrain_world_chunk(NULL, &small, 0, 0, &at));
    assert_false(terrain_world_chunk(world, NULL, 0, 0, &at));
    assert_false(terrain_world_chunk(world, &small, 0, 0, NULL));
    assert_refused(terrain_world_collider(NULL, &small, at, heights, NULL, &patch, &error),
                   "world");
    assert_refused(terrain_world_collider(world, NULL, at, heights, NULL, &patch, &error),
                   "config");
    assert_refused(terrain_world_collider(world, &small, at, NULL, NULL, &patch, &error),
                   "heights");
    assert_refused(terrain_world_collider(world, &small, at, heights, NULL, NULL, &error),
                   "collider");
    assert_int_equal(terrain_collider_mesh(NULL, NULL, NULL), 0);
    assert_int_equal(terrain_collider_mesh(&patch, NULL, NULL), 0);

    const terrain_collider_cache_config config = {.collider = small, .capacity = 1};
    terrain_collider_cache *cache;
    size_t count = 1;
    assert_refused(terrain_collider_cache_create(NULL, &cache, &error), "config");
    assert_refused(terrain_collider_cache_create(&config, NULL, &error), "cache");
    assert_ok(terrain_collider_cache_create(&config, &cache, &error));
    assert_refused(terrain_collider_cache_update(NULL, world, NULL, 0, &error), "cache");
    assert_refused(terrain_collider_cache_update(cache, NULL, NULL, 0, &error), "world");
    assert_refused(terrain_collider_cache_update(cache, world, NULL, 1, &error), "bodies");
    assert_non_null(terrain_collider_cache_events(cache, NULL));
    assert_null(terrain_collider_cache_events(NULL, &count));
    assert_int_equal(count, 0);
    terrain_collider_cache_destroy(cache);
    terrain_collider_cache_destroy(NULL);
}

static void check_no_answer(double x, double z)
{
    const terrain_collider_config colliders = terrain_collider_defaults();
    float normal[3] = {0};
    terrain_biome_sample biome = {0};
    assert_true(isnan(terrain_world_height(world, x, z)));
    assert_false(terrain_world_normal(world, x, z, normal));
    assert_false(terrain_world_biome(world, x, z, &biome));
    assert_false(terrain_world_underfoot(world, x, z, &(terrain_underfoot){0}));
    assert_false(terrain_world_wind(world, x, z, 0, normal));
    assert_false(terrain_world_chunk(world, &colliders, x, z, &(terrain_chunk){0}));

    double height = 0, heights[2][4] = {{0}};
    assert_ok(terrain_world_sample_points(world, (double[]){x, z}, 1,
                                          &(terrain_samples){&height, normal, &biome}, &error));
    assert_true(isnan(height) && isnan(normal[1]) && biome.id == TERRAIN_NO_BIOME);
    const terrain_grid grids[] = {{x, z, 0.5, 0.5, 2, 2}, {0, 0, x, z, 2, 2}};
    for (size_t i = 0; i < COUNT(grids); i++) {
        assert_ok(terrain_world_sample_grid(world, &grids[i],
                                            &(terrain_samples){.heights = heights[i]}, &error));
        assert_true(isnan(heights[i][3]));
    }
}

TEST(a_wild_place_has_no_answer)
{
    for (size_t i = 0; i < COUNT(wild); i++) {
        check_no_answer(wild[i], 0);
        check_no_answer(0, wild[i]);
        assert_false(terrain_world_wind(world, 0, 0, wild[i], (float[3]){0}));
    }
    const double edge = TERRAIN_WORLD_HALF_CELLS * 0.5;
    check_no_answer(edge + 1, 0);
    assert_between(terrain_world_height(world, edge, -edge), -10, 10);
}

/* Makes a setting's last number wild. Returns false for a setting that holds none. */
static bool spoil(const terrain_setting *setting, void *instance, double value)
{
    char *end = (char *)instance + setting->offset + setting->size;
    if (setting->type == TERRAIN_SETTING_TEXT || setting->type == TERRAIN_SETTING_BOOL ||
        setting->maximum == UINT32_MAX)
        return false;
    if (setting->type == TERRAIN_SETTING_DOUBLE)
        memcpy(end - sizeof value, &value, sizeof value);
    else /* as an integer, that is too much for anything */
        memcpy(end - sizeof(float), &(float){(float)value}, sizeof(float));
    return true;
}

/* Only the instances of a section that are in use are checked. Naming one adds it. */
static void use_first(terrain_world_config *config, const terrain_section *section)
{
    char key[64];
    snprintf(key, sizeof key, "%s1.%s", section->name, section->settings[0].name);
    assert_ok(terrain_world_config_set(config, key, section->settings[0].default_value, &error));
}

TEST(a_wild_setting_or_edit_is_named)
{
    const terrain_world_config good = test_config("hills", "plates.placed_count=2");
    for (size_t i = 0; i < NOT_FINITE; i++) {
        const terrain_section *section;
        for (uint32_t index = 0; (section = terrain_world_section(index)); index++) {
            for (size_t row = 0; row < section->setting_count; row++) {
                terrain_world_config config = good;
                if (section->stride && *(uint32_t *)((char *)&config + section->count_offset) == 0)
                    use_first(&config, section);
                if (spoil(&section->settings[row], (char *)&config + section->offset, wild[i]))
                    assert_refused(terrain_world_configure(world, &config, &error),
                                   section->settings[row].name);
            }
        }
        for (size_t row = 0; row < trn_edit_section.setting_count; row++) {
            terrain_edit edit = terrain_edit_defaults();
            if (spoil(&trn_edit_section.settings[row], &edit, wild[i]))
                assert_refused(terrain_world_add_edit(world, &edit, NULL, &error),
                               trn_edit_section.settings[row].name);
        }
        terrain_world_config config = good;
        config.height_hook.maximum = (float)wild[i];
        assert_refused(terrain_world_configure(world, &config, &error), "height_hook");
    }
    assert_int_equal(terrain_world_revision(world), 1);
}

/* Either code will do, as infinity is beyond a limit too. */
#define assert_named(call, words)                                                                  \
    do {                                                                                           \
        terrain_error error = {0};                                                                 \
        if ((call) == TERRAIN_OK || !strstr(error.message, words))                                 \
            FAIL("%s gave \"%s\", without \"%s\"", #call, error.message, words);                   \
    } while (0)

/* Seven numbers of 1, but for one of them. */
static void check_numbers(terrain_collider_cache *cache, size_t place, double value)
{
    double n[7] = {1, 1, 1, 1, 1, 1, 1};
    n[place] = value;
    const terrain_ray ray = {{n[0], n[1], n[2]}, {n[3], n[4], n[5]}, n[6]};
    assert_named(terrain_world_cast_ray(world, &ray, &(terrain_ray_hit){0}, &error), "ray: ");

    const terrain_region region = {n[0], n[1], n[2], n[3]};
    terrain_scatter_config trees = terrain_scatter_defaults();
    trees.spacing = (float)n[4];
    trees.density = (float)n[5];
    trees.slope_max = (float)n[6];
    assert_named(terrain_world_scatter(world, &trees, region, NULL, 0, &(size_t){0}, &error),
                 "scatter: ");

    const terrain_grass_map map = {region, 2, 2,
                                   (float[]){(float)n[4], (float)n[5], 1, (float)n[6]}};
    assert_named(terrain_world_set_grass_map(world, &map, &error), "grass map: ");

    const terrain_body bodies[] = {{n[0], n[1], n[2]}, {n[3], n[4], n[5] * n[6]}};
    assert_refused(terrain_collider_cache_update(cache, world, bodies, 2, &error),
                   "must be finite");
}

TEST(a_wild_number_in_a_request_is_refused)
{
    const terrain_collider_cache_config config = terrain_collider_cache_defaults();
    terrain_collider_cache *cache;
    assert_ok(terrain_collider_cache_create(&config, &cache, &error));
    for (size_t i = 0; i < NOT_FINITE * 7; i++)
        check_numbers(cache, i / NOT_FINITE, wild[i % NOT_FINITE]);
    assert_ok(terrain_collider_cache_update(cache, world, &(terrain_body){1e300, 0, 1}, 1, &error));
    assert_limit(
        terrain_collider_cache_update(cache, world, &(terrain_body){0, 0, 1e300}, 1, &error),
        "capacity");
    terrain_collider_cache_destroy(cache);

    for (size_t i = 0; i < 3; i++) {
        terrain_scatter_config trees = terrain_scatter_defaults();
        *(float *[]){&trees.slope_min, &trees.height_min, &trees.scale_max}[i] = NAN;
        assert_refused(terrain_world_scatter(world, &trees, (terrain_region){0}, NULL, 0,
                                             &(size_t){0}, &error),
                       "_min");
    }
}

TEST(zero_sizes_do_nothing_or_are_refused)
{
    terrain_world *made;
    terrain_world_config config = test_config("hills", "layer1.source=heightmap");
    char text[1];
    size_t count = 1;
    assert_refused(terrain_world_create(&(terrain_world_config){0}, &made, &error), "spacing");
    assert_refused(terrain_world_create(&config, &made, &error), "needs a file");
    config.layers[0].heightmap.data = text;
    assert_fails(terrain_world_create(&config, &made, &error), TERRAIN_ERROR_FORMAT, "empty");
    assert_fails(terrain_world_load_memory("", 0, &made, &error), TERRAIN_ERROR_FORMAT, "empty");
    assert_fails(terrain_world_load("", &made, &error), TERRAIN_ERROR_FILE, "cannot open");
    assert_fails(terrain_world_save(world, "", &error), TERRAIN_ERROR_FILE, "cannot write");
    assert_limit(terrain_world_save_memory(world, text, 0, &count, &error), "needs");
    assert_refused(terrain_preset_get("", &config, &error), "presets");
    assert_refused(terrain_world_config_set(&config, "", "", &error), "unknown setting");
    assert_refused(terrain_world_config_get(&config, "world.seed", text, 0, &error), "needs");
    assert_refused(terrain_world_remove_edit(world, 0, &error), "ID 0");
    assert_int_equal(terrain_world_changes(world, 0, &(terrain_change){0}, 0), 0);

    double height = 7;
    const terrain_grid grids[] = {{.columns = UINT32_MAX}, {.rows = UINT32_MAX}};
    for (size_t i = 0; i < COUNT(grids); i++)
        assert_ok(terrain_world_sample_grid(world, &grids[i],
                                            &(terrain_samples){.heights = &height}, &error));
    assert_near(height, 7, 0);
    assert_ok(terrain_world_sample_grid(world,
                                        &(terrain_grid){.columns = UINT32_MAX, .rows = UINT32_MAX},
                                        &(terrain_samples){0}, &error));

    const terrain_scatter_config trees = terrain_scatter_defaults();
    assert_ok(terrain_world_scatter(world, &trees, (terrain_region){0}, NULL, 0, &count, &error));
    assert_int_equal(count, 0);
    terrain_collider_cache *cache;
    assert_refused(
        terrain_collider_cache_create(&(terrain_collider_cache_config){0}, &cache, &error),
        "cells");
    assert_limit(terrain_collider_cache_create(&(terrain_collider_cache_config){.collider = {8, 1}},
                                               &cache, &error),
                 "capacity");
    const float densities[4] = {0};
    assert_refused(
        terrain_world_set_grass_map(world, &(terrain_grass_map){{0}, 2, 2, densities}, &error),
        "region");
    assert_limit(terrain_world_set_grass_map(
                     world, &(terrain_grass_map){{0, 0, 1, 1}, 0, 2, densities}, &error),
                 "0 x 2");
}

TEST(an_edit_of_no_size_moves_one_vertex)
{
    for (terrain_edit_shape shape = TERRAIN_SHAPE_DISC; shape <= TERRAIN_SHAPE_LINE; shape++) {
        terrain_world *flat = test_world("hills", "world.layer_count=0");
        const terrain_edit edit = {
            .kind = TERRAIN_EDIT_FLATTEN, .shape = shape, .height = 3, .strength = 1};
        assert_ok(terrain_world_add_edit(flat, &edit, NULL, &error));
        assert_near(terrain_world_height(flat, 0, 0), 3, 0);
        assert_near(terrain_world_height(flat, 0.5, 0), 0, 0);
        terrain_world_destroy(flat);
    }
}

TEST(a_text_setting_may_be_set_from_itself)
{
    terrain_world_config config = test_config("hills", "layer1.file=maps/a long name.png");
    const char *file = config.layers[0].heightmap.file;
    assert_ok(terrain_world_config_set(&config, "layer1.file", file + 5, &error));
    assert_string_equal(file, "a long name.png");
}

/* Each is refused before any of the work or memory that it asks for. */
TEST(one_past_a_limit_is_refused)
{
    test_heap heap = {0};
    terrain_world_config config = test_config("hills", "");
    config.allocator = test_allocator(&heap);
    terrain_world *small;
    assert_ok(terrain_world_create(&config, &small, &error));
    const size_t calls = heap.calls;

    config.layer_count = TERRAIN_MAX_HEIGHT_LAYERS + 1;
    assert_refused(terrain_world_configure(small, &config, &error), "0 to 12");
    const terrain_grass_map map = {{0, 0, 1, 1}, 8193, 2, (const float[1]){0}};
    assert_limit(terrain_world_set_grass_map(small, &map, &error), "8192");
    const terrain_ray ray = {.direction = {1}, .length = TERRAIN_MAX_RAY_LENGTH + 1};
    assert_limit(terrain_world_cast_ray(small, &ray, &(terrain_ray_hit){0}, &error), "1000000");
    const terrain_scatter_config trees = terrain_scatter_defaults();
    assert_limit(terrain_world_scatter(small, &trees, (terrain_region){0, 0, 40960, 40961}, NULL, 0,
                                       &(size_t){0}, &error),
                 "16777216");
    terrain_collider_cache_config colliders = {
        {TERRAIN_MAX_CHUNK_CELLS + 8, 1}, 1, config.allocator};
    terrain_collider_cache *cache;
    assert_refused(terrain_collider_cache_create(&colliders, &cache, &error), "512");
    colliders.collider.cells = 8;
    colliders.capacity = TERRAIN_MAX_CACHED_COLLIDERS + 1;
    assert_limit(terrain_collider_cache_create(&colliders, &cache, &error), "65536");

    const terrain_edit edit = terrain_edit_defaults();
    small->edits.load = TERRAIN_MAX_EDITS; /* making them would take too long */
    assert_limit(terrain_world_add_edit(small, &edit, NULL, &error), "1000000 edits");
    assert_int_equal(heap.calls, calls);
    small->edits.load--;
    assert_ok(terrain_world_add_edit(small, &edit, NULL, &error));
    terrain_world_destroy(small);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(null_in_making_and_saving_worlds),
        cmocka_unit_test(null_in_questions),
        cmocka_unit_test(null_in_edits_and_colliders),
        cmocka_unit_test(a_wild_place_has_no_answer),
        cmocka_unit_test(a_wild_setting_or_edit_is_named),
        cmocka_unit_test(a_wild_number_in_a_request_is_refused),
        cmocka_unit_test(zero_sizes_do_nothing_or_are_refused),
        cmocka_unit_test(an_edit_of_no_size_moves_one_vertex),
        cmocka_unit_test(a_text_setting_may_be_set_from_itself),
        cmocka_unit_test(one_past_a_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, open_world, close_world);
}
