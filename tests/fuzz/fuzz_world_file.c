#include "probe.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    terrain_load_options options = terrain_load_defaults();
    options.path = "worlds/fuzz.ini";
    options.data = data;
    options.data_size = size;
    options.adjust = probe_confine;
    terrain_world *world;
    terrain_error error;
    if (data && terrain_world_load_with(&options, &world, &error) == TERRAIN_OK) {
        probe_round_trip(world);
        terrain_world_destroy(world);
    }
    return 0;
}
