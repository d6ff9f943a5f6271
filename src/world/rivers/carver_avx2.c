/* The carver again, compiled with -mavx2. Only x86-64 builds include this file. */
#include "world/rivers/carver_body.h"

bool trn_carve_avx2(const trn_vicinity *near, const trn_block *block, trn_block_waters *waters)
{
    return carve(near, block, waters);
}
