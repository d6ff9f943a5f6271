/* The shape of beds, banks, valleys and shores.
 *
 * Whatever the land does, the floor is above the water's level everywhere outside a channel or a
 * lake's rim. So water never hangs over its banks. */
#ifndef TRN_WORLD_RIVERS_CARVE_H
#define TRN_WORLD_RIVERS_CARVE_H

#include "world/rivers/placed.h"
#include "world/rivers/tile.h"

#define TRN_DRY_TEXEL ((trn_water_texel){TRN_NO_WATER, TRN_NO_WATER, 0u, 0u})

/* No floor lies higher than this above the level of its water, with its rounding. */
#define TRN_HIGHEST_BANK 2.0f

#define TRN_RAGGED_EDGE 2.5f /* metres: noise moves a river's edge by less than this */

/* A flooded node counts up to this many cells off. Every point of a cell is nearer to its node. */
#define TRN_NODE_RADIUS 1.45f
#define TRN_RIM_WARP 0.15f /* cells along each axis: noise moves a rim this far at most */

#define TRN_POND_DEPTH 2.5f /* of the bowl in a sink */

/* All that may change some vertices of one cell of the lattice. Whatever else is listed changes no
 * bit of their texels, so a vertex gets the same one whatever block it comes in. */
typedef struct trn_vicinity {
    const trn_river_plan *plan;
    trn_rect rect; /* around the vertices */

    /* The routed reaches, and then the game's. */
    const trn_reach *routed[TRN_NEAR_SIDE * TRN_NEAR_SIDE], *placed;
    size_t routed_count, placed_count;

    const trn_tile_node *nodes; /* the cell's trn_tile_near_nodes; NULL if none is flooded */
    const trn_placed_lake *lakes;
    uint32_t lake_count;
} trn_vicinity;

/* The size of a level's cells in metres, or 0 for the surface itself, which shows every channel. */
static inline float trn_level_cell(const trn_river_plan *plan, int level)
{
    return level ? plan->spacing * (float)(1 << level) : 0.0f;
}

/* How far a river's level has sunk, `outside` metres from its edge. It stays flat for as long as a
 * triangle that holds the edge may reach. */
static inline float trn_sinking(const trn_river_plan *plan, float outside, int level)
{
    return trn_max(outside - 1.5f * plan->spacing * (float)(1 << level), 0.0f);
}

#endif
