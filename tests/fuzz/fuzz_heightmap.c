/* Reads the input as each format in turn, and last as whatever it seems to be. */
#include "probe.h"

#include <terrain/import.h>

#include "io/tiles/layout.h"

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

/* Nor past the hash of a .tiles file, which is taken to have one tile. */
static void repair_index(uint8_t *bytes, size_t size)
{
    const size_t length = TRN_TILE_ENTRY_SIZE + TRN_FOOTER_SIZE;
    if (size >= length && memcmp(bytes, TRN_TILES_SIGNATURE, TRN_TILES_SIGNATURE_SIZE) == 0)
        trn_put_bytes(bytes + size - 8, trn_digest_bytes(0, bytes + size - length, length - 8), 8);
}

/* A small file may rightly hold a huge flat map, which would only be slow. */
static void *allocate(size_t size, void *user)
{
    (void)user;
    return size < 4 << 20 ? malloc(size) : NULL;
}

static void release(void *memory, void *user)
{
    (void)user;
    free(memory);
}

static void probe_format(terrain_world_config *config, terrain_heightmap_format format,
                         const char *name)
{
    terrain_heightmap_layer *map = &config->layers[0].heightmap;
    map->format = format;
    memcpy(map->file, name, strlen(name) + 1);
    terrain_world *world;
    if (terrain_world_create(config, &world, NULL) != TERRAIN_OK)
        return;
    double latitude, longitude, x, z;
    if (terrain_world_to_degrees(world, 30.0, -70.0, &latitude, &longitude))
        terrain_world_from_degrees(world, latitude, longitude, &x, &z);
    probe_heights(world);
    terrain_world_destroy(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static terrain_world_config config;
    if (config.layer_count == 0)
        terrain_preset_get("hills", &config, NULL);
    uint8_t *bytes = memcpy(malloc(size + !size), data, size);
    repair_checksums(bytes, size);
    repair_index(bytes, size);
    config.allocator = (terrain_allocator){allocate, release, NULL};
#ifdef WITH_IMPORT
    config.importer = terrain_import_formats();
#endif
    config.layers[0].source = TERRAIN_SOURCE_HEIGHTMAP;
    config.layers[0].heightmap = (terrain_heightmap_layer){.data = bytes,
                                                           .data_size = size,
                                                           .columns = size % 3 ? 0 : 3,
                                                           .height_max = 100.0f,
                                                           .edge = (terrain_edge)(size / 4 % 4),
                                                           .fade_width = 1.0f,
                                                           .corrections = size % 5,
                                                           .smooth = size % 7 < 2,
                                                           .sea_depth = 5.0f,
                                                           .tile_memory = 1};
    for (terrain_heightmap_format format = TERRAIN_HEIGHTMAP_TERRAIN_RGB;
         format <= TERRAIN_HEIGHTMAP_S16; format++)
        probe_format(&config, format, "N44W072.raw");
    probe_format(&config, TERRAIN_HEIGHTMAP_AUTO, "N44W072.raw");
    probe_format(&config, TERRAIN_HEIGHTMAP_AUTO, "N44W072.tga");
    free(bytes);
    return 0;
}
