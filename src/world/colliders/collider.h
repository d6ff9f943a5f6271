/* Collider patches, for the rest of the library. */
#ifndef TRN_WORLD_COLLIDERS_COLLIDER_H
#define TRN_WORLD_COLLIDERS_COLLIDER_H

#include <terrain/collider.h>

#include "world/grid.h"

terrain_result trn_collider_check_config(const terrain_collider_config *config,
                                         terrain_error *error);

/* Checks the config, and that the chunk meets the world. */
terrain_result trn_collider_check(const terrain_collider_config *config, terrain_chunk chunk,
                                  terrain_error *error);

/* The vertices of a checked chunk. */
trn_rect trn_chunk_rect(const terrain_collider_config *config, terrain_chunk chunk);

/* As terrain_world_collider, for checked arguments. `surface` holds the heights of all (cells + 1)
 * squared vertices of the chunk, row by row, with the edits applied; if it is NULL, the world
 * computes them. Holes always come from the world. */
void trn_collider_fill(const terrain_world *world, const terrain_collider_config *config,
                       terrain_chunk chunk, const float *surface, float *heights, uint8_t *holes,
                       terrain_collider *collider);

#endif
