#ifndef TRN_WORLD_WIND_H
#define TRN_WORLD_WIND_H

#include <terrain/wind.h>

#include "base/dialect.h"
#include "kernels/wind.h"

/* Seconds either side of zero: room for a Unix time. */
#define TRN_TIME_LIMIT 1e10

/* All zeros is a world whose wind has always been what it is now. */
typedef struct trn_phase_anchor {
    double time;
    terrain_weather_phase phase;
} trn_phase_anchor;

/* The wind around world position (x, z) at `time`. */
trn_wind_field trn_wind_field_at(const terrain_wind_config *wind, double x, double z, double time);

#endif
