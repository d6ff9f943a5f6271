/* Limits may rise, and what the renderer takes of the game's GL state may shrink. */
#include "promise.h"

#define HOLDS(condition) _Static_assert(condition, #condition)

HOLDS(TERRAIN_VERSION_MAJOR >= 1);
HOLDS(TERRAIN_FILE_FORMAT >= 1);
HOLDS(TERRAIN_WORLD_HALF_CELLS >= 536870912);
HOLDS(TERRAIN_MAX_BIOMES >= 16);
HOLDS(TERRAIN_MAX_CACHED_COLLIDERS >= 65536);
HOLDS(TERRAIN_MAX_CHUNK_CELLS >= 512);
HOLDS(TERRAIN_MAX_EDITS >= 1000000);
HOLDS(TERRAIN_MAX_FILE_SIZE >= 536870912);
HOLDS(TERRAIN_MAX_FILTERS >= 4);
HOLDS(TERRAIN_MAX_GRASS_KINDS >= 8);
HOLDS(TERRAIN_MAX_GRASS_MAP_SIDE >= 8192);
HOLDS(TERRAIN_MAX_HEIGHTMAP_SIDE >= 16385);
HOLDS(TERRAIN_MAX_HEIGHT_LAYERS >= 12);
HOLDS(TERRAIN_MAX_HOOK_LINES >= 9000);
HOLDS(TERRAIN_MAX_IMAGE_SIDE >= 8192);
HOLDS(TERRAIN_MAX_OCTAVES >= 16);
HOLDS(TERRAIN_MAX_PLATES >= 256);
HOLDS(TERRAIN_MAX_PLATE_STEPS >= 100000);
HOLDS(TERRAIN_MAX_PUSHERS >= 32);
HOLDS(TERRAIN_MAX_RAY_LENGTH >= 1000000);
HOLDS(TERRAIN_MAX_READBACKS >= 32);
HOLDS(TERRAIN_MAX_SCATTER_CELLS >= 16777216);
HOLDS(TERRAIN_MAX_VIEW_SLOTS >= 8);
HOLDS(TERRAIN_MAX_WARP_OCTAVES >= 4);
HOLDS(TERRAIN_MATERIAL_COUNT >= 5);

HOLDS(TERRAIN_FIRST_FREE_TEXTURE_UNIT <= 12);
HOLDS(TERRAIN_FIRST_FREE_UNIFORM_BINDING <= 6);
HOLDS(TERRAIN_MODULE_TEXTURE_UNITS <= 8);
HOLDS(TERRAIN_MODULE_UNIFORM_BINDINGS <= 3);

/* Games index arrays by these enums' values, and send them over networks. */
#define COUNTS_FROM_0(type, ...)                                                                   \
    do {                                                                                           \
        const type values[] = {__VA_ARGS__};                                                       \
        for (size_t i = 0; i < COUNT(values); i++)                                                 \
            CHECK((size_t)values[i] == i);                                                         \
    } while (0)

void promise_constants(void)
{
    COUNTS_FROM_0(terrain_result, TERRAIN_OK, TERRAIN_ERROR_ARGUMENT, TERRAIN_ERROR_MEMORY,
                  TERRAIN_ERROR_FILE, TERRAIN_ERROR_FORMAT, TERRAIN_ERROR_LIMIT,
                  TERRAIN_ERROR_UNSUPPORTED, TERRAIN_ERROR_SHADER);
    COUNTS_FROM_0(terrain_edit_kind, TERRAIN_EDIT_RAISE, TERRAIN_EDIT_LOWER, TERRAIN_EDIT_FLATTEN,
                  TERRAIN_EDIT_HOLE, TERRAIN_EDIT_PAINT, TERRAIN_EDIT_MOW,
                  TERRAIN_EDIT_CLEAR_GRASS);
    COUNTS_FROM_0(terrain_edit_shape, TERRAIN_SHAPE_DISC, TERRAIN_SHAPE_BOX, TERRAIN_SHAPE_LINE);
    COUNTS_FROM_0(terrain_material, TERRAIN_MATERIAL_GRASS, TERRAIN_MATERIAL_ROCK,
                  TERRAIN_MATERIAL_SAND, TERRAIN_MATERIAL_SNOW, TERRAIN_MATERIAL_SOIL);
    COUNTS_FROM_0(terrain_quality, TERRAIN_QUALITY_LOW, TERRAIN_QUALITY_MEDIUM,
                  TERRAIN_QUALITY_HIGH, TERRAIN_QUALITY_ULTRA);
    COUNTS_FROM_0(terrain_collider_event_kind, TERRAIN_COLLIDER_ADDED, TERRAIN_COLLIDER_CHANGED,
                  TERRAIN_COLLIDER_REMOVED);

    char version[32];
    snprintf(version, sizeof version, "%d.%d.%d", TERRAIN_VERSION_MAJOR, TERRAIN_VERSION_MINOR,
             TERRAIN_VERSION_PATCH);
    CHECK(strcmp(terrain_version(), version) == 0);
}
