/* Conservative bounds on the surface's height. */
#ifndef TRN_WORLD_BOUNDS_BOUNDS_H
#define TRN_WORLD_BOUNDS_BOUNDS_H

#include "world/grid.h"

/* Holds everywhere and at every level, with the height hook and the edits. */
trn_interval trn_world_height_range(const terrain_world *world);

/* The same, if plates layers took any value from 0 to 1. */
trn_interval trn_world_height_range_any_plates(const terrain_world *world);

#endif
