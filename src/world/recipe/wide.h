/* trn_wide_dot for a whole block: 2x * per_x + 2z * per_z at each vertex. trn_lane_wide_dots takes
 * the factors of lane i from index i * step, where step is 0 or 1. */
#ifndef TRN_WORLD_RECIPE_WIDE_H
#define TRN_WORLD_RECIPE_WIDE_H

#include "base/dialect.h"
#include "world/grid.h"

typedef struct trn_block_wides {
    uint high[TRN_BLOCK_SIZE], low[TRN_BLOCK_SIZE];
} trn_block_wides;

#ifdef __AVX2__
#include <immintrin.h>

/* NOLINTBEGIN(portability-simd-intrinsics): only the AVX2 build has them */

/* Compilers vectorise the plain loop with more shuffles than products; taking even and odd lanes
 * apart needs none. */
TRN_KERNEL void trn_lane_wide_dots(const trn_block *block, int lanes, const int *per_x,
                                   const int *per_z, int step, trn_block_wides *wides)
{
    for (int i = 0; i < lanes; i += 8) {
        const __m256i along_x =
            step ? _mm256_loadu_si256((const void *)&per_x[i]) : _mm256_set1_epi32(*per_x);
        const __m256i along_z =
            step ? _mm256_loadu_si256((const void *)&per_z[i]) : _mm256_set1_epi32(*per_z);
        const __m256i x = _mm256_slli_epi32(_mm256_loadu_si256((const void *)&block->x[i]), 1);
        const __m256i z = _mm256_slli_epi32(_mm256_loadu_si256((const void *)&block->z[i]), 1);
        const __m256i even =
            _mm256_add_epi64(_mm256_mul_epi32(x, along_x), _mm256_mul_epi32(z, along_z));
        const __m256i odd =
            _mm256_add_epi64(_mm256_mul_epi32(_mm256_srli_epi64(x, 32),
                                              step ? _mm256_srli_epi64(along_x, 32) : along_x),
                             _mm256_mul_epi32(_mm256_srli_epi64(z, 32),
                                              step ? _mm256_srli_epi64(along_z, 32) : along_z));
        _mm256_storeu_si256((void *)&wides->high[i],
                            _mm256_blend_epi32(_mm256_srli_epi64(even, 32), odd, 0xaa));
        _mm256_storeu_si256((void *)&wides->low[i],
                            _mm256_blend_epi32(even, _mm256_slli_epi64(odd, 32), 0xaa));
    }
}

/* NOLINTEND(portability-simd-intrinsics) */
#else

TRN_KERNEL void trn_lane_wide_dots(const trn_block *block, int lanes, const int *per_x,
                                   const int *per_z, int step, trn_block_wides *wides)
{
    for (int i = 0; i < lanes; i++) {
        const trn_wide wide =
            trn_wide_dot(block->x[i] * 2, per_x[i * step], block->z[i] * 2, per_z[i * step]);
        wides->high[i] = wide.high;
        wides->low[i] = wide.low;
    }
}

#endif

TRN_KERNEL void trn_block_wide_dots(const trn_block *block, int lanes, int per_x, int per_z,
                                    trn_block_wides *wides)
{
    trn_lane_wide_dots(block, lanes, &per_x, &per_z, 0, wides);
}

#endif
