/* The pixels of an artist's map, with mip levels so that a coarse level of the grid sees their
 * mean. Immutable once made, and shared between worlds, snapshots and the maps that name it. */
#ifndef TRN_WORLD_COVER_MAP_IMAGE_H
#define TRN_WORLD_COVER_MAP_IMAGE_H

#include "base/memory.h"

typedef struct trn_map_image {
    trn_shared shared;
    void *source; /* the reader's record of where it came from: a trn_shared, released with it */
    int columns, rows;
    uint64_t hash;
    uint8_t pixels[][4]; /* each level in turn; the next has half the sides, rounded up */
} trn_map_image;

/* Copies RGBA8 `pixels`, whose first row is the top. */
terrain_result trn_map_image_create(const terrain_allocator *allocator, const uint8_t *pixels,
                                    int columns, int rows, trn_map_image **image,
                                    terrain_error *error);

/* The four pixels of one level that a bilinear filter reads. The weights sum to 1. */
typedef struct trn_map_taps {
    const uint8_t *pixels[4];
    float weights[4];
} trn_map_taps;

/* At (u, v), which run from 0 to 1 between the picture's edges. The level is the coarsest whose
 * pixels are no wider than `footprint`, which counts pixels of the first. */
trn_map_taps trn_map_image_taps(const trn_map_image *image, double u, double v, double footprint);

/* A channel's filtered value, 0 to 1. */
float trn_map_taps_mean(const trn_map_taps *taps, int channel);

#endif
