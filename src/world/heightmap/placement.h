/* A heightmap placed in a world: the raster that its layer reads. The surface is a Catmull-Rom
 * spline through the samples, kept within their range. */
#ifndef TRN_WORLD_HEIGHTMAP_PLACEMENT_H
#define TRN_WORLD_HEIGHTMAP_PLACEMENT_H

#include "world/heightmap/samples.h"
#include "world/raster.h"

/* How the map lies along X or Z. */
typedef struct trn_map_axis {
    int count;          /* of samples */
    double spacing;     /* between them */
    double first;       /* the world position of the first */
    double step, start; /* grid vertex v lies at sample v * step + start */
} trn_map_axis;

typedef struct trn_heightmap {
    trn_raster raster;
    trn_samples *samples;
    trn_map_axis x, z;
    terrain_edge edge;
    double fade_width;
    trn_map_scale scale;
    uint32_t release; /* the oldest that reads the file as it is read here */
} trn_heightmap;

#endif
