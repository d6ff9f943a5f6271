/* A config's artists' maps: of pictures that the world already has, or of new ones. */
#ifndef TRN_IO_MAPS_H
#define TRN_IO_MAPS_H

#include "world/cover/maps.h"
#include "world/raster.h"

/* Points each map's `data` at the world's own copy. `rasters` are the layers', of which the first
 * heightmap is where a map lies by default. Gives NULL for a config without maps. */
terrain_result trn_maps_open(const terrain_world *world, terrain_world_config *config,
                             trn_raster *const *rasters, trn_maps **maps, terrain_error *error);

#endif
