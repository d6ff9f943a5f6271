/* Filling the holes in measured heights. */
#ifndef TRN_WORLD_HEIGHTMAP_VOIDS_H
#define TRN_WORLD_HEIGHTMAP_VOIDS_H

#include "world/heightmap/plane.h"

/* Stretches a smooth sheet over each area of NaN. Fails if there is nothing else. */
terrain_result trn_voids_fill(const terrain_allocator *allocator, const trn_plane *plane,
                              terrain_error *error);

#endif
