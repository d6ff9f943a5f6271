#include "support/testing.h"

#include <stdio.h>

void test_each_setting(const char *settings, void *config,
                       terrain_result (*set)(void *config, const char *key, const char *value,
                                             terrain_error *error))
{
    char key[64], value[1024];
    int length = 0;
    while (sscanf(settings, " %63[^=]=%1023[^;]%n", key, value, &length) == 2) {
        assert_ok(set(config, key, value, &error));
        settings += length + (settings[length] == ';');
    }
    assert_string_equal(settings + strspn(settings, " "), "");
}

static terrain_result set_world(void *config, const char *key, const char *value,
                                terrain_error *error)
{
    return terrain_world_config_set(config, key, value, error);
}

terrain_world_config test_config(const char *preset, const char *settings)
{
    terrain_world_config config;
    assert_ok(terrain_preset_get(preset, &config, &error));
    test_each_setting(settings, &config, set_world);
    return config;
}

terrain_world *test_world(const char *preset, const char *settings)
{
    const terrain_world_config config = test_config(preset, settings);
    terrain_world *world;
    assert_ok(terrain_world_create(&config, &world, &error));
    return world;
}

terrain_world *test_world_on(test_heap *heap, const char *preset, const char *settings)
{
    terrain_world_config config = test_config(preset, settings);
    config.allocator = test_allocator(heap);
    terrain_world *world;
    assert_ok(terrain_world_create(&config, &world, &error));
    return world;
}

terrain_edit test_disc(terrain_edit_kind kind, double x, double z, float radius, float height)
{
    terrain_edit edit = terrain_edit_defaults();
    edit.kind = kind;
    edit.x = x;
    edit.z = z;
    edit.radius = radius;
    edit.height = height;
    return edit;
}

double test_random(uint32_t *seed, double low, double high)
{
    *seed = *seed * 1664525u + 1013904223u;
    uint32_t mixed = (*seed ^ (*seed >> 16)) * 0x45d9f3bu;
    mixed ^= mixed >> 16;
    return low + (high - low) * (mixed / 4294967296.0);
}

static void *counted_allocate(size_t size, void *user)
{
    test_heap *heap = user;
    if (++heap->calls == heap->fail_at)
        return NULL;
    heap->live++;
    heap->bytes += size;
    return malloc(size);
}

static void counted_release(void *memory, void *user)
{
    test_heap *heap = user;
    heap->live--;
    free(memory);
}

terrain_allocator test_allocator(test_heap *heap)
{
    return (terrain_allocator){counted_allocate, counted_release, heap};
}
