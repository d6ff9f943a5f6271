/* The queue of colliders that the GPU has been asked for. */
#ifndef TRN_FIELD_READBACK_H
#define TRN_FIELD_READBACK_H

#include <terrain/readback.h>

#include "field/field.h"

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

/* Starts on a collider, whose config has been checked. The queue has room. It needs a guard. */
terrain_result trn_readback_request(trn_readback *readback, trn_field *field,
                                    const terrain_collider_config *config, terrain_chunk chunk,
                                    terrain_error *error);

/* Delivers the oldest request if the GPU has finished it, and otherwise leaves `collider` alone. */
terrain_result trn_readback_poll(trn_readback *readback, trn_gpu *gpu,
                                 const terrain_collider **collider, terrain_error *error);

/* Frees the pages, and the buffers that no request is using. */
void trn_readback_trim(trn_readback *readback, trn_gpu *gpu);
void trn_readback_destroy(trn_readback *readback, trn_gpu *gpu);

#endif
