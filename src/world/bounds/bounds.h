/* Conservative bounds on the surface's height, by which rays skip empty air and the renderer sizes
 * its boxes. They may be loose, but no height ever lies outside them.
 *
 * They follow the surface's own stages. The evaluator's `spread` bounds each layer's sum near a
 * vertex, and intervals.h takes those through the recipe. Erosion then widens the result by its
 * reach, and the hook, rivers and edits each extend it by what they can do there. */
#ifndef TRN_WORLD_BOUNDS_BOUNDS_H
#define TRN_WORLD_BOUNDS_BOUNDS_H

#include "world/grid.h"

/* Holds everywhere and at every level, with the height hook and the edits. */
trn_interval trn_world_height_range(const terrain_world *world);

/* The same without the edits. */
trn_interval trn_world_unedited_range(const terrain_world *world);

/* And without rivers and lakes. */
trn_interval trn_world_land_range(const terrain_world *world);

/* The same with the edits, if plates layers took any value from 0 to 1. */
trn_interval trn_world_height_range_any_plates(const terrain_world *world);

/* For each vertex of a block of level 0, which it pads: bounds on the heights of all vertices
 * within `radius` grid steps of it. Each costs about as much as three heights. */
void trn_world_bounds(const terrain_world *world, trn_block *block, float radius,
                      trn_interval *bounds);

#endif
