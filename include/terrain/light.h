/* The light and the air that the landscape is drawn with, for a game's own objects. It needs no
 * renderer, and gives what the sky module gives in GLSL. Colours are linear and include
 * sky.exposure. Positions are in the world. Each call returns false where there is no answer. */
#ifndef TERRAIN_LIGHT_H
#define TERRAIN_LIGHT_H

#include <terrain/world.h>

/* A matt surface sends back
 *
 *     albedo * (sun_color * sunlight * max(dot(normal, sun_direction), 0) +
 *               mix(ground_color, ambient_color, 0.5 + 0.5 * normal.y) +
 *               side_color * dot(normal.xz, sun_direction.xz)) */
typedef struct terrain_light {
    /* The one light that casts shadows: the sun, and at night the moon. Its colour passes through
     * black as it changes over. */
    float sun_direction[3]; /* toward it */
    float sun_color[3];
    float sunlight; /* the share that passes the clouds here and a level horizon; not hills */

    float ambient_color[3]; /* from the sky, on a surface that faces up */
    float ground_color[3];  /* on one that faces down */
    float side_color[3];    /* more on the sun's side and less on the other; negative at times */

    float to_sun[3], to_moon[3]; /* the two bodies themselves, above the horizon or below */
    float night;                 /* 0 by day; 1 after twilight, when albedos are drawn 60% grey */
    float wetness, snow_cover;   /* of the land, 0 to 1 */
} terrain_light;

/* At a position, when terrain_view.time is `time`. */
TERRAIN_API bool terrain_world_light(const terrain_world *world, const double position[3],
                                     double time, terrain_light *light);

/* The sky seen from `eye` along `direction`, which need not be a unit vector, without single
 * clouds, the sun's disc, the moon or the stars. */
TERRAIN_API bool terrain_world_sky_color(const terrain_world *world, const double eye[3],
                                         const float direction[3], float color[3]);

/* Haze, mist, rain and water between `eye` and `position`: light that leaves there arrives as
 * light * fog[3] + (fog[0], fog[1], fog[2]). The fade at a view's far end is left out. */
TERRAIN_API bool terrain_world_fog(const terrain_world *world, const double eye[3],
                                   const double position[3], double time, float fog[4]);

#endif
