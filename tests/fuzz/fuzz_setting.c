/* Each line of the input is the KEY=VALUE of one --set. */
#include "probe.h"

#include <terrain/settings.h>

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static terrain_world_config start;
    if (start.layer_count == 0)
        terrain_preset_get("hills", &start, NULL);
    terrain_world_config config = start;
    terrain_error error;
    char *text = calloc(size + 1, 1);
    memcpy(text, data, size);
    for (char *key = strtok(text, "\n"); key; key = strtok(NULL, "\n")) {
        char *equals = strchr(key, '='), value[1024];
        if (!equals)
            continue;
        *equals = '\0';
        if (terrain_world_config_set(&config, key, equals + 1, &error) == TERRAIN_OK &&
            terrain_world_config_get(&config, key, value, sizeof value, &error) != TERRAIN_OK)
            abort();
    }
    free(text);
    probe_confine(&config, NULL, NULL);
    terrain_world *world;
    if (terrain_world_create(&config, &world, &error) == TERRAIN_OK) {
        probe_round_trip(world);
        terrain_world_destroy(world);
    }
    return 0;
}
