/* The carver for any processor of the target: SSE2 on x86-64, NEON on arm64. */
#include "world/rivers/carver_body.h"

bool trn_carve_baseline(const trn_vicinity *near, const trn_block *block, trn_block_waters *waters)
{
    return carve(near, block, waters);
}
