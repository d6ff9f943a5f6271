/* What a layer that is not noise reads from: a heightmap or the plates' map, placed in the world.
 * A raster is immutable and shared between a world and its snapshots. */
#ifndef TRN_WORLD_RASTER_H
#define TRN_WORLD_RASTER_H

#include "base/memory.h"
#include "world/grid.h"

typedef struct trn_raster trn_raster;

struct trn_raster {
    trn_shared shared;

    /* Writes each vertex's value, filtered for the block's level, and the layer's presence there:
     * 1, or less where it fades out. */
    void (*sample)(const trn_raster *raster, const trn_block *block, float *values,
                   float *presences);

    /* Bounds both over `rect` at level 0. For TRN_RECT_ALL the bounds hold at every level. */
    void (*bound)(const trn_raster *raster, trn_rect rect, trn_interval *values,
                  trn_interval *presences);

    /* As trn_channel_prepare; NULL where sampling is always quick. */
    bool (*prepare)(const trn_raster *raster, trn_rect rect, int level);

    uint64_t hash; /* of all that decides the samples; equal on every machine */
};

/* How many reads of a tile have failed on this thread. Such a tile is sampled as flat ground, so
 * that no arithmetic meets a NaN. Whatever was worked out while this grew is not the world's true
 * answer, and must be neither given out nor cached. */
unsigned trn_raster_failures(void);

#endif
