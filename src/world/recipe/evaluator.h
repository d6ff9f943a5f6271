/* Runs a recipe over a block of vertices. One source, evaluator_body.h, is built once for each
 * instruction set; all builds give the same bits. */
#ifndef TRN_WORLD_RECIPE_EVALUATOR_H
#define TRN_WORLD_RECIPE_EVALUATOR_H

#include "world/raster.h"
#include "world/recipe/compile.h"

/* trn_relief, for each vertex of a block. */
typedef struct trn_block_relief {
    float scale[TRN_BLOCK_SIZE], offset[TRN_BLOCK_SIZE];
    float octaves[TRN_BLOCK_SIZE], sharpness[TRN_BLOCK_SIZE];
} trn_block_relief;

/* Every block must be padded (trn_block_pad), and every output must hold TRN_BLOCK_SIZE values. */
typedef struct trn_evaluator {
    const char *name;

    /* The biomes' blended relief. */
    void (*relief)(const trn_recipe *recipe, const trn_block *block, trn_block_relief *relief);

    /* A noise layer's sum of octaves, before its filters. */
    void (*noise)(const trn_recipe *recipe, const trn_layer *layer, const trn_block *block,
                  const trn_block_relief *relief, float *values);

    /* The whole recipe. `rasters` has an entry for each layer. */
    void (*heights)(const trn_recipe *recipe, trn_raster *const *rasters, const trn_block *block,
                    float *heights);
} trn_evaluator;

extern const trn_evaluator trn_evaluator_baseline;

/* The fastest that this processor runs. */
const trn_evaluator *trn_evaluator_best(void);

static inline int trn_block_lanes(const trn_block *block)
{
    return (block->count + TRN_BLOCK_LANES - 1) & -TRN_BLOCK_LANES;
}

/* Fills the lanes after the last vertex. */
static inline void trn_block_pad(trn_block *block)
{
    for (int i = block->count; i < trn_block_lanes(block); i++)
        block->x[i] = block->z[i] = 0;
}

#endif
