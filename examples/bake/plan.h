/* Which region is baked, and with how many samples, where the command line does not say. */
#ifndef EXAMPLES_BAKE_PLAN_H
#define EXAMPLES_BAKE_PLAN_H

#include "grid.h"

enum {
    MAX_SAMPLES = 32769 /* each way */
};

/* The first heightmap layer's index, or -1. */
int find_heightmap(const terrain_world *world, terrain_heightmap_info *info);

/* Sets the grid's region and size. `region` and `size` are the command line's, or NULL. */
terrain_result plan_grid(const double *region, const double *size, bool of_plates, grid *heights,
                         terrain_error *error);

/* A map's samples need not fall on the world's vertices, between which the surface is flat. Where
 * nothing else depends on the position, this moves them there, so that a round trip is exact, and
 * sets `source` to where they then are. */
terrain_result align_map(terrain_world *world, terrain_region *source, terrain_error *error);

#endif
