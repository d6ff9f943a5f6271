/* Works out what rivers and lakes do at a block's vertices, a vertex to a lane. Like the recipe's
 * evaluator, it is built once for each instruction set, and all builds give the same bits. */
#ifndef TRN_WORLD_RIVERS_CARVER_H
#define TRN_WORLD_RIVERS_CARVER_H

#include "world/grid.h"

struct trn_vicinity;

/* trn_water_texel, for each vertex of a block. */
typedef struct trn_block_waters {
    float floor[TRN_BLOCK_SIZE], level[TRN_BLOCK_SIZE];
    uint32_t cut[TRN_BLOCK_SIZE], motion[TRN_BLOCK_SIZE];
} trn_block_waters;

/* The block is padded. Returns false, and writes nothing, if all of it is left alone. */
typedef bool trn_carver(const struct trn_vicinity *near, const trn_block *block,
                        trn_block_waters *waters);

trn_carver trn_carve_baseline, trn_carve_avx2;

#endif
