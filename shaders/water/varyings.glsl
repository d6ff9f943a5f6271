/* What the sheet's and the ribbons' vertex shaders hand to water.frag. */

/* With baked shading a vertex works out the finished colours of the two sides of a ripple, and a
 * pixel only chooses between them. */
#define TRN_BAKED_WATER (TRN_SHADING == TRN_SHADING_BAKED)

/* Metres over which the texture of ripples repeats. Swell is the same, magnified. */
#define TRN_RIPPLE_SIZE 8.0
#define TRN_SWELL_SCALE 8.0

TRN_VARYING mediump vec4 drift_and_shallows; /* m/s along x and z; the depth; the share of froth */

#if TRN_BAKED_WATER
TRN_VARYING highp vec2 ripple_place;
TRN_VARYING mediump vec4 near_side, far_side;
TRN_VARYING mediump vec3 foam_color;
/* Its colour where it mirrors the hills. w: how far below their skyline level water looks, in
 * units of what the waves add to that or take from it. */
TRN_VARYING mediump vec4 land_side;
#define TRN_FAR_FROM_SKYLINE 8.0
#else
TRN_VARYING highp vec3 position;
TRN_VARYING mediump vec4 haze;
TRN_VARYING mediump vec4 body;         /* the light from within, and how much of the bed it hides */
TRN_VARYING mediump vec4 foam_and_row; /* its light; the row of the mirror's table */
TRN_VARYING mediump vec4 waves;        /* the slopes of ripples and of swell; sunlight; surf */
#endif

#ifdef TRN_RIBBON
TRN_VARYING mediump vec3 cover; /* pixels from the middle, and to its own edge; the opacity */
#endif
