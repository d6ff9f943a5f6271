/* What terrain::import gives the core. That library links to nothing of the core's but its own copy
 * of base, so all that the two share is inline. */
#ifndef TRN_IO_IMPORTER_H
#define TRN_IO_IMPORTER_H

#include "io/heightmap/decoder.h"
#include "io/image.h"

/* Holds the name of a file inside an archive. */
#define TRN_MEMBER_NAME_SIZE 256

struct terrain_importer {
    trn_decode *decode_tiff, *decode_exr;

    /* The first is for WebP, and the second for BMP, TGA, JPEG, PGM and PPM. */
    trn_image_decode *decode_webp, *decode_picture;

    /* These unpack into memory, which is the caller's to free even if they fail. A zip file must
     * hold exactly one member that is `wanted`, whose name is written. */
    terrain_result (*gunzip)(const trn_input *input, const terrain_allocator *allocator,
                             trn_bytes *content, terrain_error *error);
    terrain_result (*unzip)(const trn_input *input, const terrain_allocator *allocator,
                            bool (*wanted)(const char *name), char name[TRN_MEMBER_NAME_SIZE],
                            trn_bytes *content, terrain_error *error);
};

#endif
