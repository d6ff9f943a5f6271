/* The insides of trn_rivers, which is immutable and shared between a world and its snapshots. */
#ifndef TRN_WORLD_RIVERS_STATE_H
#define TRN_WORLD_RIVERS_STATE_H

#include "base/memory.h"
#include "world/rivers/network.h"
#include "world/rivers/placed.h"
#include "world/rivers/rivers.h"

struct trn_rivers {
    trn_shared shared;
    trn_river_plan plan;
    trn_network *network; /* NULL if no rivers are routed */

    terrain_water_config wanted; /* from here on, the game's own */
    trn_placed_lake lakes[TERRAIN_MAX_LAKES];
    size_t reach_count;
    trn_reach reaches[];
};

/* Whether routed rivers show at a level. Where a cell is wider than the lattice's, little would be
 * left of them, and a view would span hundreds of tiles. */
static inline bool trn_rivers_routed_at(const trn_rivers *rivers, int level)
{
    return rivers->network && (4 << level) <= 5 * rivers->plan.pitch;
}

static inline trn_cell trn_cell_at(const trn_river_plan *plan, int32_t x, int32_t z)
{
    return (trn_cell){trn_floor_divide(x, plan->pitch), trn_floor_divide(z, plan->pitch)};
}

#endif
