/* What all the artists' maps together say at one vertex: one texel of the maps' pages.
 *
 *   color    the sRGB colour, a byte each from red; then the share of the ground's that it replaces
 *   biomes   for each of two biomes, 16 bits: its share in the low byte, and above that its index
 *   paint    with `marks`, the splat maps' three strongest materials and the grass that density
 *            maps take away, packed as in an edit's texel so that one rule lays both. Its top
 *            byte is the share of the woods that density maps take away
 *
 * A vertex under no map is all zeros. */
#ifndef TRN_KERNELS_MAP_H
#define TRN_KERNELS_MAP_H

#include "kernels/edit.h"

#define TRN_MAPPED_BIOMES 2

TRN_STRUCT(trn_map_texel)
{
    uint color, biomes, paint, marks;
};

TRN_KERNEL trn_edit_texel trn_map_paint(trn_map_texel texel)
{
    trn_edit_texel paint;
    paint.keep = 1.0f;
    paint.offset = 0.0f;
    paint.paint = texel.paint;
    paint.marks = texel.marks;
    return paint;
}

/* The share of a wood's canopy that the maps and the edits leave standing. */
TRN_KERNEL float trn_woods_left(trn_map_texel texel, trn_edit_texel edits)
{
    float left = (1.0f - trn_edit_share(texel.paint, 24)) * (1.0f - trn_edit_cleared(edits));
    return trn_edit_path(edits) ? 0.0f : left;
}

/* The stronger comes first. */
TRN_KERNEL int trn_map_biome(trn_map_texel texel, int index)
{
    return trn_int((texel.biomes >> (16 * index + 8)) & 255u);
}

TRN_KERNEL float trn_map_biome_share(trn_map_texel texel, int index)
{
    return trn_edit_share(texel.biomes, 16 * index);
}

/* The share that is left to the recipe's own biomes. */
TRN_KERNEL float trn_map_unmapped_share(trn_map_texel texel)
{
    return trn_float(255u - (texel.biomes & 255u) - ((texel.biomes >> 16) & 255u)) *
           (1.0f / 255.0f);
}

/* Whether the vertex counts as the first mapped biome's, rather than the recipe's. */
TRN_KERNEL bool trn_map_names_biome(trn_map_texel texel)
{
    return trn_map_unmapped_share(texel) < 0.5f;
}

#endif
