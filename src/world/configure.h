/* Makes a world's state from a config. It builds a whole new state, sharing with the old one what
 * has not changed, and swaps them only once nothing can fail; so a failure changes nothing, and a
 * snapshot keeps the state that it had. */
#ifndef TRN_WORLD_CONFIGURE_H
#define TRN_WORLD_CONFIGURE_H

#include "world/cover/maps.h"
#include "world/raster.h"

/* Gives the world a config that has passed trn_table_check. `rasters` has an entry for each layer,
 * and the world retains those that are not NULL; each heightmap layer needs one. A plates layer
 * without one is simulated here. */
terrain_result trn_world_configure(terrain_world *world, const terrain_world_config *config,
                                   trn_raster *const *rasters, terrain_error *error);

/* The same, but with other artists' maps. The world retains `maps` unless it is NULL. */
terrain_result trn_world_configure_with(terrain_world *world, const terrain_world_config *config,
                                        trn_raster *const *rasters, trn_maps *maps,
                                        terrain_error *error);

#endif
