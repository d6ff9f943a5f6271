/* Lays out octaves of noise: their seeds, and how their lattices lie on the grid. */
#ifndef TRN_WORLD_RECIPE_OCTAVES_H
#define TRN_WORLD_RECIPE_OCTAVES_H

#include "base/dialect.h"
#include "kernels/noise.h"

/* Each use of the world's seed draws from its own stream; layers take 0 and up. */
enum {
    TRN_BIOME_STREAM = 100,
    TRN_PATCH_STREAM,
    TRN_EROSION_STREAM,
    TRN_RIVER_STREAM,
    TRN_OBJECT_STREAM
};

/* Any finer, and an octave would alias on the grid. */
#define TRN_SHORTEST_WAVELENGTH 2.0

/* The next octave of a series. */
typedef struct trn_octave_plan {
    uint seed;
    double wavelength; /* in grid steps */
    float amplitude;
    float turn; /* degrees */
    float stretch, angle;
    bool skewed; /* for simplex noise */
} trn_octave_plan;

uint trn_stream_seed(uint32_t world_seed, uint stream, uint32_t own_seed);

/* `wavelength` and `spacing` are in metres. */
trn_octave_plan trn_simplex_plan(uint seed, float wavelength, float amplitude, float spacing);

/* Makes the planned octave, and moves the plan on to the next. */
trn_octave trn_next_octave(trn_octave_plan *plan, float lacunarity, float persistence);

#endif
