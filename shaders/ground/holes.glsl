/* Holes, cut per fragment. A distant cell is some tens of pixels wide, so its one flag would close
 * a tunnel's mouth that is still plain to see. The holes' pages divide each cell again. */
#include "field/pages.glsl"

/* Whether the ground is open at `in_chunk`, 0 to 1, in the chunk of that corner and level. While
 * the page is on its way, the answer is `cell_is_open`, the cell's own flag. */
bool trn_hole_at(ivec2 corner, int level, vec2 in_chunk, bool cell_is_open)
{
    int side = TRN_CHUNK_CELLS * TRN_SUBCELLS;
    ivec2 subcell = clamp(ivec2(in_chunk * float(side)), 0, side - 1);
    ivec2 vertex = corner + ((subcell / TRN_SUBCELLS) << level);
    uvec4 mask = trn_page_texel(TRN_CHANNEL_HOLES, vertex, level, uvec4(cell_is_open ? ~0u : 0u));
    int bit = subcell.y % TRN_SUBCELLS * TRN_SUBCELLS + subcell.x % TRN_SUBCELLS;
    return (((bit < 32 ? mask.x : mask.y) >> (bit & 31)) & 1u) != 0u;
}
