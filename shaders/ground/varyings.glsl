/* What ground.vert hands to ground.frag. TRN_VARYING is `out` in one and `in` in the other. A tiled
 * GPU writes every byte of it to memory and reads it back, so it is kept small. */
TRN_VARYING highp vec3 position;
TRN_VARYING highp vec2 in_chunk; /* 0 to 1 */
TRN_VARYING mediump vec4 haze;
TRN_VARYING mediump vec4 light_and_grass; /* trn_daylight; the blades' nearness; see waves.glsl */
TRN_VARYING mediump vec2 range_and_morph; /* the first is the distance, in eightfold steps */

#if TRN_DIRECT
TRN_VARYING mediump vec4 normal_and_rock, tone_and_grass;
TRN_VARYING mediump float snow_share;
flat TRN_VARYING mediump ivec2 loose_and_biome;
#else
flat TRN_VARYING mediump vec4 own_window, parent_window; /* see trn_surface_window */
#endif

#if defined(TRN_HOLES) || TRN_SHOW != TRN_SHOW_SHADED
#define TRN_KNOWS_CHUNK
flat TRN_VARYING highp ivec4 chunk_place; /* its corner, level and slot */
#endif
