/* Lays paint over the natural cover: first the artists' maps', then the edits'. */
#ifndef TRN_KERNELS_PAINT_H
#define TRN_KERNELS_PAINT_H

#include "kernels/cover.h"
#include "kernels/edit.h"

/* terrain_material. */
#define TRN_GRASS 0
#define TRN_ROCK 1
#define TRN_SAND 2
#define TRN_SNOW 3
#define TRN_SOIL 4
#define TRN_FIRST_OWN_MATERIAL 5
#define TRN_MAX_MATERIALS 16

TRN_KERNEL trn_cover trn_paint_cover(trn_cover cover, trn_edit_texel paint)
{
    float bare = 1.0f - trn_edit_painted(paint);
    float grass = cover.grass * bare + trn_edit_paint(paint, TRN_GRASS);
    cover.grass = grass * (1.0f - trn_edit_cleared(paint));
    cover.rock = cover.rock * bare + trn_edit_paint(paint, TRN_ROCK);
    cover.sand = cover.sand * bare + trn_edit_paint(paint, TRN_SAND);
    cover.snow = cover.snow * bare + trn_edit_paint(paint, TRN_SNOW);
    cover.soil = cover.soil * bare + trn_edit_paint(paint, TRN_SOIL) + (grass - cover.grass);
    return cover;
}

/* The share of one of the game's own materials, after both layers of paint. */
TRN_KERNEL float trn_own_material_share(trn_edit_texel mapped, trn_edit_texel edited, int material)
{
    return trn_edit_paint(mapped, material) * (1.0f - trn_edit_painted(edited)) +
           trn_edit_paint(edited, material);
}

#endif
