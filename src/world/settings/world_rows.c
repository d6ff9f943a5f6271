#include "world/settings/sections.h"

#include "base/error.h"
#include "world/objects/rows.h"
#include "world/plates/plates.h"

#include <string.h>

#define TRN_ROW_STRUCT terrain_world_config
static const terrain_setting world_rows[] = {
    TRN_UINT(seed, "", 0, UINT32_MAX, 1, TRN_BASIC, "Chooses one of the recipe's landscapes."),
    TRN_FLOAT(spacing, "m", 0.05, 1000, 0.5, TRN_ADVANCED,
              "The distance between the vertices of the surface."),
    TRN_UINT(layer_count, "", 0, TERRAIN_MAX_HEIGHT_LAYERS, 0, TRN_ADVANCED,
             "How many height layers are in use."),
    TRN_UINT(biome_count, "", 1, TERRAIN_MAX_BIOMES, 1, TRN_ADVANCED,
             "How many biomes are in use."),
    TRN_UINT(grass_count, "", 0, TERRAIN_MAX_GRASS_KINDS, 0, TRN_ADVANCED,
             "How many kinds of grass are in use."),
    TRN_UINT(object_count, "", 0, TERRAIN_MAX_OBJECT_KINDS, 0, TRN_NEW_1_1(TRN_ADVANCED),
             "How many kinds of object are in use."),
    TRN_UINT(material_count, "", 0, TERRAIN_MAX_OWN_MATERIALS, 0, TRN_NEW_1_1(TRN_ADVANCED),
             "How many materials of the game's own are in use."),
    TRN_UINT(map_count, "", 0, TERRAIN_MAX_MAPS, 0, TRN_NEW_1_1(TRN_ADVANCED),
             "How many artists' maps are in use."),
};

static const terrain_section world_section =
    TRN_SECTION("world", seed, world_rows, "The world as a whole.");

/* The order is that of world files and of terrain_world_hash, so 1.0's sections must keep theirs.
 */
trn_table trn_world_table = {
    &world_section,
    &trn_layer_section,
    TRN_PLATES_SECTIONS,
    &trn_biome_map_section,
    &trn_biome_section,
    &trn_erosion_section,
    &trn_ground_section,
    &trn_grass_section,
    &trn_woods_section,
    &trn_object_section,
    &trn_wind_section,
    &trn_sky_section,
    &trn_water_section,
    &trn_material_section,
    &trn_map_section,
    &trn_rivers_section,
    &trn_lake_section,
    &trn_course_section,
    /* The end. */
    NULL,
};

void trn_world_config_reset(terrain_world_config *config)
{
    memset(config, 0, sizeof *config);
    trn_table_reset(trn_world_table, config);
}

const terrain_section *terrain_world_section(uint32_t index)
{
    return trn_table_section(trn_world_table, index);
}

terrain_result terrain_world_config_set(terrain_world_config *config, const char *key,
                                        const char *value, terrain_error *error)
{
    TRN_REQUIRE(config, error);
    TRN_REQUIRE(key, error);
    TRN_REQUIRE(value, error);
    return trn_table_set(trn_world_table, config, key, value, error);
}

terrain_result terrain_world_config_get(const terrain_world_config *config, const char *key,
                                        char *value, size_t size, terrain_error *error)
{
    TRN_REQUIRE(config, error);
    TRN_REQUIRE(key, error);
    TRN_REQUIRE(value, error);
    return trn_table_get(trn_world_table, config, key, value, size, error);
}
