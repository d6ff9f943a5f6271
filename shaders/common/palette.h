/* How the world's cover looks: a std140 block. This file is both C, with cglm's types, and GLSL. */
#ifndef TRN_COMMON_PALETTE_H
#define TRN_COMMON_PALETTE_H

#include "kernels/cover.h"

/* terrain_material. */
#define TRN_GRASS 0
#define TRN_ROCK 1
#define TRN_SAND 2
#define TRN_SNOW 3
#define TRN_SOIL 4
#define TRN_MATERIALS 5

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
    vec4 material_colors[TRN_MATERIALS];   /* w: 1 for a game's own picture */
    vec4 material_textures[TRN_MATERIALS]; /* see src/field/palette.c */
    vec4 ground_tints[TRN_MAX_BIOMES];
    vec4 grass_tints[TRN_MAX_BIOMES];
    trn_grass_look grass[TRN_MAX_GRASS_KINDS];
};

#endif
