/* Heightmaps: layers whose heights come from a grid of samples. */
#ifndef TERRAIN_HEIGHTMAP_H
#define TERRAIN_HEIGHTMAP_H

#include <terrain/common.h>

typedef struct terrain_heightmap_layer {
    char file[1024];
} terrain_heightmap_layer;

#endif
