/* The sea, which lies at one level over all the world. */
#ifndef TRN_WORLD_WATER_SEA_H
#define TRN_WORLD_WATER_SEA_H

#include <terrain/water.h>

#include "base/dialect.h"
#include "kernels/water.h"

/* TRN_NO_WATER in a world without a sea. */
static inline float trn_sea_level(const terrain_water_config *config)
{
    return config->enabled ? config->level : TRN_NO_WATER;
}

#endif
