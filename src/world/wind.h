#ifndef TRN_WORLD_WIND_H
#define TRN_WORLD_WIND_H

#include <terrain/scenery.h>

#include "base/dialect.h"
#include "kernels/wind.h"

/* Seconds either side of zero: room for a Unix time. */
#define TRN_TIME_LIMIT 1e10

/* The wind around world position (x, z) at `time`. */
trn_wind_field trn_wind_field_at(const terrain_wind_config *wind, double x, double z, double time);

#endif
