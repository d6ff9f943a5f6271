/* The pixels of an artist's map, with mip levels. Immutable once finished, and shared by every map
 * and state that uses the file. */
#ifndef TRN_WORLD_MAPS_PICTURE_H
#define TRN_WORLD_MAPS_PICTURE_H

#include "base/memory.h"

enum {
    TRN_PICTURE_LEVELS = 15 /* halve the largest map down to one pixel */
};

/* Red, green, blue and alpha, as the file has them. Grey fills the first three; alpha is 255 in a
 * file without any. */
typedef uint8_t trn_pixel[4];

typedef struct trn_picture_level {
    int columns, rows;
    trn_pixel *pixels; /* row by row, from the north-west corner */
} trn_picture_level;

typedef struct trn_picture {
    trn_shared shared;
    void *source; /* a shared object that says where it came from; the reader's own */
    int channels; /* in the file: grey, grey and alpha, RGB or RGBA */
    int level_count;
    trn_picture_level levels[TRN_PICTURE_LEVELS];
    uint64_t hash;
} trn_picture;

/* The caller sets `channels`, fills levels[0], and calls trn_picture_finish. */
terrain_result trn_picture_create(const terrain_allocator *allocator, int columns, int rows,
                                  trn_picture **picture, terrain_error *error);

terrain_result trn_picture_finish(trn_picture *picture, terrain_error *error);

#endif
