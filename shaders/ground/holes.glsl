/* Holes, cut per fragment. A distant cell is some tens of pixels wide, so one flag for it would
 * close a tunnel's mouth that is still plain to see. The holes' pages divide each cell again, with
 * a bit for each part. Cached chunks outlive their pages, and keep a copy: see holes.comp. */
#include "field/atlas.glsl"
#include "kernels/edit.h"

#if TRN_DIRECT
#include "field/pages.glsl"
#else
layout(binding = TRN_UNIT_OWN_2) uniform highp usampler2DArray trn_hole_masks;
#endif

/* Whether the ground is open at `in_chunk`, 0 to 1. `chunk` is its corner, level and slot. */
bool trn_hole_at(ivec4 chunk, vec2 in_chunk)
{
    int side = TRN_CHUNK_CELLS * TRN_SUBCELLS;
    ivec2 subcell = clamp(ivec2(in_chunk * float(side)), 0, side - 1);
    ivec2 cell = subcell / TRN_SUBCELLS;
    int bit = subcell.y % TRN_SUBCELLS * TRN_SUBCELLS + subcell.x % TRN_SUBCELLS;
#if TRN_DIRECT
    uvec4 mask =
        trn_page_texel(TRN_CHANNEL_HOLES, chunk.xy + (cell << chunk.z), chunk.z, uvec4(0u));
    uint word = bit < 32 ? mask.x : mask.y;
#else
    ivec3 texel = trn_atlas_corner(chunk.w, TRN_CHUNK_CELLS) + ivec3(cell, 0);
    uint word = texelFetch(trn_hole_masks, ivec3(2 * texel.x + bit / 32, texel.yz), 0).r;
#endif
    return (word >> (bit & 31) & 1u) != 0u;
}
