/* Where the renderer's data is bound, and the std140 blocks that it fills. This file is both C,
 * with cglm's types, and GLSL. Positions are relative to the eye unless they say otherwise. */
#ifndef TRN_COMMON_LAYOUT_H
#define TRN_COMMON_LAYOUT_H

#include "kernels/cover.h"
#include "kernels/wind.h"

#define TRN_BLOCK_RECIPE 0
#define TRN_BLOCK_PALETTE 1
#define TRN_BLOCK_FRAME 2 /* for modules alone */
#define TRN_BLOCK_WORK 3  /* a dispatch's own input */
#define TRN_BLOCK_TRAILS 4

#define TRN_UNIT_HEIGHTS 0
#define TRN_UNIT_SHAPE 1
#define TRN_UNIT_COLOR 2
#define TRN_UNIT_COVER 3
#define TRN_UNIT_CHUNK_TABLE 4
#define TRN_UNIT_PAGES 5
#define TRN_UNIT_PAGE_TABLE 6
#define TRN_UNIT_PLATES 7
#define TRN_UNIT_SHADOWS 8
#define TRN_UNIT_NOISE 9
#define TRN_UNIT_DETAIL 10 /* in a dispatch, its own input */
#define TRN_UNIT_PICTURE 11

/* terrain_shading, terrain_output, terrain_pass, terrain_show and terrain_material. */
#define TRN_SHADING_BAKED 0
#define TRN_SHADING_FULL 2
#define TRN_OUTPUT_SRGB_FRAMEBUFFER 1
#define TRN_OUTPUT_LINEAR_HDR 2
#define TRN_PASS_FORWARD 0
#define TRN_PASS_DEPTH 1
#define TRN_PASS_GBUFFER 2
#define TRN_SHOW_SHADED 0
#define TRN_SHOW_BIOMES 1
#define TRN_SHOW_NORMALS 2
#define TRN_SHOW_LOD 3
#define TRN_SHOW_WIREFRAME 4
#define TRN_SHOW_OVERLAY 5
#define TRN_GRASS 0
#define TRN_ROCK 1
#define TRN_SAND 2
#define TRN_SNOW 3
#define TRN_SOIL 4
#define TRN_MATERIALS 5

#define TRN_MAX_JOBS 80   /* chunks or shadow tiles in one dispatch */
#define TRN_ATLAS_SHIFT 3 /* a layer of the chunk cache holds 8 x 8 chunks */

/* Pages start two texels early, so that a chunk and the border its normals need span few. */
#define TRN_PAGE_SHIFT 5
#define TRN_PAGE_LEAD 2
#define TRN_PAGES_ACROSS 32
#define TRN_PAGE_TABLE_WIDTH 64

#define TRN_SHADOW_TILE 32
#define TRN_CASCADE_SHIFT 3 /* each cascade's texels are 8 times the last's */

#define TRN_NOISE_SIZE 256
#define TRN_ANCHOR_PERIOD 2048.0f /* metres; every tiling texture's size divides it */
#define TRN_CLOUD_PERIOD 7000.0f
#define TRN_TIME_PERIOD 256.0f /* seconds; every oscillation's period divides it */

/* Each vector serves one step of growing a blade, so that none waits in registers for the next. */
TRN_STRUCT(trn_grass_look)
{
    vec4 size; /* height, width, clumping, the head's size */
    vec4 pose; /* tilt in radians, bend, clumping, flexibility */
    vec4 root_color, tip_color;
    vec4 head_color; /* w: the head's size */
};

/* How the world's cover looks. */
TRN_STRUCT(trn_palette)
{
    trn_cover_rules rules;
    vec4 material_colors[TRN_MATERIALS];   /* w: 1 for a game's own picture */
    vec4 material_textures[TRN_MATERIALS]; /* see src/field/palette.c */
    vec4 ground_tints[TRN_MAX_BIOMES];
    vec4 grass_tints[TRN_MAX_BIOMES];
    trn_grass_look grass[TRN_MAX_GRASS_KINDS];
};

/* One view in one frame. Its focus is the point that decides detail: its own eye, or that of the
 * view it borrows from. */
TRN_STRUCT(trn_frame)
{
    mat4 clip, unclip;
    ivec4 vertices;     /* the grid vertices at the eye (xy) and at the focus (zw) */
    ivec4 tree;         /* the roots' level, the chunk table's side */
    vec4 eye;           /* x and z from its vertex, world y; w: the grid's spacing */
    vec4 focus;         /* w: its clearance above the land, in grid steps */
    vec4 focus_in_cell; /* xy: in grid steps from its vertex */
    vec4 morph;    /* in a level's own cells: start, 1 / width, reach; w: the skirts' lower edge */
    vec4 game_eye; /* the eye in the game's space; w: log2 of a pixel's size at 1 m */
    vec4 anchor;   /* the eye modulo TRN_ANCHOR_PERIOD; w: time modulo TRN_TIME_PERIOD */
    vec4 depths;   /* normalised depth: the farthest, and two inside the frustum, nearer first */

    mediump vec4 sun; /* toward it */
    mediump vec4 sun_color, ambient, zenith, horizon, glow;
    vec4 haze;         /* per metre at the eye, 1 / view distance, 1 / scale height */
    vec4 clouds;       /* texture offset, height above the eye, threshold */
    vec4 cloud_shadow; /* texture offset per metre below them; strength; their height as drawn */
    vec4 cascades[2];  /* the eye's texture coordinate, its change per metre, the radius */
    vec4 grass;        /* near, 1 / distance, 1 if there are blades, how plainly gusts show */
    vec4 water;        /* the level, 1 / clarity */
    mediump vec4 water_color;
    vec4 overlay;          /* the eye's texture coordinate, and its change per metre */
    vec4 wind_noise, wind; /* a trn_wind_field */
};

#endif
