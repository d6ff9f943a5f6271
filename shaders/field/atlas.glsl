/* Where a chunk lies in the cache's textures. */
#include "common/layout.h"

#define TRN_SURFACE_CELLS (TRN_CHUNK_CELLS << TRN_NORMAL_SHIFT)

/* The cover has at most two texels to a cell: nothing in it needs to be a pixel sharp. */
#define TRN_COVER_SHIFT min(TRN_NORMAL_SHIFT, 1)

/* Along a chunk's fine heights, which are kept in squares of four and have a border of one. */
#define TRN_FINE_SQUARES (TRN_SURFACE_CELLS / 2 + 2)

/* Added to the biome where the cell beyond a vertex is a hole. */
#define TRN_HOLE_FLAG 128

/* The first texel of `slot` in a texture that gives each chunk `side` x `side`. */
ivec3 trn_atlas_corner(int slot, int side)
{
    ivec2 place = ivec2(slot, slot >> TRN_ATLAS_SHIFT) & ((1 << TRN_ATLAS_SHIFT) - 1);
    return ivec3(place * side, slot >> (2 * TRN_ATLAS_SHIFT));
}

/* The level that a chunk's normals and colours come from: finer than its mesh, if there is one. */
int trn_surface_level(int level)
{
    return max(level - TRN_NORMAL_SHIFT, 0);
}
