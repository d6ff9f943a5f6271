/* Where the renderer's data is bound, and the sizes that C and GLSL must agree on. This file is
 * both. Positions in shaders are relative to the eye unless they say otherwise. */
#ifndef TRN_COMMON_LAYOUT_H
#define TRN_COMMON_LAYOUT_H

#include "kernels/cover.h"
#include "kernels/wind.h"

#define TRN_BLOCK_RECIPE 0
#define TRN_BLOCK_PALETTE 1
#define TRN_BLOCK_FRAME 2 /* for modules alone */
#define TRN_BLOCK_WORK 3  /* a dispatch's own input */
#define TRN_BLOCK_TRAILS 4

/* The first eight units are bound for every shader, and a game's modules get the same eight. */
#define TRN_UNIT_HEIGHTS 0
#define TRN_UNIT_SHAPE 1
#define TRN_UNIT_COLOR 2
#define TRN_UNIT_PLATES 2 /* no program that reads the recipe reads cached colours */
#define TRN_UNIT_COVER 3
#define TRN_UNIT_CHUNK_TABLE 4
#define TRN_UNIT_NOISE 5
#define TRN_UNIT_SHADOWS 6
#define TRN_UNIT_SKY 7

/* The rest are bound by whoever draws or dispatches next. */
#define TRN_UNIT_OWN_0 8
#define TRN_UNIT_OWN_1 9
#define TRN_UNIT_OWN_2 10
#define TRN_UNIT_OWN_3 11

/* Pages take the cache's units where there is no cache. Otherwise few programs read them, and those
 * have two units of their own and not four. */
#ifndef TRN_DIRECT
#define TRN_DIRECT 0
#endif
#if TRN_DIRECT
#define TRN_UNIT_PAGES TRN_UNIT_HEIGHTS
#define TRN_UNIT_PAGE_TABLE TRN_UNIT_SHAPE
#else
#define TRN_UNIT_PAGES TRN_UNIT_OWN_2
#define TRN_UNIT_PAGE_TABLE TRN_UNIT_OWN_3
#endif

/* terrain_shading, terrain_output, terrain_pass and terrain_show. */
#define TRN_SHADING_BAKED 0
#define TRN_SHADING_FULL 2
#define TRN_OUTPUT_SRGB_FRAMEBUFFER 1
#define TRN_OUTPUT_LINEAR_HDR 2
#define TRN_PASS_FORWARD 0
#define TRN_PASS_DEPTH 1
#define TRN_PASS_GBUFFER 2
#define TRN_WRITES_MOTION (TRN_MOTION != 0 && TRN_PASS == TRN_PASS_GBUFFER)
#define TRN_SHOW_SHADED 0
#define TRN_SHOW_BIOMES 1
#define TRN_SHOW_NORMALS 2
#define TRN_SHOW_LOD 3
#define TRN_SHOW_WIREFRAME 4
#define TRN_SHOW_OVERLAY 5

/* In one draw, where trn_gpu.limits_instances: PowerVR is reported to fail at more. */
#define TRN_MOST_INSTANCES 16384

#define TRN_MAX_JOBS 80 /* chunks or shadow tiles in one dispatch */
#define TRN_JOB_KEEPS_HEIGHTS 0x1000000
#define TRN_ATLAS_SHIFT 3 /* a layer of the chunk cache holds 8 x 8 chunks */

/* Pages start two texels early, so that a chunk and the border its normals need span few. */
#define TRN_PAGE_SHIFT 5
#define TRN_PAGE_LEAD 2
#define TRN_PAGES_ACROSS 32
#define TRN_PAGE_TABLE_WIDTH 64

#define TRN_SHADOW_TILE 32
#define TRN_FIRST_CROWN_LAYER 2 /* of the shadow map: the hills' cascades come first */
#define TRN_CROWN_LAYERS 3
#define TRN_SHADOWS_OF_CROWNS 2 /* TRN_SHADOWS where objects cast them too */
#define TRN_CASCADE_SHIFT 3     /* each cascade's texels are 8 times the last's */

#define TRN_NOISE_SIZE 256
#define TRN_ANCHOR_PERIOD 2048.0f /* metres; every tiling texture's size divides it */
#define TRN_TIME_PERIOD 256.0f    /* seconds; every oscillation's period divides it */

#endif
