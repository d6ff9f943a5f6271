/* Makes the raster that a plates layer reads. */
#ifndef TRN_WORLD_PLATES_CREATE_H
#define TRN_WORLD_PLATES_CREATE_H

#include "world/raster.h"

/* The raster of `config`'s plates, with a reference for the caller. `known` is an earlier plates
 * raster or NULL; its map is used again if the same plates would come out, or drifted on if they
 * would after more steps. `heights` is NULL, or the last step's plane if that is known already. */
terrain_result trn_plates_raster(const terrain_world_config *config, const trn_raster *known,
                                 const uint32_t *heights, trn_raster **raster,
                                 terrain_error *error);

#endif
