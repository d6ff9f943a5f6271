/* The air and the light: wind, sun, haze and clouds.
 * docs/settings.md gives each field's range and default, under the same name. */
#ifndef TERRAIN_SKY_H
#define TERRAIN_SKY_H

#include <terrain/common.h>

typedef struct terrain_wind_config {
    float direction; /* the compass angle that it blows to */
    float speed;     /* m/s */
    float gustiness; /* 0 to 1 */
    float gust_size;
} terrain_wind_config;

typedef struct terrain_sky_config {
    float sun_azimuth; /* a compass angle */
    float sun_elevation;
    float visibility; /* the distance at which haze hides 63% of a ridge */
    float clouds;     /* the share of the sky, 0 to 1 */
    float exposure;
} terrain_sky_config;

#endif
