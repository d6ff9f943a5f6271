/* A shaded map of the land around the camera, painted a little each frame from queries. */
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
    uint32_t sampled; /* of its pixels; 0 between sheets */
    float heights[MAP_SIZE][MAP_SIZE];
    float depths[MAP_SIZE][MAP_SIZE]; /* of the water; 0 on dry land */
} map;

/* Works for about `seconds` toward a sheet of `span` metres around x, z. A count of samples would
 * be no measure: the first in a region of rivers takes as long as thousands of others. Returns true
 * when it has new pixels. */
bool map_update(map *self, const terrain_world *world, double x, double z, double span,
                double seconds);

#endif
