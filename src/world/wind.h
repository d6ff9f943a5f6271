/* The weather's phase, and the wind that follows from it.
 *
 * Gusts and clouds are fixed patterns that the air carries along, so where they are is the integral
 * of the wind over time. A world keeps that integral at one moment, its anchor, and extends it at
 * the present wind. Moving the anchor just before the wind changes is what keeps things in place.
 */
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

terrain_weather_phase trn_phase_at(const trn_phase_anchor *anchor, const terrain_wind_config *wind,
                                   double time);

/* The wind around world position (x, z). */
trn_wind_field trn_wind_field_of(const terrain_wind_config *wind,
                                 const terrain_weather_phase *phase, double x, double z);

#endif
