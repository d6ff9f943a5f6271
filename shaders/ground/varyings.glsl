/* What ground.vert hands to ground.frag. TRN_VARYING is `out` in one and `in` in the other. */
TRN_VARYING highp vec4 position_and_morph;
TRN_VARYING mediump vec4 haze;
TRN_VARYING mediump vec4 light_and_grass;  /* trn_daylight; the blades' nearness; the gust's wave */
TRN_VARYING highp vec3 in_chunk_and_scale; /* 0 to 1; the textures' size, in eightfold steps */
flat TRN_VARYING highp ivec4 chunk_place;  /* its corner and level, and the vertex's biome */

#if TRN_DIRECT
TRN_VARYING mediump vec4 normal_and_dryness, color_and_grass, cover;
#else
flat TRN_VARYING highp vec4 own_window, parent_window; /* see trn_surface_window */
#endif
