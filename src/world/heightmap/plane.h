/* A grid of floats, row by row from the north-west corner. It does not own them. */
#ifndef TRN_WORLD_HEIGHTMAP_PLANE_H
#define TRN_WORLD_HEIGHTMAP_PLANE_H

#include "world/grid.h"

#include <math.h>

#define TRN_EMPTY_RANGE ((trn_interval){INFINITY, -INFINITY})

typedef struct trn_plane {
    int columns, rows;
    float *values;
} trn_plane;

static inline size_t trn_plane_size(const trn_plane *plane)
{
    return (size_t)plane->columns * (size_t)plane->rows;
}

static inline float *trn_plane_row(const trn_plane *plane, int row)
{
    return plane->values + (size_t)row * (size_t)plane->columns;
}

static inline int trn_index_clamp(int index, int count)
{
    return index < 0 ? 0 : index < count ? index : count - 1;
}

/* Beyond an edge, the edge's value. */
static inline float trn_plane_at(const trn_plane *plane, int column, int row)
{
    const float *values = trn_plane_row(plane, trn_index_clamp(row, plane->rows));
    return values[trn_index_clamp(column, plane->columns)];
}

/* Leaves NaN out. */
static inline trn_interval trn_interval_include(trn_interval range, float value)
{
    return trn_interval_union((trn_interval){value, value}, range);
}

static inline trn_interval trn_plane_range(const trn_plane *plane)
{
    trn_interval range = TRN_EMPTY_RANGE;
    for (size_t i = 0; i < trn_plane_size(plane); i++)
        range = trn_interval_include(range, plane->values[i]);
    return range;
}

#endif
