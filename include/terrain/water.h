/* The water on the land.
 * docs/settings.md gives each field's range and default, under the same name. */
#ifndef TERRAIN_WATER_H
#define TERRAIN_WATER_H

#include <terrain/common.h>

struct terrain_world;

typedef struct terrain_water_config {
    bool enabled;
    float level;
    float color[3]; /* of deep water */
    float clarity;  /* the depth at which 63% of the bed is hidden */
} terrain_water_config;

typedef struct terrain_water_sample {
    double level;  /* the height of the water's surface */
    float depth;   /* from there down to the ground */
    float flow[2]; /* at the surface, in m/s along x and z */
} terrain_water_sample;

/* The sea, lake or river at a place. Returns false on dry land, and where there is no answer. */
TERRAIN_API bool terrain_world_water(const struct terrain_world *world, double x, double z,
                                     terrain_water_sample *sample);

#endif
