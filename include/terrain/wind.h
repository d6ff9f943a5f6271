/* The wind that moves the grass, for a game's sounds, flags and particles, and the weather's phase:
 * how far that wind has carried everything. */
#ifndef TERRAIN_WIND_H
#define TERRAIN_WIND_H

#include <terrain/world.h>

/* Where all that moves with the weather is at one moment. Two worlds with the same settings and the
 * same phase show the same gusts, clouds, waves and rain, whatever their clocks say. */
typedef struct terrain_weather_phase {
    double clock;    /* in seconds: sways blades, and lets rain and snow fall */
    double drift[2]; /* how far the air has moved, in metres along x and z */
    double gusts[2]; /* the same in widths of a gust */
} terrain_weather_phase;

/* In m/s, when terrain_view.time is `time`. Returns false where there is no answer. */
TERRAIN_API bool terrain_world_wind(const terrain_world *world, double x, double z, double time,
                                    float velocity[3]);

/* The phase when terrain_view.time is `time`, for a saved game or a player who joins late. World
 * files do not hold it. Returns false for a time that no view may have. */
TERRAIN_API bool terrain_world_get_phase(const terrain_world *world, double time,
                                         terrain_weather_phase *phase);

/* Makes `phase` the phase at `time`. The weather goes on from there at the world's present wind. */
TERRAIN_API terrain_result terrain_world_set_phase(terrain_world *world,
                                                   const terrain_weather_phase *phase, double time,
                                                   terrain_error *error);

#endif
