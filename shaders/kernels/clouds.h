/* Where the clouds are: one tiling pattern, which the wind carries. The sky draws it, the ground
 * takes its shadows from a texture of it, and the CPU evaluates it. Cover is a threshold on it. */
#ifndef TRN_KERNELS_CLOUDS_H
#define TRN_KERNELS_CLOUDS_H

#include "kernels/hash.h"
#include "kernels/math.h"

/* In metres. Shorter shows as a repeat toward the horizon, and longer blurs the shadows. */
#define TRN_CLOUD_TILE 17000.0f

/* Metres from their common base to the highest tops. */
#define TRN_CLOUD_THICKNESS 1000.0f

/* The same pattern, this many times larger, gathers far clouds into banks, and hides its repeats.
 */
#define TRN_BANK_SCALE 13.0f

/* The same pattern, this many times smaller, heaves the top of the mist. */
#define TRN_MIST_SCALE 7

/* How deep in a cloud's shadow a place is, 0 to 1. Toward the light the pattern is `excess` above
 * the threshold, and the clouds' base is `below` metres above the place. */
TRN_KERNEL float trn_cloud_shade(float excess, float below)
{
    return trn_saturate(trn_min(14.0f * excess, 1.0f + below * (1.0f / TRN_CLOUD_THICKNESS)));
}

/* The share of the light that passes a horizon. `above` is the difference of their sines: the edge
 * is soft, to hide the shadow map's texels. */
TRN_KERNEL float trn_past_horizon(float above)
{
    return trn_ease((above + 0.05f) / 0.07f);
}

/* Round heaps, one for each of `cells` squared, of 0 to 1: Worley's noise upside down, with heaps
 * of unequal size that run together. `u` and `v` are 0 to 1. */
TRN_KERNEL float trn_heaps(float u, float v, int cells, uint seed)
{
    float x = u * trn_float(cells), y = v * trn_float(cells);
    float sum = 0.0f;
    for (int i = 0; i < 9; i++) {
        int column = trn_int(x) + i % 3 - 1, row = trn_int(y) + i / 3 - 1;
        uint hash = trn_hash(trn_hash_cell(trn_uint((column + cells) % cells),
                                           trn_uint((row + cells) % cells), seed));
        float across = trn_float(column) + trn_hash_unit(hash) - x;
        float down = trn_float(row) + trn_hash_unit(hash << 11) - y;
        float heap = trn_max(1.0f - across * across - down * down, 0.0f);
        heap *= heap * (0.55f + 0.45f * trn_hash_unit(hash << 22));
        sum += heap * heap * heap * heap;
    }
    return trn_sqrt(trn_sqrt(sum));
}

/* About 0.5 on average, with a deviation of 0.12. */
TRN_KERNEL float trn_cloud_pattern(float u, float v)
{
    return 0.3f * trn_heaps(u, v, 4, 0x3c6ef372u) + 0.36f * trn_heaps(u, v, 9, 0xa54ff53au) +
           0.22f * trn_heaps(u, v, 21, 0x510e527fu) + 0.1f * trn_heaps(u, v, 47, 0x9b05688cu);
}

#endif
