#include "world/settings/sections.h"

#define TRN_ROW_STRUCT terrain_biome_map
static const terrain_setting map_rows[] = {
    TRN_UINT(seed, "", 0, UINT32_MAX, 0, TRN_ADVANCED, "Lays the biomes out again."),
    TRN_FLOAT(cell_size, "m", 20, 1000000, 2500, TRN_ADVANCED, "The width of a biome's cell."),
    TRN_FLOAT(blend, "cells", 0.02, 0.4, 0.25, TRN_ADVANCED,
              "The width over which neighbours blend."),
    TRN_FLOAT(warp, "cells", 0, 0.3, 0.1, TRN_ADVANCED, "How far borders wander."),
};
#undef TRN_ROW_STRUCT

#define TRN_ROW_STRUCT terrain_biome
static const terrain_setting biome_rows[] = {
    TRN_TEXT(name, "", TRN_ADVANCED, "For the game's own use."),
    TRN_FLOAT(share, "", 0.001, 1000, 1, TRN_ADVANCED,
              "How many cells it gets, relative to the other biomes."),
    TRN_FLOAT(height_scale, "", 0, 100, 1, TRN_ADVANCED, "Multiplies the height of all layers."),
    TRN_FLOAT(height_offset, "m", -20000, 20000, 0, TRN_ADVANCED, "Is added after the scale."),
    TRN_FLOAT(octaves, "", 0, TERRAIN_MAX_OCTAVES, 16, TRN_ADVANCED,
              "How many of each layer's octaves show."),
    TRN_FLOAT(sharpness, "", 0, 1, 0, TRN_ADVANCED,
              "Steepens peaks and flattens the land between."),
    TRN_FLOAT(rock_slope, "deg", 0, 90, 36, TRN_ADVANCED, "Steeper ground is bare rock."),
    TRN_FLOAT(snow_height, "m", -20000, 20000, 680, TRN_BASIC, "Snow lies above this height."),
    TRN_FLOAT(beach_height, "m", 0, 200, 1.5, TRN_ADVANCED, "Sand reaches this far above the sea."),
    TRN_FLOAT(sand, "", 0, 1, 0, TRN_ADVANCED, "The share of gentle ground that is sand."),
    TRN_COLOR(ground_tint, 4, "1 1 1", TRN_ADVANCED,
              "Multiplies the colour of rock, sand and soil."),
    TRN_FLOAT(grass, "", 0, 1, 1, TRN_ADVANCED,
              "The share of the remaining ground that is grown over; the rest is soil."),
    TRN_ROW("grass_kinds", grass_kinds, TERRAIN_SETTING_SET, "", 1, TERRAIN_MAX_GRASS_KINDS, NULL,
            "all", TRN_ADVANCED, "The kinds of grass that may grow, by number."),
    TRN_FLOAT(dryness, "", 0, 1, 0.45, TRN_BASIC,
              "The mean of the lush and dry patches that decide between kinds of grass."),
    TRN_COLOR(grass_tint, 4, "1 1 1", TRN_ADVANCED, "Multiplies the colour of grass."),
};

const terrain_section trn_biome_map_section =
    TRN_SECTION("biomes", biome_map, map_rows, "The cells that each have one biome.");

const terrain_section trn_biome_section = TRN_REPEATED_SECTION(
    "biome", biomes, biome_count, biome_rows, "One biome: its relief, materials and grass.");

terrain_biome terrain_biome_defaults(void)
{
    terrain_biome biome;
    trn_section_reset(&trn_biome_section, &biome);
    return biome;
}
