/* Evening out the terraces that rounding to few levels leaves on gentle slopes. */
#ifndef TRN_WORLD_HEIGHTMAP_TERRACES_H
#define TRN_WORLD_HEIGHTMAP_TERRACES_H

#include "world/heightmap/plane.h"

/* The step between the levels of a map that has or had 8 bits, or else 0. Ignores voids. */
float trn_terrace_step(const trn_plane *plane);

/* Makes the plane smooth, moving no sample by more than half of `step`. With `keeps_sea`, samples
 * of 0 stay so. */
terrain_result trn_terraces_smooth(const terrain_allocator *allocator, const trn_plane *plane,
                                   float step, bool keeps_sea, terrain_error *error);

#endif
