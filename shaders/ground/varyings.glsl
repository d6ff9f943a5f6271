/* What ground.vert hands to ground.frag. TRN_VARYING is `out` in one and `in` in the other. */
TRN_VARYING highp vec4 position_and_morph;
TRN_VARYING mediump vec4 haze;

TRN_VARYING mediump vec4
    light_and_grass;               /* trn_daylight; how near the blades are; the gust's wave */
TRN_VARYING highp vec2 chunk_cell; /* the position in the chunk, in its own cells */
flat TRN_VARYING highp ivec4 chunk_place; /* its corner and level, and the vertex's biome */

#if TRN_DIRECT
TRN_VARYING mediump vec4 normal_and_dryness, color_and_grass, cover;
#else
TRN_VARYING highp vec4 coordinates; /* in the chunk's textures, and in its parent's */
flat TRN_VARYING mediump vec2 layers;
#endif
