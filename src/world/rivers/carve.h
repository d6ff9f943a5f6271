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

/* Of vertex (x, z) of `level`. */
trn_water_texel trn_carve(const trn_river_plan *plan, trn_river_site river, trn_lake_site lake,
                          int32_t x, int32_t z, int level);

#endif
