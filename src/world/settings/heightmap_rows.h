/* The rows of a layer that describe its heightmap. They close the layer's section. */
#ifndef TRN_WORLD_SETTINGS_HEIGHTMAP_ROWS_H
#define TRN_WORLD_SETTINGS_HEIGHTMAP_ROWS_H

#include "world/settings/table.h"

static const char *const formats[] = {"auto", "png", "terrain_rgb", "terrarium", "r16",
                                      "r32",  "pfm", "hgt",         NULL};
static const char *const byte_orders[] = {"auto", "little", "big", NULL};
static const char *const edges[] = {"clamp", "repeat", "fade", NULL};

#define MAP_NUMBER(field, type, unit, low, high, initial, help)                                    \
    TRN_ROW(#field, heightmap.field, TERRAIN_SETTING_##type, unit, low, high, NULL, #initial,      \
            TRN_ADVANCED, help)
#define MAP_CHOICE(field, choices, initial, help)                                                  \
    TRN_ROW(#field, heightmap.field, TERRAIN_SETTING_CHOICE, "", 0, 0, choices, initial,           \
            TRN_ADVANCED, help)

#define TRN_HEIGHTMAP_ROWS                                                                         \
    TRN_ROW("file", heightmap.file, TERRAIN_SETTING_TEXT, "", 0, 0, NULL, "",                      \
            TRN_PATH(TRN_ADVANCED), "The heightmap's path."),                                      \
        MAP_CHOICE(format, formats, "auto",                                                        \
                   "The heightmap's format; auto goes by content and name."),                      \
        MAP_CHOICE(byte_order, byte_orders, "auto", "The byte order of a file of bare samples."),  \
        MAP_NUMBER(columns, UINT, "", 0, TERRAIN_MAX_HEIGHTMAP_SIDE, 0,                            \
                   "The width of a file of bare samples; 0 works it out."),                        \
        MAP_NUMBER(rows, UINT, "", 0, TERRAIN_MAX_HEIGHTMAP_SIDE, 0,                               \
                   "The height of a file of bare samples; 0 works it out."),                       \
        MAP_NUMBER(spacing, FLOAT, "m", 0, 100000, 0,                                              \
                   "The distance between samples; 0 is an SRTM tile's own, and otherwise 10."),    \
        MAP_NUMBER(spacing_z, FLOAT, "m", 0, 100000, 0,                                            \
                   "The distance between rows, where that differs; otherwise 0."),                 \
        MAP_NUMBER(height_min, FLOAT, "m", -20000, 20000, 0,                                       \
                   "The height of black, or of 0 in an r16 file."),                                \
        MAP_NUMBER(height_max, FLOAT, "m", -20000, 100000, 250,                                    \
                   "The height of white, or of 65535 in an r16 file."),                            \
        MAP_NUMBER(origin_x, DOUBLE, "m", -1e9, 1e9, 0,                                            \
                   "Where the heightmap's middle lies along X."),                                  \
        MAP_NUMBER(origin_z, DOUBLE, "m", -1e9, 1e9, 0,                                            \
                   "Where the heightmap's middle lies along Z."),                                  \
        MAP_CHOICE(edge, edges, "clamp", "What lies beyond the heightmap."),                       \
        MAP_NUMBER(fade_width, FLOAT, "", 0.001, 10, 0.1,                                          \
                   "How far beyond its edge the heightmap fades, as a share of its shorter side.")

#endif
