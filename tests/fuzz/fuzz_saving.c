/* Saves a world over the input, as over a file that someone wrote: it must then load as that world.
 */
#define _POSIX_C_SOURCE 200809L
#include "probe.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static terrain_world *make_world(const char *text)
{
    terrain_world *world;
    if (terrain_world_load_memory(text, strlen(text), &world, NULL) != TERRAIN_OK)
        abort();
    return world;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static terrain_world *worlds[2];
    if (!worlds[0]) {
        worlds[0] = make_world("preset = hills\n[biome1]\nname = 'a ;b'\n[edit]\nid = 4\nx = 2\n");
        worlds[1] =
            make_world("seed = 3\n[layer1]\n[lake1]\n[path]\npoint = 0 0\npoint = 5 0\n[edit]\n");
    }
    const terrain_world *world = worlds[size % 2];
    char path[64];
    snprintf(path, sizeof path, "fuzz-%ld.ini", (long)getpid());
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file) != 0)
        abort();
    terrain_world *loaded;
    terrain_error error = {0};
    if (terrain_world_save(world, path, &error) != TERRAIN_OK ||
        terrain_world_load(path, &loaded, &error) != TERRAIN_OK ||
        terrain_world_hash(loaded) != terrain_world_hash(world)) {
        fprintf(stderr, "%s gives another world. %s\n", path, error.message);
        abort();
    }
    terrain_world_destroy(loaded);
    remove(path);
    return 0;
}
