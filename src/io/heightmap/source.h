/* Where a layer's samples come from: a map that the world already has, or a new one. */
#ifndef TRN_IO_HEIGHTMAP_SOURCE_H
#define TRN_IO_HEIGHTMAP_SOURCE_H

#include "io/disk.h"
#include "world/heightmap/heightmap.h"

/* What trn_samples.source points to. */
typedef struct trn_map_source {
    trn_shared shared;
    terrain_heightmap_layer settings; /* as they were when it was decoded; `data` is `copy` */
    char path[TRN_PATH_SIZE];         /* absolute; empty for a map from memory */
    unsigned char copy[];
} trn_map_source;

/* Sets rasters[index] for a heightmap layer of `config`, whose `data` it points at the world's own
 * copy. A map that the world or an earlier entry of `rasters` holds is not decoded again. */
terrain_result trn_heightmap_open(const terrain_world *world, terrain_world_config *config,
                                  uint32_t index, trn_raster **rasters, terrain_error *error);

#endif
