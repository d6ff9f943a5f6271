/* Reads the input as each format in turn. */
#include "probe.h"

#include <stdlib.h>
#include <string.h>

/* A mutation would otherwise never get past a PNG's checksums. */
static void repair_checksums(uint8_t *bytes, size_t size)
{
    for (size_t offset = 8; offset + 12 <= size && memcmp(bytes, "\x89PNG", 4) == 0;) {
        size_t length = 0;
        for (size_t i = 0; i < 4; i++)
            length = length << 8 | bytes[offset + i];
        if (length > size - offset - 12)
            return;
        uint32_t sum = UINT32_MAX;
        for (size_t i = 0; i < length + 4; i++) {
            sum ^= bytes[offset + 4 + i];
            for (int bit = 0; bit < 8; bit++)
                sum = sum >> 1 ^ (sum & 1) * 0xedb88320u;
        }
        offset += length + 12;
        for (size_t i = 0; i < 4; i++)
            bytes[offset - 1 - i] = (uint8_t)(~sum >> 8 * i);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static terrain_world_config config;
    if (config.layer_count == 0)
        terrain_preset_get("hills", &config, NULL);
    uint8_t *bytes = memcpy(malloc(size + !size), data, size);
    repair_checksums(bytes, size);
    config.layers[0].source = TERRAIN_SOURCE_HEIGHTMAP;
    terrain_heightmap_layer *map = &config.layers[0].heightmap;
    *map = (terrain_heightmap_layer){.file = "N44W072.raw",
                                     .data = bytes,
                                     .data_size = size,
                                     .columns = size % 3 ? 0 : 3,
                                     .height_max = 100.0f,
                                     .edge = (terrain_edge)(size / 4 % 3),
                                     .fade_width = 1.0f};
    for (map->format = TERRAIN_HEIGHTMAP_PNG; map->format <= TERRAIN_HEIGHTMAP_HGT; map->format++) {
        terrain_world *world;
        if (terrain_world_create(&config, &world, NULL) == TERRAIN_OK)
            probe_heights(world);
        terrain_world_destroy(world);
    }
    free(bytes);
    return 0;
}
