/* What all the edits together do at one vertex. */
#ifndef TRN_KERNELS_EDIT_H
#define TRN_KERNELS_EDIT_H

#include "kernels/cover.h"

/* Where each byte lies in `paint`: a material's painted share. */
#define TRN_PAINT_GRASS 0
#define TRN_PAINT_ROCK 8
#define TRN_PAINT_SAND 16
#define TRN_PAINT_SNOW 24

/* And in `grass`. */
#define TRN_GRASS_CLEARED 0
#define TRN_GRASS_MOWN 8
#define TRN_GRASS_PAINTED 16 /* the share of the ground under any paint, soil included */
#define TRN_GRASS_HOLE_BIT 0x1000000u

/* An untouched vertex is {1, 0, 0, 0}. */
TRN_STRUCT(trn_edit_texel)
{
    float keep, offset;
    uint paint;
    uint grass;
};

TRN_KERNEL float trn_edit_share(uint word, int place)
{
    return trn_float((word >> place) & 255u) * (1.0f / 255.0f);
}

TRN_KERNEL float trn_edit_height(trn_edit_texel texel, float height)
{
    return height * texel.keep + texel.offset;
}

TRN_KERNEL trn_cover trn_edit_cover(trn_edit_texel texel, trn_cover cover)
{
    float bare = 1.0f - trn_edit_share(texel.grass, TRN_GRASS_PAINTED);
    cover.grass = cover.grass * bare + trn_edit_share(texel.paint, TRN_PAINT_GRASS);
    cover.rock = cover.rock * bare + trn_edit_share(texel.paint, TRN_PAINT_ROCK);
    cover.sand = cover.sand * bare + trn_edit_share(texel.paint, TRN_PAINT_SAND);
    cover.snow = cover.snow * bare + trn_edit_share(texel.paint, TRN_PAINT_SNOW);
    cover.grass *= 1.0f - trn_edit_share(texel.grass, TRN_GRASS_CLEARED);
    return cover;
}

/* Scales the blades' height: 1 where they are not mown. */
TRN_KERNEL float trn_edit_grass_height(trn_edit_texel texel)
{
    return 1.0f - trn_edit_share(texel.grass, TRN_GRASS_MOWN);
}

/* Of the cell whose lowest corner is this vertex. */
TRN_KERNEL bool trn_edit_hole(trn_edit_texel texel)
{
    return (texel.grass & TRN_GRASS_HOLE_BIT) != 0u;
}

#endif
