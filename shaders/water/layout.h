/* What the water's C and GLSL must agree on. This file is both. */
#ifndef TRN_WATER_LAYOUT_H
#define TRN_WATER_LAYOUT_H

#include "common/layout.h"

#define TRN_UNIT_RIPPLES TRN_UNIT_OWN_0
#define TRN_UNIT_MIRROR TRN_UNIT_OWN_1
#define TRN_UNIT_SHEET TRN_UNIT_OWN_2 /* only where there is a cache, and so no page is read */

#define TRN_RIPPLES_SIZE 256

/* The mirror's table has this many bearings for each of its distances. A bearing's distances are
 * one work group, so there are at most 128. */
#define TRN_MIRROR_ASPECT 4
#define TRN_MIRROR_DISTANCES(shading) (32 << (shading))
#define TRN_MIRROR_SECTORS 32 /* of bearings that are renewed together; a bit of a word each */

#define TRN_RIBBON_FASTEST 8.0f /* m/s, at a byte's end */

#endif
