/* Decoded pixels, as the decoders of every picture format give them. */
#ifndef TRN_IO_IMAGE_H
#define TRN_IO_IMAGE_H

#include "base/memory.h"
#include "io/input.h"

typedef struct trn_image {
    int columns, rows;
    int channels; /* grey, grey and alpha, RGB, or RGBA */
    bool deep;    /* a channel is a uint16_t, not a byte */
    bool lossy;   /* its colours are only near those that were saved */
    void *pixels; /* from the top row; for trn_free, even after a failure */
} trn_image;

typedef struct trn_image_request {
    const trn_input *input;
    const terrain_allocator *allocator;
    uint32_t longest_side; /* a larger picture is refused before it is unpacked */
    bool as_rgba8;         /* else in whatever holds all that the file does */
} trn_image_request;

typedef terrain_result trn_image_decode(const trn_image_request *request, trn_image *image,
                                        terrain_error *error);

static inline terrain_result trn_image_check_size(const trn_image_request *request,
                                                  uint64_t columns, uint64_t rows,
                                                  terrain_error *error)
{
    if (columns && rows && columns <= request->longest_side && rows <= request->longest_side)
        return TERRAIN_OK;
    return TRN_FAIL(error, TERRAIN_ERROR_LIMIT, "it is %llu x %llu; the limit is %u a side",
                    (unsigned long long)columns, (unsigned long long)rows,
                    (unsigned)request->longest_side);
}

#endif
