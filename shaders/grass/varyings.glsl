/* What blade.vert hands to blade.frag. TRN_VARYING is `out` in one and `in` in the other. */

/* The library's own light varies too little along a segment to be worth finding for each pixel. A
 * game's may hold the edge of a shadow. */
#define TRN_BLADES_PER_PIXEL                                                                       \
    (TRN_PASS == TRN_PASS_GBUFFER || (TRN_SHADING == TRN_SHADING_FULL && TRN_HOOKED != 0))

/* Without `centroid`, MSAA would extrapolate a sliver's colours far beyond its edges. */
#if TRN_BLADES_PER_PIXEL
TRN_VARYING highp vec3 position;
centroid TRN_VARYING mediump vec4 albedo_and_along, normal_and_roughness;
centroid TRN_VARYING mediump vec2 light;
flat TRN_VARYING mediump vec4 haze;
flat TRN_VARYING mediump int biome;
#else
centroid TRN_VARYING mediump vec3 color;
#endif
#ifndef TRN_STRAIGHT
TRN_VARYING mediump vec2 on_bloom; /* from its middle, in radii; far below it for all else */
#endif
#if TRN_WRITES_MOTION
TRN_VARYING mediump vec3 shift;
#endif
