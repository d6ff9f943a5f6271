/* For test_import.py, what terrain-bake cannot show of a heightmap.
 *
 *     inspect_heightmap FILE    prints the latitude and longitude of its first and last sample
 *
 * On the way it has each allocation fail in turn, and cuts the file short at many lengths. */
#include "support/files.h"

#include <terrain/import.h>

#include <stdio.h>

static void fail_each_allocation(terrain_load_options options)
{
    terrain_result result = TERRAIN_ERROR_MEMORY;
    for (size_t fail_at = 1; result != TERRAIN_OK; fail_at++) {
        test_heap heap = {.fail_at = fail_at};
        options.allocator = test_allocator(&heap);
        terrain_world *world;
        result = terrain_world_load_with(&options, &world, NULL);
        terrain_world_destroy(world);
        assert_true(result == TERRAIN_OK || result == TERRAIN_ERROR_MEMORY);
        assert_int_equal(heap.live, 0);
    }
}

/* A cut is refused, unless it took only what does not count. */
static void cut_short(terrain_load_options options, const terrain_world *whole)
{
    size_t size;
    char *bytes = test_read_file(options.path, &size);
    options.data = bytes;
    for (options.data_size = 1; options.data_size < size; options.data_size += size / 97 + 1) {
        terrain_world *world;
        if (terrain_world_load_with(&options, &world, NULL) == TERRAIN_OK &&
            terrain_world_hash(world) != terrain_world_hash(whole))
            FAIL("%s is misread when it is cut to %zu bytes", options.path, options.data_size);
        terrain_world_destroy(world);
    }
    free(bytes);
}

static void print_corner(const terrain_world *world, double x, double z)
{
    double latitude, longitude, back[2];
    if (!terrain_world_to_degrees(world, x, z, &latitude, &longitude))
        return;
    assert_true(terrain_world_from_degrees(world, latitude, longitude, &back[0], &back[1]));
    assert_near(hypot(back[0] - x, back[1] - z), 0, 0.01);
    printf("%.10f %.10f\n", latitude, longitude);
}

int main(int argc, char **argv)
{
    assert_int_equal(argc, 2);
    const terrain_load_options options = {.path = argv[1], .importer = terrain_import_formats()};
    terrain_world *world = test_load_with(options, "", NULL);
    terrain_heightmap_info map;
    assert_true(terrain_world_heightmap(world, 0, &map));
    print_corner(world, map.x, map.z);
    print_corner(world, -map.x, -map.z);
    fail_each_allocation(options);
    if (map.format != TERRAIN_HEIGHTMAP_TILES && map.format != TERRAIN_HEIGHTMAP_ASC)
        cut_short(options, world);
    terrain_world_destroy(world);
    return 0;
}
