/* What ground.vert hands to ground.frag. TRN_VARYING is `out` in one and `in` in the other. A tiled
 * GPU writes every byte of it to memory and reads it back, so it is kept small. */
#include "common/layout.h"

/* Lighting takes a third of a pixel's time, and little of it changes between vertices. So unless
 * something needs the whole surface at each pixel, vertices light a white one, and pixels redo only
 * the sun's cosine. */
#define TRN_LIT_AT_VERTICES                                                                        \
    (TRN_SHADING != TRN_SHADING_FULL && TRN_PASS == TRN_PASS_FORWARD && TRN_HOOKED == 0)

TRN_VARYING highp vec3 position;
TRN_VARYING highp vec2 in_chunk; /* 0 to 1 */

/* The distance in eightfold steps; log2 of a pixel's size in metres; the morph; which
 * patterns grass has. */
TRN_VARYING mediump vec4 range_footprint_morph_sward;
TRN_VARYING mediump vec2 passed_wave; /* see waves.glsl */
TRN_VARYING mediump vec4 sward_sight; /* see sward.glsl */

#if TRN_LIT_AT_VERTICES
/* What reaches the eye is albedo * (fill + sunlight * cosine) + haze. */
TRN_VARYING mediump vec4 fill_and_sky; /* w: trn_daylight's share of the sky */
TRN_VARYING mediump vec3 sunlight, haze;
#else
TRN_VARYING mediump vec3 daylight_and_blades; /* z: how much they shade the ground */
TRN_VARYING mediump vec4 haze;
#endif

#if TRN_DIRECT
TRN_VARYING mediump vec4 normal_and_rock, tone_and_grass;
TRN_VARYING mediump float snow_share;
flat TRN_VARYING mediump ivec2 loose_and_biome;
#else
/* Where the chunk lies in its own shapes and colours, and in its parent's: the coordinates of its
 * first texel in each, then the two layers and its two widths in texels. */
flat TRN_VARYING highp vec4 corners;
flat TRN_VARYING mediump vec4 layers_and_widths;
#endif

#if defined(TRN_HOLES) || TRN_SHOW != TRN_SHOW_SHADED
#define TRN_KNOWS_CHUNK
flat TRN_VARYING highp ivec4 chunk_place; /* its corner, level and slot */
#endif
