/* How the world's cover looks: a std140 block. This file is both C, with cglm's types, and GLSL.
 *
 * A *finish* is one way of drawing ground. Grass, rock and snow meet nearly everywhere, so each has
 * a share of its own in every texel. All other finishes are *loose*: a texel names the strongest
 * two, in four bits each. A loose material's finish is its terrain_material, and the three numbers
 * that grass, rock and snow leave free are kinds of soil.
 *
 * The ground's colours are kept as their square roots, called *tones*. Tones spend 8 bits where the
 * eye needs them, and are mixed as they are, so that filtering a texture mixes them the same way.
 */
#ifndef TRN_COMMON_PALETTE_H
#define TRN_COMMON_PALETTE_H

#include "kernels/paint.h"
#include "kernels/woods.h"

#define TRN_FINISH_LITTER TRN_GRASS /* the floor of a wood */
#define TRN_FINISH_SCREE TRN_ROCK
#define TRN_FINISH_CROWNS TRN_SNOW /* its roof, from afar */
#define TRN_FINISH_GRASS 16
#define TRN_FINISH_ROCK 17
#define TRN_FINISH_SNOW 18
#define TRN_FINISHES 19

/* The layers of the patterns' texture. The first six are terrain_pattern. */
#define TRN_PATTERN_EARTH 0
#define TRN_PATTERN_RIPPLES 1
#define TRN_PATTERN_GRAVEL 2
#define TRN_PATTERN_LEAVES 3
#define TRN_PATTERN_COBBLES 4
#define TRN_PATTERN_MOTTLE 5
#define TRN_PATTERN_BLADES 6
#define TRN_PATTERN_TUSSOCKS 7
#define TRN_PATTERN_MEADOW 8
#define TRN_PATTERN_CROWNS 9
#define TRN_PATTERN_ROCK 10 /* three of them, from the smallest size up */
#define TRN_PATTERN_COLUMNS 13
#define TRN_PATTERN_BEDS 14
#define TRN_PATTERN_STONES 15
#define TRN_PATTERN_MOSS 16
#define TRN_PATTERN_SWARD 17
#define TRN_PATTERN_SCRUB 18
#define TRN_PATTERNS 19
#define TRN_PATTERN_SHIFT 8 /* 256 texels a side */

/* What multiplies the colour of grass in the lushest patches, and in the driest. */
#define TRN_LUSH_TINT 0.46f, 0.74f, 0.95f
#define TRN_DRY_TINT 1.56f, 1.18f, 1.3f

/* A wood from afar over the colour of its leaves: the rest is lost in its own shade. */
#define TRN_CANOPY_LIT 0.68f

/* Patterns are drawn 2, 16, 128 and 1,024 m wide, and each *range* of distance blends two. */
#define TRN_RANGES 3

/* In metres: 16 of the widest pattern, after which it and its warp both repeat. Floats still
 * resolve a millimetre at half of this. */
#define TRN_PATTERN_PERIOD 16384.0f

TRN_STRUCT(trn_finish_look)
{
    vec4 tone;               /* w: 1 where a game's picture has replaced it */
    vec4 accent;             /* the tone that a pattern's accent adds; w: roughness */
    vec4 ranges[TRN_RANGES]; /* the smaller and the larger pattern, their bump and their contrast */
    vec4 picture;      /* repeats a metre; log2 texels a metre; layers of albedo and normals */
    vec4 picture_gain; /* 1 / the picture's mean; w: 1 if it has normals */
};

/* Each vector serves one step of growing a blade, so that none waits in registers for the next. */
TRN_STRUCT(trn_grass_look)
{
    vec4 size; /* height, width, clumping, the head's size */
    vec4 pose; /* tilt in radians, bend, clumping, flexibility */
    vec4 root_color, tip_color;
    vec4 head_color; /* w: the head's size */
};

TRN_STRUCT(trn_palette)
{
    trn_cover_rules rules;
    trn_wood_rules woods;
    trn_finish_look finishes[TRN_FINISHES];
    vec4 sheerness; /* x: 1 where cliffs break off sheer, as sandstone does */
    vec4 ground_tints[TRN_MAX_BIOMES];
    vec4 grass_tints[TRN_MAX_BIOMES];
    vec4 field_colors[TRN_MAX_GRASS_KINDS]; /* of each kind from afar */
    trn_grass_look grass[TRN_MAX_GRASS_KINDS];
};

#endif
