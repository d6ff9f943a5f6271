/* What the two stages of the sun, the moon and the stars share. */
#include "common/sky_buffer.glsl"

#define TRN_SUN 0
#define TRN_MOON 1

/* The radii of their triangles' circles, in radians, which take in their glare, and the share of
 * that which is the disc. Both discs are drawn larger than life, as they are remembered. */
#define TRN_GLARE_RADIUS 0.07
#define TRN_SUN_DISC 0.14
#define TRN_MOON_DISC 0.3

TRN_VARYING highp vec3 clip_place;      /* x, y and w */
TRN_VARYING mediump vec3 offset_and_up; /* from the middle, in radii; and above the horizon */
TRN_VARYING mediump vec3 color;
flat TRN_VARYING int body;
