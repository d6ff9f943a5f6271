/* Pictures for a world's maps and a renderer's textures, in any format that the world can read. */
#ifndef TRN_IO_PICTURE_H
#define TRN_IO_PICTURE_H

#include <terrain/world.h>

#include "io/image.h"

typedef struct trn_picture {
    int columns, rows;
    uint8_t *pixels; /* RGBA8, from the top row; for trn_free */
} trn_picture;

/* Decodes `data`, or the file `path` if that is NULL, with the config's importer and
 * reader. Errors leave it to the caller to name the file. */
terrain_result trn_picture_read(const terrain_world_config *config,
                                const terrain_allocator *allocator, const char *path,
                                const void *data, size_t size, uint32_t longest_side,
                                trn_picture *picture, terrain_error *error);

trn_image_decode trn_png_decode;

/* Decodes a file whose format is a picture's. `importer` may be NULL for a PNG. */
terrain_result trn_picture_decode(const terrain_importer *importer, terrain_heightmap_format format,
                                  const trn_image_request *request, trn_image *image,
                                  terrain_error *error);

#endif
