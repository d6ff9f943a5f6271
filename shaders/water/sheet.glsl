/* The sheet: water as a second surface over the ground's own vertices. At each it has a height
 * above the ground (x), a depth (y) and a flow (zw). The first two are negative on dry land, and
 * differ only beside a distant lake. Without TRN_FRESH_WATER there is only the sea. */
#include "kernels/water.h"

#include "field/drawn.glsl"
#include "water/layout.h"

#if defined(TRN_FRESH_WATER) && TRN_DIRECT
#include "water/levels.glsl"

vec4 trn_own_sheet(trn_chunk chunk, ivec2 vertex, float height)
{
    return trn_survey_sheet(vertex, chunk.level, height);
}
#elif defined(TRN_FRESH_WATER)
layout(binding = TRN_UNIT_SHEET) uniform highp sampler2DArray trn_sheet;

vec4 trn_own_sheet(trn_chunk chunk, ivec2 vertex, float height)
{
    ivec3 cell = ivec3((vertex - chunk.corner) >> chunk.level, 0);
    return texelFetch(trn_sheet, trn_atlas_corner(chunk.slot, TRN_CHUNK_CELLS + 1) + cell, 0);
}
#endif

/* Morphed as the ground is, and without the sea's exact level. */
vec4 trn_drawn_sheet(trn_chunk chunk, ivec2 vertex, float morph)
{
#ifdef TRN_FRESH_WATER
    ivec2 odd = vertex & (1 << chunk.level);
    vec3 heights = TRN_DIRECT != 0 ? trn_morph_heights(chunk, vertex, morph) : vec3(0.0);
    vec4 own = trn_own_sheet(chunk, vertex, heights.x);
    vec4 parent = 0.5 * (trn_own_sheet(trn_parent(chunk), vertex - odd, heights.y) +
                         trn_own_sheet(trn_parent(chunk), vertex + odd, heights.z));
    return morph <= 0.0 ? own : morph >= 1.0 ? parent : mix(own, parent, morph);
#else
    return vec4(TRN_NO_WATER, TRN_NO_WATER, 0.0, 0.0);
#endif
}
