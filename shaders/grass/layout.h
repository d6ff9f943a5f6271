/* The grass's blocks, for both C and GLSL. */
#ifndef TRN_GRASS_LAYOUT_H
#define TRN_GRASS_LAYOUT_H

#include "common/layout.h"

/* Blades stand on a lattice of 1/32 m. A tile of level n has one candidate for every 2^n x 2^n of
 * its cells. */
#define TRN_BLADE_CELLS_PER_METER 32.0f
#define TRN_BLADE_TOP_LEVEL 10

#define TRN_BLADE_DETAILS 3 /* of 15, 7 and 3 vertices */

#define TRN_TRAILS 32
#define TRN_TRAIL_POINTS 9

TRN_STRUCT(trn_sowing)
{
    ivec4 eye_cell;           /* xy: on the blades' lattice */
    vec4 eye_in_cell;         /* xy: in cells */
    vec4 density;             /* blades a square metre out to `near`; a factor on their width */
    vec4 detail_ends;         /* where blades of 15 and of 7 vertices end */
    ivec4 firsts, capacities; /* each detail's part of the buffer */
    vec4 planes[6];
};

/* xyz, and how far the grass there is still pushed: 1 at the body, falling along its trail. */
TRN_STRUCT(trn_trail)
{
    vec4 points[TRN_TRAIL_POINTS];
    vec4 radius;
};

/* 48 bytes, written once by compute and read as instanced attributes. */
TRN_STRUCT(trn_blade)
{
    float x, y, z;
    uint side;         /* halves: x and z of half its width */
    uint chord_xy;     /* halves: from root to tip */
    uint chord_z_bend; /* halves */
    uint root_color;   /* roots of rgb; the morph toward the next detail */
    uint tip_color;    /* roots of rgb; the nearness */
    uint head_color;   /* roots of rgb; 16 x the head's size */
    uint ground; /* its normal's x and z; trn_daylight's sun; its sky and the biome, 4 bits each */
    uint haze_rg, haze_ba; /* halves */
};

#endif
