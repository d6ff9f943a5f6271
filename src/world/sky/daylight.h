/* The light of a whole world: all that follows from its sky's settings and from no eye. */
#ifndef TRN_WORLD_SKY_DAYLIGHT_H
#define TRN_WORLD_SKY_DAYLIGHT_H

#include <terrain/world.h>

#include "base/dialect.h"
#include "kernels/sky.h"

/* The three channels of a colour, in an initialiser. */
#define TRN_RGB(color) (color).r, (color).g, (color).b

/* Colours include the exposure, in units in which 1 shows an albedo as it is. */
typedef struct trn_daylight {
    float to_sun[3], to_moon[3];

    /* The one light that casts shadows: the sun, or at night the moon. */
    float direction[3];
    float azimuth; /* its compass angle */
    trn_rgb color;

    trn_rgb ambient, bounce; /* on a surface that faces up, and on one that faces down */
    trn_rgb sideways;        /* to be multiplied by dot(normal.xz, direction.xz), and added */

    trn_rgb cloud_lit, cloud_shade; /* what the light adds to a cloud, and its colour without */
    trn_rgb cloud_top_lit, cloud_top_shade; /* the same from above, where no overcast dims them */
    trn_rgb sun_disc, moon_disc;
    float stars; /* how bright they are */
    float night; /* 0 to 1 */

    float clouds;     /* their share of the sky, with those that rain and snow bring */
    float extinction; /* of green at sea level, per metre, with rain and snow */
    float wetness, snow_cover;

    trn_sky sky;     /* without the members that depend on the eye */
    trn_rgb on_land; /* what level ground gets of the sun and the sky together */
} trn_daylight;

/* It takes some ten microseconds. */
void trn_daylight_compile(const terrain_world_config *world, trn_daylight *light);

#endif
