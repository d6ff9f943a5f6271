/* A game's images as textures. Compressed ones reach the GPU as they are, with their own mip
 * levels; plain ones get theirs made. */
#ifndef TRN_GPU_IMAGE_H
#define TRN_GPU_IMAGE_H

#include <terrain/textures.h>

#include "gpu/gpu.h"

static inline bool trn_image_is_compressed(const terrain_image *image)
{
    return image->format != TERRAIN_IMAGE_RGBA8;
}

/* Whether an image in memory is whole, and in a format that this device has. No GL call. */
terrain_result trn_image_check(const trn_gpu *gpu, const terrain_image *image,
                               terrain_error *error);

/* The rest take checked images. */

/* The bytes that `pixels` points to. */
size_t trn_image_size(const terrain_image *image);

/* Whether `image` could be a layer of the same array texture as `other`. */
terrain_result trn_image_check_alike(const terrain_image *image, const terrain_image *other,
                                     terrain_error *error);

/* Makes a filtered, repeating array texture of `layers` images that are alike, or with 0 a plain
 * texture of one. With `srgb`, shaders fetch linear colours. It needs a trn_guard. */
terrain_result trn_image_upload(trn_gpu *gpu, const char *purpose, const terrain_image *images,
                                int layers, bool srgb, trn_texture *texture, terrain_error *error);

#endif
