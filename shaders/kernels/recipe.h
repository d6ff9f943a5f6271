/* A world's relief, compiled. The GPU reads these very bytes as a std140 block, so every struct in
 * it holds only scalars and fills a multiple of 16 bytes. */
#ifndef TRN_KERNELS_RECIPE_H
#define TRN_KERNELS_RECIPE_H

#include "kernels/biome.h"
#include "kernels/erosion.h"
#include "kernels/layer.h"

#define TRN_MAX_LAYERS 12

/* The recipe's octaves start with the biome map's: its warp, then its lattice. */
#define TRN_BIOME_OCTAVE TRN_BIOME_WARP_OCTAVES
#define TRN_MAX_RECIPE_OCTAVES (TRN_BIOME_OCTAVE + 1 + TRN_MAX_LAYERS * 20)

TRN_STRUCT(trn_biome_share)
{
    trn_relief relief;
    float share_end; /* a cell is its own if it picks from the previous biome's end up to this */
    float unused_0, unused_1, unused_2;
};

TRN_STRUCT(trn_recipe)
{
    int layer_count;
    int biome_count;
    float biome_blend;
    float spacing;
    trn_biome_share biomes[TRN_MAX_BIOMES];
    trn_layer layers[TRN_MAX_LAYERS];
    trn_octave octaves[TRN_MAX_RECIPE_OCTAVES];
    trn_erosion erosion;
};

#endif
