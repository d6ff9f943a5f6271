/* The air and the light: wind, sun, haze, clouds and what falls from them.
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

/* All of it may change every frame: nothing on the ground is built again. */
typedef struct terrain_sky_config {
    float sun_azimuth;   /* a compass angle */
    float sun_elevation; /* below 0, twilight and then night, with the moon up */
    float visibility;    /* the distance at which haze hides 63% of a ridge */
    float clouds;        /* the share of the sky, 0 to 1; 1 is an overcast day */
    float exposure;

    float cloud_height; /* of their base; 0 puts it above the highest land */
    float moon_phase;   /* in months after a full moon: 0.5 is a new one */
    float darkness;     /* of the night: 0 keeps the ground readable, 1 is nearly black */
    float mist;         /* how thick it is in the valleys, 0 to 1 */
    float mist_depth;   /* how far it reaches above their floors; 0 fits it to the hills */
    float rain, snow;   /* how hard they fall, 0 to 1; each brings its own clouds and murk */
    float wetness;      /* -1 to 1, added to what the rain makes */
    float snow_cover;   /* -1 to 1, added to what the falling snow lays */
} terrain_sky_config;

/* Sets sun_azimuth and sun_elevation, and with them the moon and the stars. North is -Z. `hour` is
 * solar time, with noon at 12, and wraps at 24. `latitude` is in degrees north, -90 to 90. `day` of
 * the year gives the season: 80 is the equinox in March, and 172 the solstice in June. */
TERRAIN_API terrain_result terrain_sky_set_time(terrain_sky_config *sky, double hour,
                                                float latitude, float day, terrain_error *error);

#endif
