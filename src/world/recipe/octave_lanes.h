/* A recipe's octaves again, laid out for one height.
 *
 * One height needs three vertices. As a block they would leave most of each vector idle, and wait
 * on each octave in turn. So the lanes run over a layer's octaves as well: lane 3n + k is octave n
 * at vertex k, and one pass samples them all. */
#ifndef TRN_WORLD_RECIPE_OCTAVE_LANES_H
#define TRN_WORLD_RECIPE_OCTAVE_LANES_H

#include "world/grid.h"
#include "world/recipe/compile.h"

enum {
    TRN_CORNERS = 3,
    TRN_OCTAVE_LANES = TRN_CORNERS * TERRAIN_MAX_OCTAVES
};

/* trn_octave. Lanes past the last octave are 0, which is harmless to sample. */
typedef struct trn_octave_lanes {
    int u_per_x[TRN_OCTAVE_LANES], u_per_z[TRN_OCTAVE_LANES];
    int v_per_x[TRN_OCTAVE_LANES], v_per_z[TRN_OCTAVE_LANES];
    uint seed[TRN_OCTAVE_LANES];
    float amplitude[TRN_OCTAVE_LANES], wavelength[TRN_OCTAVE_LANES], shift[TRN_OCTAVE_LANES];
} trn_octave_lanes;

typedef struct trn_layer_lanes {
    trn_octave_lanes warp; /* each octave twice: for the push along x, then along z */
    trn_octave_lanes own;
} trn_layer_lanes;

/* Writes an entry for each of the recipe's layers, over zeros. */
void trn_layer_lanes_fill(const trn_recipe *recipe, trn_layer_lanes *layers);

#endif
