/* Each line of the input is the KEY=VALUE of one --set. As there, the first bad one ends it. */
#include "probe.h"

#include <terrain/settings.h>

#include <stdlib.h>
#include <string.h>

/* What was set must read back as text that sets the same bits. */
static bool apply(terrain_world_config *config, char *line)
{
    char *equals = strchr(line, '='), value[1024];
    if (!equals)
        return false;
    *equals = '\0';
    /* Finding the nearest key, for a message, is slow: a share of the inputs is enough. */
    terrain_error error, *report = strlen(line) % 8 == 0 ? &error : NULL;
    if (terrain_world_config_set(config, line, equals + 1, report) != TERRAIN_OK)
        return false;
    terrain_world_config again;
    memcpy(&again, config, sizeof again);
    if (terrain_world_config_get(config, line, value, sizeof value, &error) != TERRAIN_OK ||
        terrain_world_config_set(&again, line, value, &error) != TERRAIN_OK ||
        memcmp((char *)&again, (char *)config, sizeof again) != 0)
        abort();
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static terrain_world_config start;
    if (start.layer_count == 0)
        terrain_preset_get("hills", &start, NULL);
    terrain_world_config config = start;
    char *text = calloc(size + 1, 1);
    memcpy(text, data, size);
    bool valid = true;
    for (char *line = strtok(text, "\n"); line && valid; line = strtok(NULL, "\n"))
        valid = apply(&config, line);
    free(text);
    probe_confine(&config, NULL, NULL);
    terrain_world *world;
    terrain_error error;
    if (valid && terrain_world_create(&config, &world, &error) == TERRAIN_OK) {
        probe_heights(world);
        terrain_world_destroy(world);
    }
    return 0;
}
