/* The grass's structs, for both C and GLSL. */
#ifndef TRN_GRASS_LAYOUT_H
#define TRN_GRASS_LAYOUT_H

#include "common/layout.h"

/* Blades stand on a lattice of 1/32 m. A tile of level n has one candidate for every 2^n x 2^n of
 * its cells. */
#define TRN_BLADE_CELLS_PER_METER 32.0f
#define TRN_BLADE_TOP_LEVEL 10

#define TRN_BLADE_DETAILS 3 /* of 15, 7 and 3 vertices */

/* How much wider blades grow as they become one triangle, and when they are seen from above. */
#define TRN_STRAIGHT_WIDENING 0.3f
#define TRN_AERIAL_WIDENING 0.4f

#define TRN_TRAILS 32
#define TRN_TRAIL_POINTS 9

/* A square of candidates. */
TRN_STRUCT(trn_tile)
{
    ivec4 place; /* its first square, its level, and a bit for each trail that touches it */
    /* The height of its middle; how far from a root at that height a blade can show; the least
     * height between the focus and a root. */
    vec4 extent;
};

/* xyz, and how far the grass there is still pushed: 1 at the body, falling along its trail. */
TRN_STRUCT(trn_trail)
{
    vec4 points[TRN_TRAIL_POINTS];
    vec4 radius;
};

/* Three uvec4, written once by compute and read as instanced attributes: see blade.glsl. */
#define TRN_BLADE_VECTORS 3

#endif
