/* The water on the land.
 * docs/settings.md gives each field's range and default, under the same name. */
#ifndef TERRAIN_WATER_H
#define TERRAIN_WATER_H

#include <terrain/common.h>

typedef struct terrain_water_config {
    bool enabled;
    float level;
    float color[3]; /* of deep water */
    float clarity;  /* the depth at which 63% of the bed is hidden */
} terrain_water_config;

#endif
