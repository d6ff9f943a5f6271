/* Making a layer's heightmap, and finding it in a world. */
#ifndef TRN_WORLD_HEIGHTMAP_HEIGHTMAP_H
#define TRN_WORLD_HEIGHTMAP_HEIGHTMAP_H

#include "world/heightmap/placement.h"

/* Retains `samples`. `spacing` is the map's along X and Z, and `grid_spacing` the world's. The
 * caller sets `release`. */
terrain_result trn_heightmap_create(trn_samples *samples, const terrain_heightmap_layer *layer,
                                    trn_map_scale scale, const double spacing[2],
                                    double grid_spacing, trn_heightmap **created,
                                    terrain_error *error);

/* The heightmap of a world's layer, or NULL. */
const trn_heightmap *trn_heightmap_of(const terrain_world *world, uint32_t layer);

#endif
