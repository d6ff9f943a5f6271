/* Draws the ground, and keeps its materials' textures. */
#ifndef TRN_GROUND_GROUND_H
#define TRN_GROUND_GROUND_H

#include "field/selection.h"

enum {
    TRN_DETAIL_SIZE = 256,
    TRN_PICTURE_SIZE = 512
};

extern const trn_shader trn_ground_shader;

typedef struct trn_ground {
    trn_texture details;  /* see shaders/ground/materials.glsl */
    trn_texture pictures; /* made when a game first replaces a material */
    trn_texture overlay;
    terrain_region overlay_region;
} trn_ground;

terrain_result trn_ground_create(trn_ground *ground, trn_shaders *shaders, terrain_error *error);
void trn_ground_destroy(trn_ground *ground, trn_gpu *gpu);

/* Writes one material's procedural detail. The mipmaps are left to the caller. */
terrain_result trn_ground_make_detail(trn_ground *ground, trn_shaders *shaders, int material,
                                      terrain_error *error);

/* Adds what it draws to `triangles`. */
terrain_result trn_ground_draw(const trn_ground *ground, trn_field *field,
                               const trn_selection *selection, terrain_pass pass,
                               uint32_t *triangles, terrain_error *error);

#endif
