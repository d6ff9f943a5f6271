/* Usage: PROGRAM SCRATCH_FILE, run in the folder of this file. */
#include "promise.h"

terrain_error error;
const char *scratch_file;

_Noreturn void broken(const char *file, int line, const char *promise)
{
    fprintf(stderr, "%s:%d: broken: %s\nThe latest error: %s\n", file, line, promise,
            error.message);
    exit(1);
}

terrain_world_config plain_config(void)
{
    terrain_world_config config = terrain_world_defaults();
    config.spacing = 0.5f;
    config.layer_count = config.biome_count = config.grass_count = 1;
    config.layers[0] = terrain_height_layer_defaults();
    config.layers[0].amplitude = 0;
    config.layers[0].offset = PLAIN_HEIGHT;
    config.biomes[0] = terrain_biome_defaults();
    config.grass[0] = terrain_grass_kind_defaults();
    config.water.enabled = false;
    return config;
}

terrain_world *plain_world(void)
{
    const terrain_world_config config = plain_config();
    terrain_world *world;
    OK(terrain_world_create(&config, &world, &error));
    return world;
}

static void *allocate(size_t size, void *live)
{
    ++*(int *)live;
    return malloc(size);
}

static void release(void *memory, void *live)
{
    *(int *)live -= memory != NULL;
    free(memory);
}

terrain_allocator counting_allocator(int *live)
{
    return (terrain_allocator){.allocate = allocate, .release = release, .user = live};
}

static void count_line(const char *message, void *lines)
{
    *(int *)lines += message[0] != '\0';
}

terrain_logger counting_logger(int *lines)
{
    return (terrain_logger){.write = count_line, .user = lines};
}

int main(int argc, char **argv)
{
    CHECK(argc == 2);
    scratch_file = argv[1];
    promise_constants();
    promise_settings();
    promise_worlds();
    promise_files();
    promise_physics();
    promise_drawing();
    promise_shaders();
    return 0;
}
