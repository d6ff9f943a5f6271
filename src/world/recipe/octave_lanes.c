#include "world/recipe/octave_lanes.h"

_Static_assert(2 * TERRAIN_MAX_WARP_OCTAVES <= TERRAIN_MAX_OCTAVES, "a warp fits the lanes");
_Static_assert(TRN_OCTAVE_LANES % TRN_BLOCK_LANES == 0 && TRN_OCTAVE_LANES < (int)TRN_BLOCK_SIZE,
               "they are whole vectors, and the evaluator's arrays have room to spare");

static void lay_octave(trn_octave octave, int index, trn_octave_lanes *lanes)
{
    for (int i = TRN_CORNERS * index; i < TRN_CORNERS * (index + 1); i++) {
        lanes->u_per_x[i] = octave.u_per_x;
        lanes->u_per_z[i] = octave.u_per_z;
        lanes->v_per_x[i] = octave.v_per_x;
        lanes->v_per_z[i] = octave.v_per_z;
        lanes->seed[i] = octave.seed;
        lanes->amplitude[i] = octave.amplitude;
        lanes->wavelength[i] = octave.wavelength;
        lanes->shift[i] = octave.shift;
    }
}

void trn_layer_lanes_fill(const trn_recipe *recipe, trn_layer_lanes *layers)
{
    for (int index = 0; index < recipe->layer_count; index++) {
        const trn_layer *layer = &recipe->layers[index];
        const trn_octave *next = &recipe->octaves[layer->first_octave];
        for (int n = 0; n < layer->warp_octaves; n++) {
            trn_octave octave = *next++;
            lay_octave(octave, 2 * n, &layers[index].warp);
            octave.seed += TRN_WARP_Z_SEED;
            lay_octave(octave, 2 * n + 1, &layers[index].warp);
        }
        for (int n = 0; n < layer->octaves; n++)
            lay_octave(*next++, n, &layers[index].own);
    }
}
