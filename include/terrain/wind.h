/* The wind that moves the grass, for a game's sounds, flags and particles. */
#ifndef TERRAIN_WIND_H
#define TERRAIN_WIND_H

#include <terrain/world.h>

/* In m/s, when terrain_view.time is `time`. Returns false where there is no answer. */
TERRAIN_API bool terrain_world_wind(const terrain_world *world, double x, double z, double time,
                                    float velocity[3]);

#endif
