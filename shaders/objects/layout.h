/* The data that objects are drawn from. This file is both C, with cglm's types, and GLSL.
 *
 * A *shape* is one variant of one kind, one unit tall with its foot at the origin. Its *reach* is
 * how far an object is toward the distance at which its mesh ends, from 0 to 1. */
#ifndef TRN_OBJECTS_LAYOUT_H
#define TRN_OBJECTS_LAYOUT_H

#include "kernels/math.h"

#define TRN_MAX_SHAPES 64

/* Meshes are lists of quads, cut into meshlets, so that one instanced draw serves all shapes with
 * neither a base instance nor storage buffers in the vertex shader. A corner takes two texels.
 * Whatever is kept in a texture is laid out four rows deep, since caches fetch squares. */
#define TRN_MESHLET_QUADS 16
#define TRN_MESHLET_TEXELS 128
#define TRN_DATA_WIDTH 2048 /* of such textures */
#define TRN_DATA_ROWS 4
#define TRN_REACH_STEPS 16
#define TRN_CULLED_WORDS 3 /* of bits, for as many meshlets as a generated crown has */

/* A quad goes over this last share of the reach at which it ends. Impostors come just before. */
#define TRN_FADE_SHARE 0.14f
#define TRN_MOST_GROWTH 1.5f /* that the quads which stay may add to their size */

/* Each draw of meshes has a list of meshlets: two for all that is generated, and one for each kind
 * with a game's model. A list is sorted near to far by counting in bins. */
#define TRN_LIST_SOLID 0
#define TRN_LIST_LEAVES 1
#define TRN_FIRST_MODEL_LIST 2
#define TRN_MAX_LISTS 18
#define TRN_DEPTH_BINS 16

/* An impostor's layer has two columns of three frames. The columns look from the sides, a quarter
 * turn apart, and mirrored they serve for the other two sides. The rows look from ever higher. */
#define TRN_IMPOSTOR_ROWS 3
#define TRN_ROW_ANGLE 0.6f /* radians between rows, from the horizon */
#define TRN_IMPOSTOR_PIVOT 0.5f
/* Of a generated shape: between the mesh in full, which looks best, and the mesh that the impostor
 * takes over from. */
#define TRN_BAKED_REACH 0.4f
#define TRN_IMPOSTOR_BATCH 64 /* in one instance, since PowerVR draws only 16,384 instances */

#define TRN_PAGE_OBJECTS 64 /* tiles keep their objects in pages, a work group's each */
#define TRN_PLACED_TEXELS 4 /* for each object that survives culling */

/* The grid of thicket.glsl. At 720p a cell is 13 by 6 pixels: the gap under crowns is a thin slit.
 */
#define TRN_THICKET_COLUMNS 96
#define TRN_THICKET_ROWS 128
#define TRN_THICKET_SLICES 8
#define TRN_THICKET_SOUNDINGS 2 /* of the ground, in each slice of each column */
#define TRN_THICKET_GROUP 16    /* columns that one work group sums */

/* What paint.comp can paint. A texel of 1 / TRN_PAINT_GAIN gives a kind's own colour. */
#define TRN_PAINT_DABS 0 /* for impostors. Every set has it, so it is always layer 0 */
#define TRN_PAINT_NEEDLES 1
#define TRN_PAINT_TUFTS 2
#define TRN_PAINT_LEAVES 3
#define TRN_PAINT_SMALL_LEAVES 4
#define TRN_PAINT_FROND 5
#define TRN_PAINT_FURROWS 6
#define TRN_PAINT_SCALES 7
#define TRN_PAINT_BIRCH_BARK 8
#define TRN_PAINT_STONE 9
#define TRN_PAINTS 10
#define TRN_DABS 24.0f /* across their paint */
#define TRN_PAINT_GAIN 2.5f
/* Leaves are sampled up to 1.2 mip levels finer, or the gaps between far ones would close. A card's
 * bias is this many times the fraction of its layer, which sampling rounds off. */
#define TRN_BIAS_PER_LAYER (-3.0f)
#define TRN_LEAF_CUT 0.45f

#define TRN_CROWN_TEXEL 0.25f /* metres, in the first cascade of crowns' shadows */
#define TRN_CROWN_JOBS 16     /* tiles of them in one dispatch */
#define TRN_CROWN_PAGES 1024  /* and pages of objects: as many as a uniform block holds */
#define TRN_SHADOW_LENGTH 64.0f

/* Part of a std140 block. */
TRN_STRUCT(trn_shape)
{
    vec4 lows, highs; /* how far each row's frames reach below and above the pivot */
    vec4 bases, tops; /* the share of each row's width that it needs at its bottom and its top */
    float radius;     /* around its axis; 0 for a shape that does not exist */
    float translucency, shade; /* the means of its quads, and the share of the sky that it hides */
    float flexibility, color_variation;
    float bound;        /* its meshlets' bounds are shares of this, around the pivot */
    float waist, trunk; /* below this share of a level frame, it needs that share of the width */
    float brightness;   /* of its kind's leaves */
    float unused;
    int layer; /* of its impostor */
    int list;  /* of its leaves */

    /* For each step of reach, its solid meshlets and then its others: the first << 16 | the count.
     */
    ivec4 meshlets[TRN_REACH_STEPS / 2];
};

/* One page of one tile, for a dispatch. Positions are from the eye. */
TRN_STRUCT(trn_page_job)
{
    float x, z;      /* the tile's corner */
    float low, high; /* bound its feet */
    float grown;     /* rises to 1 after a tile has come */
    int page, count;
    float away;   /* its middle */
    int has_room; /* for meshes */
};

TRN_STRUCT(trn_draw_command)
{
    uint indices, instances, first, base, reserved;
};

/* What culling counts. There are two, which take turns: see grass/sow.comp for why. */
TRN_STRUCT(trn_tally)
{
    uint meshes, impostors;
    uint trunks;  /* that asked for a quad of their own */
    uint repeats; /* impostors of objects that have a mesh or another quad too */
    uint bins[TRN_MAX_LISTS * TRN_DEPTH_BINS]; /* in meshlets */
};

/* An object with a mesh, between culling and listing. */
TRN_STRUCT(trn_near_object)
{
    uint bins[2], offsets[2];          /* where its solid meshlets go, and its others */
    uint meshlets[2];                  /* as trn_shape's */
    uint culled[2 * TRN_CULLED_WORDS]; /* a bit for each of the first of those */
};

/* The share of render.object_distance at which an object of this height ends: about 2 pixels. */
TRN_KERNEL float trn_object_range(float height)
{
    return trn_clamp(height * 0.125f, 0.06f, 1.0f);
}

/* And of render.object_mesh_distance, at which its mesh does. Small things keep theirs for longer
 * than their size alone would ask, since a player looks closely at what is near. */
TRN_KERNEL float trn_mesh_range(float height)
{
    return trn_clamp(trn_sqrt(height * (1.0f / 18.0f)), trn_clamp(0.4f * height, 0.4f, 0.7f), 1.5f);
}

/* What holds a shape of this radius, though its leaves grow with distance and the wind bends it. */
TRN_KERNEL float trn_sway_radius(float radius)
{
    return 1.1f * radius + 0.08f;
}

/* The first column and row of item `index` in a texture of items of `texels` each. */
TRN_KERNEL int trn_data_column(int index, int texels)
{
    return index * (texels / TRN_DATA_ROWS) & (TRN_DATA_WIDTH - 1);
}

TRN_KERNEL int trn_data_row(int index, int texels)
{
    return trn_int(trn_uint(index * (texels / TRN_DATA_ROWS)) / trn_uint(TRN_DATA_WIDTH)) *
           TRN_DATA_ROWS;
}

/* Where a row of frames starts in a layer. Row 3 is the end. */
TRN_KERNEL float trn_row_start(float row)
{
    return row < 0.5f ? 0.0f : row < 1.5f ? 0.4375f : 0.25f + 0.25f * row;
}

#endif
