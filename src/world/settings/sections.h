/* The sections of terrain_world_config. */
#ifndef TRN_WORLD_SETTINGS_SECTIONS_H
#define TRN_WORLD_SETTINGS_SECTIONS_H

#include "world/settings/table.h"

extern const terrain_section trn_layer_section, trn_biome_map_section, trn_biome_section;
extern const terrain_section trn_erosion_section;
extern const terrain_section trn_ground_section, trn_grass_section;
extern const terrain_section trn_material_section, trn_map_section;
extern const terrain_section trn_wind_section, trn_sky_section, trn_water_section;
extern const terrain_section trn_rivers_section, trn_lake_section, trn_course_section;

extern trn_table trn_world_table;

/* Every setting at its default: flat ground, one biome and no grass. Presets start from this. */
void trn_world_config_reset(terrain_world_config *config);

#endif
