/* Tectonic plates: the source of a TERRAIN_SOURCE_PLATES layer. */
#ifndef TERRAIN_PLATES_H
#define TERRAIN_PLATES_H

#include <terrain/common.h>

typedef struct terrain_plates_config {
    uint32_t seed;
} terrain_plates_config;

#endif
