/* trn_wide_dot for a whole block. Compilers vectorise it with more shuffles than products; taking
 * even and odd lanes apart needs none. */
#ifndef TRN_WORLD_RECIPE_WIDE_AVX2_H
#define TRN_WORLD_RECIPE_WIDE_AVX2_H

#include "world/recipe/evaluator.h"

#include <immintrin.h>

typedef struct trn_block_wides {
    uint high[TRN_BLOCK_SIZE], low[TRN_BLOCK_SIZE];
} trn_block_wides;

/* NOLINTBEGIN(portability-simd-intrinsics): only the AVX2 build includes this file */

/* 2x * per_x + 2z * per_z for each vertex. */
TRN_KERNEL void trn_block_wide_dots(const trn_block *block, int per_x, int per_z,
                                    trn_block_wides *wides)
{
    const __m256i along_x = _mm256_set1_epi32(per_x), along_z = _mm256_set1_epi32(per_z);
    const int lanes = trn_block_lanes(block);
    for (int i = 0; i < lanes; i += 8) {
        const __m256i x = _mm256_slli_epi32(_mm256_loadu_si256((const void *)&block->x[i]), 1);
        const __m256i z = _mm256_slli_epi32(_mm256_loadu_si256((const void *)&block->z[i]), 1);
        const __m256i even =
            _mm256_add_epi64(_mm256_mul_epi32(x, along_x), _mm256_mul_epi32(z, along_z));
        const __m256i odd = _mm256_add_epi64(_mm256_mul_epi32(_mm256_srli_epi64(x, 32), along_x),
                                             _mm256_mul_epi32(_mm256_srli_epi64(z, 32), along_z));
        _mm256_storeu_si256((void *)&wides->high[i],
                            _mm256_blend_epi32(_mm256_srli_epi64(even, 32), odd, 0xaa));
        _mm256_storeu_si256((void *)&wides->low[i],
                            _mm256_blend_epi32(even, _mm256_slli_epi64(odd, 32), 0xaa));
    }
}

/* NOLINTEND(portability-simd-intrinsics) */

#endif
