/* What the C and the GLSL of falling rain and snow must agree on. This file is both. */
#ifndef TRN_WEATHER_LAYOUT_H
#define TRN_WEATHER_LAYOUT_H

/* Particles take turns among boxes of this many metres, and a half, a quarter and an eighth of it,
 * so that they are dense near the eye and still reach far. */
#define TRN_WIDEST_FALL_BOX 32.0f

/* A particle falls at a whole multiple of the mean speed divided by this, so that it does not jump
 * when the way that they have all fallen wraps. */
#define TRN_FALL_SPEEDS 8.0f

#endif
