/* The grid that the surface is sampled on. Vertex (x, z) lies at (x, z) * spacing. Level n keeps
 * the vertices whose coordinates are multiples of 2^n. Each cell is split along the diagonal from
 * (x, z) to (x + 1, z + 1). */
#ifndef TRN_WORLD_GRID_H
#define TRN_WORLD_GRID_H

#include <terrain/world.h>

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

static inline bool trn_rects_overlap(trn_rect a, trn_rect b)
{
    return a.min_x <= b.max_x && b.min_x <= a.max_x && a.min_z <= b.max_z && b.min_z <= a.max_z;
}

static inline trn_rect trn_rect_union(trn_rect a, trn_rect b)
{
    return (trn_rect){a.min_x < b.min_x ? a.min_x : b.min_x, a.min_z < b.min_z ? a.min_z : b.min_z,
                      a.max_x > b.max_x ? a.max_x : b.max_x, a.max_z > b.max_z ? a.max_z : b.max_z};
}

/* Returns false for NaN and for points outside the world. */
bool trn_grid_locate(double spacing, double x, double z, trn_grid_point *point);

#endif
