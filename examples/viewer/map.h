/* A shaded map of the land around the camera, painted a few rows a frame from height queries. */
#ifndef EXAMPLES_VIEWER_MAP_H
#define EXAMPLES_VIEWER_MAP_H

#include <terrain/terrain.h>

#define MAP_SIZE 160 /* pixels a side */

typedef struct map_sheet {
    const terrain_world *world;
    uint64_t revision;
    double x, z, span; /* its middle, and the metres along a side */
} map_sheet;

/* Starts zeroed. */
typedef struct map {
    map_sheet shown;
    uint8_t pixels[MAP_SIZE][MAP_SIZE][4]; /* RGBA, in rows toward +Z */

    map_sheet next;
    uint32_t next_row; /* 0 between sheets */
    float heights[MAP_SIZE][MAP_SIZE];
} map;

/* Works toward a sheet of `span` metres around x, z. Returns true when it has new pixels. */
bool map_update(map *self, const terrain_world *world, double x, double z, double span);

#endif
