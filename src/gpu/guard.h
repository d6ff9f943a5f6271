/* Makes the library a polite guest: saves the game's GL state, sets neutral state, and restores. */
#ifndef TRN_GPU_GUARD_H
#define TRN_GPU_GUARD_H

#include "gpu/gpu.h"

/* Each covers the program, the vertex array, textures, samplers and uniform buffers as well. */
typedef enum trn_guard_scope {
    TRN_GUARD_COMPUTE, /* also uploads, images, and storage, copy and pixel-unpack buffers */
    TRN_GUARD_DRAW     /* also the fixed-function state, and the indirect buffer */
} trn_guard_scope;

typedef struct trn_buffer_range {
    GLint buffer;
    GLint64 start, size;
} trn_buffer_range;

/* What ES 3.2 and desktop OpenGL keep for each draw buffer, and ES 3.1 once for all. */
typedef struct trn_blending {
    GLint factors_and_equations[6];
    GLboolean color_mask[4];
    GLint enabled;
} trn_blending;

typedef struct trn_guard {
    trn_guard_scope scope;
    bool restores;

    GLint program, vertex_array, active_texture;
    GLint textures[TRN_TEXTURE_UNITS][2], samplers[TRN_TEXTURE_UNITS];
    trn_buffer_range uniform_ranges[TRN_UNIFORM_BINDINGS], storage_ranges[TRN_STORAGE_BINDINGS];
    GLint buffers[7];

    GLint images[TRN_IMAGE_UNITS][6];
    GLint unpack[8];

    trn_blending blending[TRN_DRAW_BUFFERS];
    GLboolean switches[19], depth_mask;
    GLint depth_function, cull_face, front_face;
    GLfloat polygon_offset[2];
} trn_guard;

void trn_guard_enter(trn_guard *guard, const trn_gpu *gpu, trn_guard_scope scope, bool restores);
void trn_guard_leave(const trn_guard *guard, const trn_gpu *gpu);

#endif
