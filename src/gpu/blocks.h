/* The shaders' blocks, as C structs. cglm's types have GLSL's names and std140's sizes. */
#ifndef TRN_GPU_BLOCKS_H
#define TRN_GPU_BLOCKS_H

#define CGLM_ALL_UNALIGNED /* the game's allocator promises no more than malloc's alignment */
#include <cglm/cglm.h>

#define mediump

#include "base/dialect.h"
#include "common/layout.h"
#include "common/palette.h"

static inline void trn_vec4_set(vec4 vector, float x, float y, float z, float w)
{
    vector[0] = x;
    vector[1] = y;
    vector[2] = z;
    vector[3] = w;
}

static inline void trn_vec4_color(vec4 vector, const float color[3], float w)
{
    trn_vec4_set(vector, color[0], color[1], color[2], w);
}

/* From 0 up to `period`. */
static inline float trn_wrap(double value, double period)
{
    return (float)(value - period * floor(value / period));
}

#endif
