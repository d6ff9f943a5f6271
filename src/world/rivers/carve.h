/* The shape of beds, banks, valleys and shores.
 *
 * Whatever the land does, the floor is above the water's level everywhere outside a channel or a
 * lake's rim. So water never hangs over its banks. */
#ifndef TRN_WORLD_RIVERS_CARVE_H
#define TRN_WORLD_RIVERS_CARVE_H

#include "world/rivers/site.h"

#define TRN_DRY_TEXEL ((trn_water_texel){TRN_NO_WATER, TRN_NO_WATER, 0u, 0u})

/* No floor lies higher than this above the level of its water, with its rounding. */
#define TRN_HIGHEST_BANK 2.0f

#define TRN_RAGGED_EDGE 2.5f /* metres: noise moves a river's edge by less than this */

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

/* Of vertex (x, z) of `level`. */
trn_water_texel trn_carve(const trn_river_plan *plan, trn_river_site river, trn_lake_site lake,
                          int32_t x, int32_t z, int level);

#endif
