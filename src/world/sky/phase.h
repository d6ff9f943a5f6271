/* A world's weather at a moment. world/wind.h explains the phase. */
#ifndef TRN_WORLD_SKY_PHASE_H
#define TRN_WORLD_SKY_PHASE_H

#include "world/world.h"

static inline bool trn_is_time(double time)
{
    return fabs(time) <= TRN_TIME_LIMIT;
}

terrain_result trn_check_time(double time, terrain_error *error);

static inline terrain_weather_phase trn_world_phase(const terrain_world *world, double time)
{
    return trn_phase_at(&world->phase_anchor, &world->state->config.wind, time);
}

#endif
