/* Draws the ground, and keeps its materials' textures. */
#ifndef TRN_GROUND_GROUND_H
#define TRN_GROUND_GROUND_H

#include "scene/feature.h"

enum {
    TRN_DETAIL_SIZE = 256,
    TRN_PICTURE_SIZE = 512
};

extern const trn_feature trn_ground_feature;
extern const trn_shader trn_ground_shader;

/* What the feature keeps. */
typedef struct trn_ground {
    uint32_t detailed;    /* a bit for each material whose layer of `details` is written */
    trn_texture details;  /* see shaders/ground/materials.glsl */
    trn_texture pictures; /* made when a game first replaces a material */
    trn_texture overlay;
    terrain_region overlay_region;
} trn_ground;

/* Makes the texture of details, with no layer written, unless it exists. */
terrain_result trn_ground_reserve_details(trn_ground *ground, trn_gpu *gpu, terrain_error *error);

/* Binds the textures that its shaders read on their own units. */
void trn_ground_bind(const trn_context *context);

#endif
