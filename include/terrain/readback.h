/* Colliders that the GPU computes, read back without waiting for it. They are the only ones that a
 * world has whose height hook lacks a C function. */
#ifndef TERRAIN_READBACK_H
#define TERRAIN_READBACK_H

#include <terrain/collider.h>
#include <terrain/renderer.h>

#define TERRAIN_MAX_READBACKS 32

/* Starts on the collider of any chunk, in view or not, of the world as it is now. It dispatches
 * compute work, so call it just before the frame's updates. More than TERRAIN_MAX_READBACKS
 * requests that have not been delivered are TERRAIN_ERROR_LIMIT. */
TERRAIN_API terrain_result terrain_renderer_request_collider(terrain_renderer *renderer,
                                                             const terrain_collider_config *config,
                                                             terrain_chunk chunk,
                                                             terrain_error *error);

/* Delivers the oldest request if the GPU has finished it, and otherwise sets `collider` to NULL.
 * The collider and its arrays are the renderer's, and last until the next poll. */
TERRAIN_API terrain_result terrain_renderer_poll_collider(terrain_renderer *renderer,
                                                          const terrain_collider **collider,
                                                          terrain_error *error);

#endif
