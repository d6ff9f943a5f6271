/* One view's grass: compute writes its blades to a buffer, and indirect draws read them. */
#ifndef TRN_GRASS_GRASS_H
#define TRN_GRASS_GRASS_H

#include "grass/tiles.h"

#define TRN_BLADE_SIZE (TRN_BLADE_VECTORS * sizeof(ivec4))

extern const trn_shader trn_sow_shader, trn_curved_blade_shader;
extern const trn_strip trn_blade_strips[TRN_BLADE_DETAILS];

typedef struct trn_grass {
    uint32_t capacity;
    trn_buffer blades;   /* the sowing says where each detail's are */
    trn_buffer commands; /* two sets, which take turns */
    size_t turn;         /* the latest dispatch's */
    trn_stream tile_stream, trail_stream;
    GLuint vertex_array;
    trn_sowing sowing;
    trn_trails trails;
    trn_tiles tiles;
} trn_grass;

terrain_result trn_grass_create(trn_grass *grass, trn_gpu *gpu, uint32_t capacity,
                                terrain_error *error);
void trn_grass_destroy(trn_grass *grass, trn_gpu *gpu);

/* Grows this frame's blades, thinned by `scale`. The view's frame block and textures are bound. */
terrain_result trn_grass_update(trn_grass *grass, trn_field *field, const trn_selection *selection,
                                const trn_track *tracks, double time, float scale,
                                terrain_error *error);

terrain_result trn_grass_draw(const trn_grass *grass, trn_shaders *shaders, terrain_pass pass,
                              terrain_error *error);

/* Reads the draws' commands back, which waits for the GPU. */
terrain_result trn_grass_count(const trn_grass *grass, trn_gpu *gpu, terrain_blade_count *count,
                               terrain_error *error);

#endif
