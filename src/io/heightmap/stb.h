/* stb_image's PNG decoder, with its memory from an allocator. */
#ifndef TRN_IO_HEIGHTMAP_STB_H
#define TRN_IO_HEIGHTMAP_STB_H

#include "io/disk.h"

typedef struct trn_image {
    int columns, rows, channels;
    bool deep;    /* a channel is a uint16_t, not a byte */
    void *pixels; /* for trn_free */
} trn_image;

/* The caller sets `channels` and `deep`. No allocation exceeds `budget` bytes, so that a small file
 * cannot inflate to more than its header admits. */
terrain_result trn_stb_decode(trn_input *input, const terrain_allocator *allocator, uint64_t budget,
                              trn_image *image, terrain_error *error);

#endif
