/* A region's heights. They are kept in a temporary file and read back a few rows at a time, so that
 * memory does not grow with the area. */
#ifndef EXAMPLES_BAKE_GRID_H
#define EXAMPLES_BAKE_GRID_H

#include "progress.h"

#include <terrain/terrain.h>

#include <stdio.h>

/* The first and last samples lie on the region's edges. */
typedef struct grid {
    const terrain_world *world;
    terrain_region region;
    uint32_t columns, rows;
    terrain_heightmap_info on_earth; /* the heightmap that places the world, if `epsg` is set */
    double black, white;             /* the heights of levels 0 and 65535 */

    float lowest, highest;
    FILE *spool;
    float *window; /* the current row between its neighbours; NaN beyond the region */
    uint32_t next_row;
    progress progress;
} grid;

static inline bool has_inland_water(const terrain_world_config *config)
{
    return config->rivers.enabled || config->water.lake_count || config->water.course_count;
}

/* Samples `source`, which is the grid's own region unless the world has been moved for sampling. */
terrain_result grid_sample(grid *heights, terrain_region source, terrain_error *error);
void grid_free(grid *heights);

/* Moves to the next row, and after the last to the first. */
terrain_result grid_advance(grid *heights, terrain_error *error);

double grid_x(const grid *heights, uint32_t column);
double grid_z(const grid *heights, uint32_t row);

/* These are of the current row. A writer may scramble grid_row if it needs no normals. */
float *grid_row(grid *heights);
float grid_height(const grid *heights, uint32_t column);
void grid_normal(const grid *heights, uint32_t column, float normal[3]);

#endif
