/* The rows of a layer that describe its heightmap. They close the layer's section. */
#ifndef TRN_WORLD_SETTINGS_HEIGHTMAP_ROWS_H
#define TRN_WORLD_SETTINGS_HEIGHTMAP_ROWS_H

#include "world/settings/table.h"

static const char *const formats[] = {"auto",  "png",  "terrain_rgb", "terrarium", "r16",     "r32",
                                      "pfm",   "hgt",  "r8",          "s16",       "pgm",     "asc",
                                      "tiles", "tiff", "exr",         "webp",      "picture", NULL};
static const char *const byte_orders[] = {"auto", "little", "big", NULL};
static const char *const edges[] = {"clamp", "repeat", "fade", "settle", NULL};
static const char *const units[] = {"auto", "meters", "feet", "levels", NULL};
static const char *const tile_rows[] = {"auto", "southward", "northward", NULL};
static const char *const tile_edges[] = {"auto", "shared", "separate", NULL};

#define MAP_ROW(field, type, unit, low, high, initial, tier, help)                                 \
    TRN_ROW(#field, heightmap.field, TERRAIN_SETTING_##type, unit, low, high, NULL, #initial,      \
            tier, help)
#define MAP_NUMBER(field, type, unit, low, high, initial, help)                                    \
    MAP_ROW(field, type, unit, low, high, initial, TRN_ADVANCED, help)
#define MAP_CHOICE(field, choices, initial, tier, help)                                            \
    TRN_ROW(#field, heightmap.field, TERRAIN_SETTING_CHOICE, "", 0, 0, choices, initial, tier, help)
#define MAP_NEW TRN_NEW_1_1(TRN_ADVANCED)

/* `corrections` is incidental because it counts through its effect: see trn_heightmap.release. */
#define TRN_HEIGHTMAP_ROWS                                                                         \
    TRN_ROW("file", heightmap.file, TERRAIN_SETTING_TEXT, "", 0, 0, NULL, "",                      \
            TRN_PATH(TRN_ADVANCED), "The path of a heightmap, or of a folder of tiles."),          \
        MAP_CHOICE(format, formats, "auto", TRN_WIDER_1_1(TRN_ADVANCED, 0, TERRAIN_HEIGHTMAP_HGT), \
                   "The heightmap's format; auto goes by content and name."),                      \
        MAP_CHOICE(byte_order, byte_orders, "auto", TRN_ADVANCED,                                  \
                   "The byte order of a file of bare samples."),                                   \
        MAP_NUMBER(columns, UINT, "", 0, TERRAIN_MAX_HEIGHTMAP_SIDE, 0,                            \
                   "The width of a file of bare samples; 0 works it out."),                        \
        MAP_NUMBER(rows, UINT, "", 0, TERRAIN_MAX_HEIGHTMAP_SIDE, 0,                               \
                   "The height of a file of bare samples; 0 works it out."),                       \
        MAP_NUMBER(spacing, FLOAT, "m", 0, 100000, 0,                                              \
                   "The distance between samples; 0 is the file's own, and otherwise 10."),        \
        MAP_NUMBER(spacing_z, FLOAT, "m", 0, 100000, 0,                                            \
                   "The distance between rows, where that differs; otherwise 0."),                 \
        MAP_NUMBER(height_min, FLOAT, "m", -20000, 20000, 0,                                       \
                   "The height of black, or of the lowest level."),                                \
        MAP_NUMBER(height_max, FLOAT, "m", -20000, 100000, 250,                                    \
                   "The height of white, or of the highest level."),                               \
        MAP_NUMBER(origin_x, DOUBLE, "m", -1e9, 1e9, 0,                                            \
                   "Where the heightmap's middle lies along X."),                                  \
        MAP_NUMBER(origin_z, DOUBLE, "m", -1e9, 1e9, 0,                                            \
                   "Where the heightmap's middle lies along Z."),                                  \
        MAP_CHOICE(edge, edges, "clamp", TRN_WIDER_1_1(TRN_ADVANCED, 0, TERRAIN_EDGE_FADE),        \
                   "What lies beyond the heightmap."),                                             \
        MAP_NUMBER(                                                                                \
            fade_width, FLOAT, "", 0.001, 10, 0.1,                                                 \
            "How far beyond its edge the heightmap fades, as a share of its shorter side."),       \
        MAP_ROW(corrections, BOOL, "", 0, 1, true, TRN_INCIDENTAL(MAP_NEW),                        \
                "Corrects what 1.0 misread; false in a world file of format 1."),                  \
        MAP_CHOICE(unit, units, "auto", MAP_NEW, "What the samples' values are."),                 \
        MAP_ROW(nodata, DOUBLE, "", -3.5e38, 3.5e38, -32768, MAP_NEW,                              \
                "Samples with this value in the file are voids."),                                 \
        MAP_ROW(smooth, BOOL, "", 0, 1, false, MAP_NEW,                                            \
                "Evens out the terraces of 8-bit levels, within their rounding."),                 \
        MAP_ROW(sea_depth, FLOAT, "m", 0, 10000, 0, MAP_NEW,                                       \
                "Gives a sea that is stored as 0 a floor this deep."),                             \
        MAP_CHOICE(tile_rows, tile_rows, "auto", MAP_NEW,                                          \
                   "Which way the y in tiles' names runs."),                                       \
        MAP_CHOICE(tile_edges, tile_edges, "auto", MAP_NEW,                                        \
                   "Whether neighbouring tiles hold the same samples along their edge."),          \
        MAP_ROW(tile_memory, UINT, "MB", 0, 2000, 0, TRN_INCIDENTAL(MAP_NEW),                      \
                "The memory for the tiles in use; 0 is 32.")

#endif
