/* The cached height mode's textures, and the two dispatches that fill a chunk's part of them. */
#ifndef TRN_FIELD_CACHE_H
#define TRN_FIELD_CACHE_H

#include "field/jobs.h"
#include "gpu/shaders.h"

typedef struct trn_cache {
    trn_texture heights, surfaces[3]; /* shape, colour and cover */
    trn_texture fine_heights;         /* between the dispatches, a layer for each job */
    trn_jobs jobs;
} trn_cache;

/* After a failure, destroy it. So with every part of the renderer. */
terrain_result trn_cache_create(trn_cache *cache, trn_shaders *shaders, int capacity,
                                terrain_error *error);
void trn_cache_destroy(trn_cache *cache, trn_gpu *gpu);

/* Builds the programs, so that trn_cache_build cannot fail after chunks were promised. */
terrain_result trn_cache_prepare(trn_shaders *shaders, terrain_error *error);
terrain_result trn_cache_build(trn_cache *cache, trn_shaders *shaders, terrain_error *error);

void trn_cache_bind(const trn_cache *cache, trn_gpu *gpu);

#endif
