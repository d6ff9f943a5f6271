#define _XOPEN_SOURCE 700

#include "support/files.h"

#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

int test_enter_scratch(void **state)
{
    static char folder[4096];
    const char *parent = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/terrain-test-XXXXXX", parent ? parent : "/tmp");
    *state = folder;
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)place;
    return type == FTW_DP ? rmdir(path) : remove(path); /* on Windows, remove takes no folder */
}

int test_leave_scratch(void **state)
{
    return nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void test_write_file(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        FAIL("cannot write %s", path);
}

void test_write_text(const char *path, const char *text)
{
    test_write_file(path, text, strlen(text));
}

char *test_read_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    if (!file || fseek(file, 0, SEEK_END) != 0)
        FAIL("cannot read %s", path);
    const size_t length = (size_t)ftell(file);
    char *bytes = calloc(length + 1, 1);
    rewind(file);
    assert_int_equal(fread(bytes, 1, length, file), length);
    fclose(file);
    if (size)
        *size = length;
    return bytes;
}

static terrain_result set_one(void *config, const char *key, const char *value,
                              terrain_error *error)
{
    return terrain_world_config_set(config, key, value, error);
}

static terrain_result set_all(terrain_world_config *config, void *settings, terrain_error *error)
{
    (void)error;
    test_each_setting(settings, config, set_one);
    return TERRAIN_OK;
}

terrain_result test_try_load(const char *path, const char *settings, terrain_world **world,
                             terrain_error *error)
{
    terrain_load_options options = terrain_load_defaults();
    options.path = path;
    options.adjust = set_all;
    options.user = (void *)settings;
    return terrain_world_load_with(&options, world, error);
}

terrain_world *test_load(const char *path, const char *settings)
{
    terrain_world *world;
    assert_ok(test_try_load(path, settings, &world, &error));
    return world;
}

static void gather_line(const char *message, void *user)
{
    test_log *log = user;
    const size_t length = strlen(log->text);
    snprintf(log->text + length, sizeof log->text - length, "%s\n", message);
    log->lines++;
}

terrain_logger test_logger(test_log *log)
{
    *log = (test_log){0};
    return (terrain_logger){gather_line, log};
}

terrain_world *test_load_with(terrain_load_options options, const char *settings, test_log *log)
{
    options.adjust = set_all;
    options.user = (void *)settings;
    if (log)
        options.logger = test_logger(log);
    terrain_world *world;
    assert_ok(terrain_world_load_with(&options, &world, &error));
    return world;
}

double test_sample(const terrain_world *world, int column, int row)
{
    terrain_heightmap_info map;
    assert_true(terrain_world_heightmap(world, 0, &map));
    return terrain_world_height(world, map.x + column * map.spacing_x, map.z + row * map.spacing_z);
}

void test_assert_same_world(const terrain_world *a, const terrain_world *b)
{
    assert_int_equal(terrain_world_hash(a), terrain_world_hash(b));
    uint32_t seed = 1;
    for (int i = 0; i < 200; i++) {
        const double reach = i % 2 ? 100 : 20000;
        const double x = test_random(&seed, -reach, reach), z = test_random(&seed, -reach, reach);
        assert_near(terrain_world_height(a, x, z), terrain_world_height(b, x, z), 0);
    }
}
