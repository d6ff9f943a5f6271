/* The recipe in interval arithmetic: from bounds on what its layers read, bounds on the height.
 * Where a step is monotonic it runs the kernel itself on the interval's ends, so the two cannot
 * drift apart. */
#ifndef TRN_WORLD_BOUNDS_INTERVALS_H
#define TRN_WORLD_BOUNDS_INTERVALS_H

#include "world/grid.h"
#include "world/recipe/compile.h"

typedef struct trn_recipe_inputs {
    trn_interval values[TRN_MAX_LAYERS]; /* before the filters */
    trn_interval presences[TRN_MAX_LAYERS];
    trn_interval scale, offset, sharpness; /* the biomes' blended relief */
} trn_recipe_inputs;

/* Bounds that hold everywhere. Those of layers that are not noise are left to the caller. */
void trn_recipe_inputs_anywhere(const trn_recipe *recipe, trn_recipe_inputs *inputs);

trn_interval trn_recipe_range(const trn_recipe *recipe, const trn_recipe_inputs *inputs);

#endif
