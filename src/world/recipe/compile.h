/* Turns a checked config into the plain numbers that the kernels run on: metres become grid steps,
 * and each octave gets its seed and lattice. The CPU and the GPU read the same bytes, so nothing
 * that is worked out here can differ between them. */
#ifndef TRN_WORLD_RECIPE_COMPILE_H
#define TRN_WORLD_RECIPE_COMPILE_H

#include <terrain/world.h>

#include "base/dialect.h"
#include "kernels/cover.h"
#include "kernels/recipe.h"

/* Writes every byte, so that recipes can be compared with memcmp. */
void trn_recipe_compile(const terrain_world_config *config, trn_recipe *recipe);

#endif
