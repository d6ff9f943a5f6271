/* What the rest of the world needs from the plates. */
#ifndef TRN_WORLD_PLATES_PLATES_H
#define TRN_WORLD_PLATES_PLATES_H

#include "world/raster.h"
#include "world/settings/table.h"

extern const terrain_section trn_plates_section;

#define TRN_PLATES_SECTIONS &trn_plates_section

#define TRN_CONTINENTS_PRESET "layer1: source=plates;"

/* The raster of `config`'s plates, with a reference for the caller. `known` is an earlier plates
 * raster or NULL; its map is used again if the same plates would come out. */
terrain_result trn_plates_raster(const terrain_world_config *config, trn_raster *known,
                                 trn_raster **raster, terrain_error *error);

#endif
