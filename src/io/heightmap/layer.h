/* A heightmap layer's raster: of samples that the world already has, or of new ones. */
#ifndef TRN_IO_HEIGHTMAP_LAYER_H
#define TRN_IO_HEIGHTMAP_LAYER_H

#include "world/heightmap/heightmap.h"

/* Sets rasters[index] for a heightmap layer of `config`, whose `data` it points at the world's own
 * copy. A map that the world or an earlier entry of `rasters` holds is not decoded again. */
terrain_result trn_heightmap_open(const terrain_world *world, terrain_world_config *config,
                                  uint32_t index, trn_raster **rasters, terrain_error *error);

#endif
