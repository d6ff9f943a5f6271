/* What the rest of the world needs from the plates. */
#ifndef TRN_WORLD_PLATES_PLATES_H
#define TRN_WORLD_PLATES_PLATES_H

#include "world/raster.h"
#include "world/settings/table.h"

extern const terrain_section trn_plates_section, trn_plate_section;

#define TRN_PLATES_SECTIONS &trn_plates_section, &trn_plate_section

#define TRN_CONTINENTS_PRESET                                                                      \
    "layer1: source=plates; amplitude=2400; offset=-800;"                                          \
    "layer2: combine=mask; mask_low=200; mask_high=850; sum=ridged; wavelength=3600;"              \
    "  amplitude=290; offset=150; octaves=11; persistence=0.45; warp=160; warp_wavelength=1900;"   \
    "layer3: wavelength=2800; amplitude=62; octaves=9; persistence=0.44;"                          \
    "biome1: snow_height=1000; water: enabled=true; level=0;"

/* Finds the first plates layer's raster, or fails because there is none. */
terrain_result trn_plates_require(const terrain_world *world, const trn_raster **raster,
                                  terrain_error *error);

struct trn_plates_plan;

/* Checks `plates`, and plans them as if they were the world's. */
terrain_result trn_plates_plan_for(const terrain_world *world, const terrain_plates_config *plates,
                                   struct trn_plates_plan *plan, terrain_error *error);

/* Gives the world these plates without simulating them: `heights` is the plane that their last
 * step wrote. */
terrain_result trn_plates_commit(terrain_world *world, const terrain_plates_config *plates,
                                 const uint32_t *heights, terrain_error *error);

#endif
