/* A game's own meshes and textures for one kind, made ready for the GPU. */
#ifndef TRN_OBJECTS_MODEL_H
#define TRN_OBJECTS_MODEL_H

#include <terrain/object_models.h>

#include "gpu/gpu.h"
#include "objects/quads.h"

/* It never changes. The renderer holds a reference, and so does each library that draws it. */
typedef struct trn_model {
    int references;
    int variant_count;
    trn_packed_shape variants[TERRAIN_MAX_MODEL_VARIANTS];
    trn_texture textures;
} trn_model;

/* `source` has its images in memory. Both need a trn_guard. */
terrain_result trn_model_create(trn_gpu *gpu, const terrain_object_model *source, trn_model **model,
                                terrain_error *error);
void trn_model_release(trn_model *model, trn_gpu *gpu); /* accepts NULL */

/* All that can be told without its images' pixels. */
terrain_result trn_model_check(const terrain_object_model *source, terrain_error *error);

#endif
