/* The rows of the table of settings for what covers the land: materials, grass and maps. */
#include "world/settings/sections.h"

#include "world/cover/materials.h"

#define TRN_ROW_STRUCT terrain_ground_config
static const terrain_setting ground_rows[] = {
    TRN_COLOR(rock_color, 1, "0.17 0.155 0.135", TRN_ADVANCED, "The mean colour of rock."),
    TRN_COLOR(sand_color, 1, "0.44 0.33 0.18", TRN_ADVANCED, "The mean colour of sand."),
    TRN_COLOR(snow_color, 1, "0.82 0.84 0.88", TRN_ADVANCED, "The mean colour of snow."),
    TRN_COLOR(soil_color, 1, "0.14 0.105 0.065", TRN_ADVANCED, "The mean colour of soil."),
    TRN_FLOAT(patch_size, "m", 4, 10000, 900, TRN_ADVANCED,
              "The size of the broadest lush and dry patches."),
    TRN_FLOAT(strata, "", 0, 1, 0, TRN_NEW_1_1(TRN_ADVANCED),
              "How plainly cliffs and the slopes below them show level beds, as sandstone does."),
};
#undef TRN_ROW_STRUCT

static const char *const patterns[] = {"earth",   "ripples", "gravel", "leaves",
                                       "cobbles", "plain",   NULL};

#define TRN_ROW_STRUCT terrain_material_config
static const terrain_setting material_rows[] = {
    TRN_TEXT(name, "", TRN_ADVANCED, "For the game's own use."),
    TRN_COLOR(color, 1, "0.14 0.105 0.065", TRN_BASIC, "Its mean colour."),
    TRN_CHOICE(pattern, patterns, "earth", TRN_BASIC, "The detail that it is drawn with."),
    TRN_FLOAT(roughness, "", 0.2, 1, 1, TRN_ADVANCED, "1 is matt; less catches the sun."),
};
#undef TRN_ROW_STRUCT

static const char *const map_kinds[] = {"splat", "color", "biomes", "grass", "objects", NULL};
static const char *const channel_materials[] = {TRN_MATERIAL_NAMES, "none", NULL};

#define CHANNEL(key, index, initial)                                                               \
    TRN_ROW(key, materials[index], TERRAIN_SETTING_CHOICE, "", 0, 0, channel_materials, initial,   \
            TRN_ADVANCED, "The material in a splat map's " key " channel.")

#define TRN_ROW_STRUCT terrain_map
static const terrain_setting map_rows[] = {
    TRN_CHOICE(kind, map_kinds, "splat", TRN_BASIC, "What the picture says."),
    TRN_TEXT(file, "", TRN_PATH(TRN_BASIC), "The picture, with its top toward -Z."),
    TRN_DOUBLE(origin_x, "m", -1e12, 1e12, 0, TRN_ADVANCED, "Where its middle lies."),
    TRN_DOUBLE(origin_z, "m", -1e12, 1e12, 0, TRN_ADVANCED, "Where its middle lies."),
    TRN_DOUBLE(width, "m", 0, 1e9, 0, TRN_ADVANCED,
               "Its size along x. With a depth of 0 too, it lies on the first heightmap."),
    TRN_DOUBLE(depth, "m", 0, 1e9, 0, TRN_ADVANCED, "Its size along z."),
    TRN_FLOAT(strength, "", 0, 1, 1, TRN_BASIC, "Scales its effect."),
    CHANNEL("red", 0, "grass"),
    CHANNEL("green", 1, "rock"),
    CHANNEL("blue", 2, "sand"),
    CHANNEL("alpha", 3, "none"),
    TRN_TEXT(biome_colors, "", TRN_ADVANCED,
             "Each biome's colour in a biome map, in hex. If empty, red is the biome, from 0."),
    TRN_ROW("object_kinds", object_kinds, TERRAIN_SETTING_SET, "", 1, TERRAIN_MAX_OBJECT_KINDS,
            NULL, "all", TRN_ADVANCED, "The kinds that an object map thins."),
};
#undef TRN_ROW_STRUCT

#define TRN_ROW_STRUCT terrain_grass_kind
static const terrain_setting grass_rows[] = {
    TRN_TEXT(name, "", TRN_ADVANCED, "For the game's own use."),
    TRN_FLOAT(density, "", 0, 1, 1, TRN_ADVANCED,
              "The share of blades it claims where it thrives."),
    TRN_FLOAT(height, "m", 0.01, 3, 0.62, TRN_BASIC, "The length of an average blade."),
    TRN_FLOAT(width, "m", 0.001, 0.1, 0.013, TRN_ADVANCED, "The width of a blade near its root."),
    TRN_FLOAT(tilt, "deg", 0, 80, 27, TRN_ADVANCED, "How far a blade leans in still air."),
    TRN_FLOAT(bend, "", 0, 1, 0.75, TRN_ADVANCED, "How much a blade arches."),
    TRN_FLOAT(stiffness, "", 0, 1, 0.35, TRN_ADVANCED, "How well a blade resists the wind."),
    TRN_FLOAT(clumping, "", 0, 1, 0.5, TRN_ADVANCED,
              "How much a clump's blades share their height and facing."),
    TRN_COLOR(root_color, 1, "0.068 0.122 0.02", TRN_ADVANCED, "The colour of most of a blade."),
    TRN_COLOR(tip_color, 1, "0.25 0.31 0.07", TRN_ADVANCED, "The colour of its tip."),
    TRN_FLOAT(head_size, "widths", 0, 12, 0, TRN_ADVANCED,
              "The width of a flower or seed head; 0 for none."),
    TRN_COLOR(head_color, 1, "0.8 0.8 0.7", TRN_ADVANCED, "The colour of that head."),
    TRN_FLOAT(dryness_min, "", 0, 1, 0, TRN_ADVANCED, "The lushest patches it grows in."),
    TRN_FLOAT(dryness_max, "", 0, 1, 1, TRN_ADVANCED, "The driest patches it grows in."),
    TRN_FLOAT(altitude_min, "m", -20000, 20000, -20000, TRN_ADVANCED,
              "It grows above this height."),
    TRN_FLOAT(altitude_max, "m", -20000, 20000, 20000, TRN_ADVANCED, "It grows below this height."),
    TRN_FLOAT(slope_max, "deg", 0, 90, 50, TRN_ADVANCED, "The steepest ground it grows on."),
    TRN_FLOAT(shore_height, "m", 0, 1000, 0.2, TRN_ADVANCED, "It keeps this far above the sea."),
};
#undef TRN_ROW_STRUCT

const terrain_section trn_ground_section =
    TRN_SECTION("ground", ground, ground_rows, "The ground's materials.");
const terrain_section trn_grass_section =
    TRN_REPEATED_SECTION("grass", grass, grass_count, grass_rows, "One kind of grass.");
const terrain_section trn_material_section = TRN_REPEATED_SECTION_1_1(
    "material", materials, material_count, material_rows, "One material of the game's own.");
const terrain_section trn_map_section = TRN_REPEATED_SECTION_1_1(
    "map", maps, map_count, map_rows, "One artist's map of what covers the land.");

terrain_material_config terrain_material_defaults(void)
{
    terrain_material_config material = {0};
    trn_section_reset(&trn_material_section, &material);
    return material;
}

terrain_map terrain_map_defaults(void)
{
    terrain_map map = {0};
    trn_section_reset(&trn_map_section, &map);
    return map;
}

terrain_grass_kind terrain_grass_kind_defaults(void)
{
    terrain_grass_kind kind;
    trn_section_reset(&trn_grass_section, &kind);
    return kind;
}
