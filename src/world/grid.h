/* The grid that the surface is sampled on. Vertex (x, z) lies at (x, z) * spacing. Level n keeps
 * the vertices whose coordinates are multiples of 2^n. Each cell is split along the diagonal from
 * (x, z) to (x + 1, z + 1). */
#ifndef TRN_WORLD_GRID_H
#define TRN_WORLD_GRID_H

#include <terrain/world.h>

#include <float.h>

/* Vertices out to here can be evaluated: the world, and a margin for views from its edge. */
#define TRN_GRID_LIMIT (2 * (TERRAIN_WORLD_HALF_CELLS - 1))

enum {
    TRN_BLOCK_SIZE = 64, /* vertices that are evaluated together */
    TRN_BLOCK_LANES = 8  /* loops run over a multiple of this many, so they need no scalar tail */
};

/* Vertices, both ends included. */
typedef struct trn_rect {
    int32_t min_x, min_z, max_x, max_z;
} trn_rect;

#define TRN_RECT_ALL ((trn_rect){-TRN_GRID_LIMIT, -TRN_GRID_LIMIT, TRN_GRID_LIMIT, TRN_GRID_LIMIT})

typedef struct trn_interval {
    float low, high;
} trn_interval;

/* Vertices to evaluate at one level. */
typedef struct trn_block {
    int count;
    int level;
    int32_t x[TRN_BLOCK_SIZE], z[TRN_BLOCK_SIZE];
} trn_block;

/* A point of the world, as the cell that holds it. */
typedef struct trn_grid_point {
    int32_t x, z;
    double u, v; /* inside the cell, 0 to 1 */
} trn_grid_point;

/* MinGW's isfinite warns of a conversion when it is given a double. */
static inline bool trn_is_finite(double value)
{
    return value >= -DBL_MAX && value <= DBL_MAX;
}

static inline bool trn_rects_overlap(trn_rect a, trn_rect b)
{
    return a.min_x <= b.max_x && b.min_x <= a.max_x && a.min_z <= b.max_z && b.min_z <= a.max_z;
}

static inline trn_rect trn_rect_union(trn_rect a, trn_rect b)
{
    return (trn_rect){a.min_x < b.min_x ? a.min_x : b.min_x, a.min_z < b.min_z ? a.min_z : b.min_z,
                      a.max_x > b.max_x ? a.max_x : b.max_x, a.max_z > b.max_z ? a.max_z : b.max_z};
}

static inline bool trn_rect_contains(trn_rect outer, trn_rect inner)
{
    return outer.min_x <= inner.min_x && inner.max_x <= outer.max_x && outer.min_z <= inner.min_z &&
           inner.max_z <= outer.max_z;
}

static inline trn_interval trn_interval_union(trn_interval a, trn_interval b)
{
    return (trn_interval){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}

static inline trn_interval trn_interval_widen(trn_interval range, float margin)
{
    return (trn_interval){range.low - margin, range.high + margin};
}

/* The vertices of every cell that a region meets, within TRN_GRID_LIMIT. */
trn_rect trn_grid_cover(double spacing, terrain_region region);

/* The vertices within `radius` grid steps of one, along each axis. */
static inline trn_rect trn_rect_around(int32_t x, int32_t z, float radius)
{
    return trn_grid_cover(
        1.0, (terrain_region){(double)x - radius, (double)z - radius, 2.0 * radius, 2.0 * radius});
}

/* Returns false for NaN and for points outside the world. */
bool trn_grid_locate(double spacing, double x, double z, trn_grid_point *point);

#endif
