/* The cached height mode's textures, and the two dispatches that fill a chunk's part of them. */
#ifndef TRN_FIELD_CACHE_H
#define TRN_FIELD_CACHE_H

#include "field/jobs.h"
#include "gpu/shaders.h"

typedef struct trn_cache {
    trn_texture heights, surfaces[3]; /* shape, colour and cover */
    trn_texture fine_heights;         /* kept, so that a change of cover evaluates no height */
} trn_cache;

terrain_result trn_cache_create(trn_cache *cache, trn_shaders *shaders, int capacity,
                                terrain_error *error);
void trn_cache_destroy(trn_cache *cache, trn_gpu *gpu);

extern const trn_shader *const trn_cache_shaders[]; /* ends with NULL */

/* Builds the chunks that `jobs` lists, and empties it. */
terrain_result trn_cache_build(trn_cache *cache, trn_jobs *jobs, trn_shaders *shaders,
                               terrain_error *error);

/* Runs the first dispatch on a job that writes nothing. Do so before any page is uploaded: NVIDIA's
 * driver takes several milliseconds to write into a large texture that no shader has used. */
terrain_result trn_cache_rehearse(trn_cache *cache, trn_jobs *jobs, trn_shaders *shaders,
                                  terrain_error *error);

/* On their units, moved up to `first`. */
void trn_cache_bind(const trn_cache *cache, trn_gpu *gpu, GLuint first);

#endif
