/* What all the edits together do at one vertex: one texel of the edits' pages.
 *
 * Heights are a straight line, height * keep + offset, because that form is closed under raising
 * and flattening: any pile of edits costs the same to apply, and none needs to know the land below
 * it. All else is packed into two words, whose channels are named here and nowhere else:
 *
 *   paint   bits 0-23    the share of each of three coats of paint, a byte each
 *           bits 24-31   free
 *   marks   bits 0-7     the share of the grass that is cleared
 *           bits 8-15    the share of the blades' height that is mown
 *           bits 16-27   each coat's material, of 16
 *           bit 28, 29   a hole, a path
 *           bits 30, 31  free */
#ifndef TRN_KERNELS_EDIT_H
#define TRN_KERNELS_EDIT_H

#include "kernels/cover.h"

/* Painting a fourth material at a vertex replaces the faintest coat. */
#define TRN_PAINT_COATS 3

/* The holes' own pages divide a cell this finely each way, which is 2 to 4 pixels at 1080p. */
#define TRN_SUBCELLS 8

/* Where each channel of `marks` starts. */
#define TRN_MARK_CLEARED 0
#define TRN_MARK_MOWN 8
#define TRN_MARK_MATERIALS 16
#define TRN_MARK_MATERIAL_BITS 4
#define TRN_MARK_HOLE 0x10000000u
#define TRN_MARK_PATH 0x20000000u

/* An untouched vertex is {1, 0, 0, 0}. */
TRN_STRUCT(trn_edit_texel)
{
    float keep, offset;
    uint paint;
    uint marks;
};

TRN_KERNEL float trn_edit_share(uint word, int place)
{
    return trn_float((word >> place) & 255u) * (1.0f / 255.0f);
}

TRN_KERNEL float trn_edit_height(trn_edit_texel texel, float height)
{
    return height * texel.keep + texel.offset;
}

/* A terrain_material. Coats with a share above 0 have different materials, in no order. */
TRN_KERNEL int trn_edit_coat_material(trn_edit_texel texel, int coat)
{
    uint materials = texel.marks >> (TRN_MARK_MATERIALS + TRN_MARK_MATERIAL_BITS * coat);
    return trn_int(materials & ((1u << TRN_MARK_MATERIAL_BITS) - 1u));
}

TRN_KERNEL float trn_edit_coat_share(trn_edit_texel texel, int coat)
{
    return trn_edit_share(texel.paint, 8 * coat);
}

/* The share of the ground under any paint: at most 1. The natural cover keeps the rest. */
TRN_KERNEL float trn_edit_painted(trn_edit_texel texel)
{
    uint total = (texel.paint & 255u) + ((texel.paint >> 8) & 255u) + ((texel.paint >> 16) & 255u);
    return trn_float(total) * (1.0f / 255.0f);
}

/* The share of the ground that is painted with one material. */
TRN_KERNEL float trn_edit_paint(trn_edit_texel texel, int material)
{
    float share = 0.0f;
    for (int coat = 0; coat < TRN_PAINT_COATS; coat++)
        if (trn_edit_coat_material(texel, coat) == material)
            share += trn_edit_coat_share(texel, coat);
    return share;
}

/* The share of the grass, painted or natural, that has given way to soil. */
TRN_KERNEL float trn_edit_cleared(trn_edit_texel texel)
{
    return trn_edit_share(texel.marks, TRN_MARK_CLEARED);
}

/* Scales the blades' height: 1 where they are not mown. */
TRN_KERNEL float trn_edit_grass_height(trn_edit_texel texel)
{
    return 1.0f - trn_edit_share(texel.marks, TRN_MARK_MOWN);
}

/* Of the cell whose lowest corner is this vertex. */
TRN_KERNEL bool trn_edit_hole(trn_edit_texel texel)
{
    return (texel.marks & TRN_MARK_HOLE) != 0u;
}

/* Whether the vertex lies on a path, or on the inner half of its verge. */
TRN_KERNEL bool trn_edit_path(trn_edit_texel texel)
{
    return (texel.marks & TRN_MARK_PATH) != 0u;
}

#endif
