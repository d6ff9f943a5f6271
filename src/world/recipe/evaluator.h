/* Runs a recipe over a block of vertices. One source, evaluator_body.h, is built once for each
 * instruction set; all builds give the same bits. */
#ifndef TRN_WORLD_RECIPE_EVALUATOR_H
#define TRN_WORLD_RECIPE_EVALUATOR_H

#include "world/erosion/guide.h"
#include "world/raster.h"
#include "world/recipe/octave_lanes.h"
#include "world/rivers/carver.h"

/* trn_relief, for each vertex of a block. */
typedef struct trn_block_relief {
    float scale[TRN_BLOCK_SIZE], offset[TRN_BLOCK_SIZE];
    float octaves[TRN_BLOCK_SIZE], sharpness[TRN_BLOCK_SIZE];
} trn_block_relief;

/* The layers at a block's vertices, and how far they can stray from that nearby. */
typedef struct trn_block_spread {
    trn_block_relief relief;
    float drift[TRN_BLOCK_SIZE]; /* of the relief, as a share of its range over all biomes */
    float values[TRN_MAX_LAYERS][TRN_BLOCK_SIZE]; /* each noise layer's sum, before its filters */
    float errors[TRN_MAX_LAYERS][TRN_BLOCK_SIZE];
} trn_block_spread;

/* trn_noise, for each vertex of a block. */
typedef struct trn_block_noise {
    float value[TRN_BLOCK_SIZE], slope_u[TRN_BLOCK_SIZE], slope_v[TRN_BLOCK_SIZE];
} trn_block_noise;

/* What erosion adds to each vertex of a block, and its ridge value there. */
typedef struct trn_block_gullies {
    float heights[TRN_BLOCK_SIZE], ridges[TRN_BLOCK_SIZE];
} trn_block_gullies;

/* Every block must be padded (trn_block_pad), and every output must hold TRN_BLOCK_SIZE values. */
typedef struct trn_evaluator {
    const char *name;

    /* The whole recipe. `layers` and `rasters` have an entry for each layer. */
    void (*heights)(const trn_recipe *recipe, const trn_layer_lanes *layers,
                    trn_raster *const *rasters, const trn_block *block, float *heights);

    /* Holds at level 0, within `radius` grid steps of each vertex. */
    void (*spread)(const trn_recipe *recipe, const trn_block *block, float radius,
                   trn_block_spread *spread);

    /* The weighted sum of some octaves of simplex noise, as level 0 has them. */
    void (*simplex)(const trn_octave *octaves, int count, const trn_block *block,
                    trn_block_noise *sums);

    /* Erosion's two steps. */
    void (*guides)(const trn_recipe *recipe, const trn_block *block, const trn_block_nodes *nodes,
                   trn_block_guides *guides);
    void (*gullies)(const trn_erosion *erosion, const trn_block *block,
                    const trn_block_guides *guides, trn_block_gullies *gullies);

    trn_carver *carve; /* the build of the rivers' carver for the same instruction set */
} trn_evaluator;

extern const trn_evaluator trn_evaluator_baseline;

/* The fastest that this processor runs. */
const trn_evaluator *trn_evaluator_best(void);

static inline int trn_block_lanes(const trn_block *block)
{
    return (block->count + TRN_BLOCK_LANES - 1) & -TRN_BLOCK_LANES;
}

/* Fills the lanes after the last vertex with the first, which keeps the block as compact. */
static inline void trn_block_pad(trn_block *block)
{
    for (int i = block->count; i < trn_block_lanes(block); i++) {
        block->x[i] = block->x[0];
        block->z[i] = block->z[0];
    }
}

#endif
