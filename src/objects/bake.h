/* Bakes the impostors of a library. */
#ifndef TRN_OBJECTS_BAKE_H
#define TRN_OBJECTS_BAKE_H

#include "objects/library.h"

/* Where one layer is drawn, at twice its size. */
typedef struct trn_oven {
    trn_texture colors, shapes, depth;
    GLuint drawing, reading; /* framebuffers */
} trn_oven;

extern const trn_shader trn_bake_shader;

/* It also makes the library's two textures of impostors. */
terrain_result trn_oven_create(trn_oven *oven, trn_gpu *gpu, trn_library *library, int layers,
                               terrain_error *error);
void trn_oven_destroy(trn_oven *oven, trn_gpu *gpu);

/* For use in an update. It puts back the framebuffers, and all state that draws depend on. */
terrain_result trn_oven_bake(const trn_oven *oven, trn_shaders *shaders, const trn_library *library,
                             const trn_shape *shape, terrain_error *error);

#endif
