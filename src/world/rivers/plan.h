/* The settings of rivers, compiled: the lattice that water is routed on, and the size of a river.
 *
 * The lattice has one node in each square cell. Its pitch follows from rivers.catchment, so that a
 * stream always starts where the same number of nodes drain, and the cost of a cell is the same in
 * every world. */
#ifndef TRN_WORLD_RIVERS_PLAN_H
#define TRN_WORLD_RIVERS_PLAN_H

#include "base/dialect.h"
#include "kernels/erosion.h"
#include "world/grid.h"

enum {
    TRN_NEIGHBORS = 8,
    TRN_NO_DRAIN = TRN_NEIGHBORS,
    TRN_SOURCE_NODES = 14, /* fewer, and streams start side by side on every slope */
    TRN_FULL_NODES = 1024  /* a river stops growing here, which bounds the search upstream */
};

/* Compared as bytes, so it has no padding. */
typedef struct trn_river_plan {
    int32_t pitch; /* of the lattice in grid steps; 0 where no rivers are routed */
    int32_t routing_level, course_level; /* at which nodes, and a river's course, see the land */
    uint32_t seed;
    float spacing, sea_level;
    float width, depth, meander, lake_share, deepest_cut;
    float gully_depth, gully_slope; /* of erosion that nodes do not see, and its least slope */
    trn_octave banks, bays;         /* make them ragged, and lakes' rims too */
} trn_river_plan;

/* A cell of the lattice, and so its node. */
typedef struct trn_cell {
    int32_t x, z;
} trn_cell;

/* The way back from a neighbour is `way ^ 4`. */
static inline trn_cell trn_neighbor(trn_cell cell, int way)
{
    static const int along[TRN_NEIGHBORS] = {1, 1, 0, -1, -1, -1, 0, 1};
    return (trn_cell){cell.x + along[way], cell.z + along[(way + 6) % TRN_NEIGHBORS]};
}

static inline int32_t trn_cells_apart(trn_cell a, trn_cell b)
{
    const int32_t x = a.x > b.x ? a.x - b.x : b.x - a.x, z = a.z > b.z ? a.z - b.z : b.z - a.z;
    return x > z ? x : z;
}

void trn_river_plan_compile(const terrain_world_config *config, const trn_erosion *erosion,
                            trn_river_plan *plan);

/* Of the lattice's cells, in metres. */
static inline float trn_plan_pitch(const trn_river_plan *plan)
{
    return (float)plan->pitch * plan->spacing;
}

/* A narrower channel would slip between the surface's vertices, and break into puddles. */
static inline float trn_least_half_width(const trn_river_plan *plan)
{
    return 1.3f * plan->spacing;
}

/* Rounds toward minus infinity. `divisor` is positive. */
static inline int32_t trn_floor_divide(int32_t value, int32_t divisor)
{
    return value / divisor - (value % divisor < 0);
}

static inline trn_rect trn_cell_rect(const trn_river_plan *plan, trn_cell cell)
{
    return (trn_rect){cell.x * plan->pitch, cell.z * plan->pitch, (cell.x + 1) * plan->pitch - 1,
                      (cell.z + 1) * plan->pitch - 1};
}

/* Adds a vertex to a block, moved onto the part of the grid that can be evaluated. */
static inline void trn_block_add_clamped(trn_block *block, int64_t x, int64_t z)
{
    const int64_t limit = TRN_GRID_LIMIT;
    block->x[block->count] = (int32_t)(x < -limit ? -limit : x > limit ? limit : x);
    block->z[block->count++] = (int32_t)(z < -limit ? -limit : z > limit ? limit : z);
}

#endif
