/* How pages are found in their hash table. */
#ifndef TRN_KERNELS_PAGE_H
#define TRN_KERNELS_PAGE_H

#include "kernels/hash.h"

/* The channels below these are the layers, by index. */
#define TRN_CHANNEL_EROSION 12
#define TRN_CHANNEL_WATER 13
#define TRN_CHANNEL_HOLES 14
#define TRN_CHANNEL_EDITS 15
#define TRN_CHANNEL_MAPS 16
#define TRN_CHANNELS 17

TRN_KERNEL uint trn_page_kind(int source, int level)
{
    return trn_uint(source * 32 + level);
}

TRN_KERNEL uint trn_page_hash(uint x, uint z, uint kind)
{
    return trn_hash_cell(x, z, kind * 0x9e3779b9u) >> 8;
}

#endif
