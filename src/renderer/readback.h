/* The queue of colliders that the GPU has been asked for. */
#ifndef TRN_RENDERER_READBACK_H
#define TRN_RENDERER_READBACK_H

#include <terrain/readback.h>

#include "field/pages.h"
#include "gpu/shaders.h"

typedef struct trn_collider_request {
    terrain_collider_config config;
    terrain_chunk chunk;
    const terrain_world *snapshot; /* so that the holes are of the same moment as the heights */
    trn_buffer heights;            /* kept for the next request in this place */
    GLsync fence;
} trn_collider_request;

/* Starts zeroed. */
typedef struct trn_readback {
    trn_collider_request ring[TERRAIN_MAX_READBACKS];
    unsigned first, count;

    /* Its own, since the views may hold all of the field's. */
    trn_pages pages;
    uint64_t paged_revision;

    terrain_collider delivered;
    float *memory;   /* its heights, then its holes */
    size_t capacity; /* of `memory`, in vertices */
} trn_readback;

/* The smallest shader that holds the height hook. */
extern const trn_shader trn_readback_shader;

void trn_readback_destroy(trn_readback *readback, trn_gpu *gpu);

#endif
