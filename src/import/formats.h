/* The functions of terrain_importer, each on top of its format's own library. */
#ifndef TRN_IMPORT_FORMATS_H
#define TRN_IMPORT_FORMATS_H

#include "io/importer.h"

trn_decode trn_import_tiff, trn_import_exr;
trn_image_decode trn_import_webp, trn_import_picture;

terrain_result trn_import_gzip(const trn_input *input, const terrain_allocator *allocator,
                               trn_bytes *content, terrain_error *error);
terrain_result trn_import_zip(const trn_input *input, const terrain_allocator *allocator,
                              bool (*wanted)(const char *name), char name[TRN_MEMBER_NAME_SIZE],
                              trn_bytes *content, terrain_error *error);

/* A position in an input, for libraries that read as from a stream. */
typedef struct trn_stream {
    const trn_input *input;
    uint64_t offset;
} trn_stream;

size_t trn_stream_read(trn_stream *stream, void *bytes, size_t count);

/* `origin` is SEEK_SET, SEEK_CUR or SEEK_END. Returns the new position. */
uint64_t trn_stream_seek(trn_stream *stream, uint64_t offset, int origin);

#endif
