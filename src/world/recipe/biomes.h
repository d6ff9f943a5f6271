/* The biomes at one point, for queries. Unlike the evaluator, which blends only the relief and only
 * at vertices, it gives every biome's weight, anywhere in a cell. */
#ifndef TRN_WORLD_RECIPE_BIOMES_H
#define TRN_WORLD_RECIPE_BIOMES_H

#include <terrain/query.h>

#include "world/grid.h"
#include "world/recipe/compile.h"

terrain_biome_sample trn_biomes_at(const trn_recipe *recipe, trn_grid_point point);

#endif
