/* What the dispatch that grows one view's blades is told: shaders/grass/sow.comp's own uniforms. */
#ifndef TRN_GRASS_SOWING_H
#define TRN_GRASS_SOWING_H

#include "gpu/uniforms.h"
#include "grass/layout.h"

#define TRN_SOWING_UNIFORMS(ONE, MANY)                                                             \
    ONE(highp, ivec2, eye_cell)   /* on the blades' lattice */                                     \
    ONE(highp, vec2, eye_in_cell) /* in cells */                                                   \
    ONE(highp, float, rise)       /* of the eye, since the tiles were chosen */                    \
    ONE(highp, float, density)    /* blades a square metre, out to grass_near */                   \
    ONE(highp, float, widening)   /* a factor on their width */                                    \
    ONE(highp, vec3, detail_ends) /* where blades of 15, 7 and 3 vertices end */                   \
    ONE(highp, ivec4, firsts)     /* where each detail's part of the buffer starts, and the end */ \
    ONE(highp, int, counter)      /* the first word of this update's counts */                     \
    ONE(highp, int, next_counter)                                                                  \
    MANY(highp, vec4, planes, 4) /* the frustum's sides */

TRN_UNIFORM_STRUCT(trn_sowing, TRN_SOWING_UNIFORMS);

#endif
