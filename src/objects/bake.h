/* Bakes the impostors of a library. */
#ifndef TRN_OBJECTS_BAKE_H
#define TRN_OBJECTS_BAKE_H

#include "objects/library.h"

/* Where one layer is drawn, at twice its size. */
typedef struct trn_oven {
    trn_texture colors, shapes, depth;
    trn_texture paint;       /* where a layer of the library's paints is made */
    GLuint drawing, reading; /* framebuffers */
} trn_oven;

extern const trn_shader trn_bake_shader;

/* It also makes the library's two textures of impostors. */
terrain_result trn_oven_create(trn_oven *oven, trn_gpu *gpu, trn_library *library, int layers,
                               terrain_error *error);
void trn_oven_destroy(trn_oven *oven, trn_gpu *gpu);

/* Copies the oven's paint, with its mip levels, into a layer of the library's. */
void trn_oven_keep_paint(const trn_oven *oven, trn_gpu *gpu, const trn_library *library, int layer);

/* Both are for use in an update. They put back the framebuffers, and all state that draws depend
 * on. */
terrain_result trn_oven_bake(const trn_oven *oven, trn_shaders *shaders, const trn_library *library,
                             const trn_shape *shape, terrain_error *error);

#endif
