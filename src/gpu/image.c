#include "gpu/image.h"

typedef struct image_format {
    const char *name;
    GLenum linear, srgb;
    uint32_t block_side, block_bytes;
} image_format;

/* The numbers are ASTC's, from KHR_texture_compression_astc_ldr, which ES 3.1's headers lack. */
static const image_format formats[] = {
    [TERRAIN_IMAGE_RGBA8] = {"RGBA8", GL_RGBA8, GL_SRGB8_ALPHA8, 1, 4},
    [TERRAIN_IMAGE_ETC2_RGB] = {"ETC2 RGB", GL_COMPRESSED_RGB8_ETC2, GL_COMPRESSED_SRGB8_ETC2, 4,
                                8},
    [TERRAIN_IMAGE_ETC2_RGBA] = {"ETC2 RGBA", GL_COMPRESSED_RGBA8_ETC2_EAC,
                                 GL_COMPRESSED_SRGB8_ALPHA8_ETC2_EAC, 4, 16},
    [TERRAIN_IMAGE_ASTC_4X4] = {"ASTC 4x4", 0x93b0, 0x93d0, 4, 16},
    [TERRAIN_IMAGE_ASTC_5X5] = {"ASTC 5x5", 0x93b2, 0x93d2, 5, 16},
    [TERRAIN_IMAGE_ASTC_6X6] = {"ASTC 6x6", 0x93b4, 0x93d4, 6, 16},
    [TERRAIN_IMAGE_ASTC_8X8] = {"ASTC 8x8", 0x93b7, 0x93d7, 8, 16},
};

static uint32_t levels_of(const terrain_image *image)
{
    return trn_image_is_compressed(image) && image->levels ? image->levels : 1;
}

static uint32_t side_at(uint32_t side, uint32_t level)
{
    return side >> level ? side >> level : 1;
}

static size_t level_size(const terrain_image *image, uint32_t level)
{
    const uint32_t block = formats[image->format].block_side;
    return (size_t)((side_at(image->width, level) + block - 1) / block) *
           ((side_at(image->height, level) + block - 1) / block) *
           formats[image->format].block_bytes;
}

size_t trn_image_size(const terrain_image *image)
{
    size_t size = 0;
    for (uint32_t level = 0; level < levels_of(image); level++)
        size += level_size(image, level);
    return size;
}

static terrain_result check_blocks(const trn_gpu *gpu, const terrain_image *image,
                                   terrain_error *error)
{
    const unsigned width = image->width, height = image->height, levels = levels_of(image);
    unsigned most_levels = 1;
    while ((width | height) >> most_levels)
        most_levels++;
    if (levels > most_levels)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "levels is %u, but %u x %u has at most %u",
                        levels, width, height, most_levels);
    if (image->size != trn_image_size(image))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "size is %zu bytes, but %u x %u in %s with %u mip level(s) takes %zu",
                        image->size, width, height, formats[image->format].name, levels,
                        trn_image_size(image));
    if (image->format >= TERRAIN_IMAGE_ASTC_4X4 && !gpu->has_astc)
        return TRN_FAIL(error, TERRAIN_ERROR_UNSUPPORTED,
                        "this device has no ASTC textures; every device has ETC2");
    return TERRAIN_OK;
}

terrain_result trn_image_check(const trn_gpu *gpu, const terrain_image *image, terrain_error *error)
{
    if (!image->pixels || !image->width || !image->height)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "give a file, or pixels, width and height");
    if (image->width > TERRAIN_MAX_IMAGE_SIDE || image->height > TERRAIN_MAX_IMAGE_SIDE)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT, "it is %u x %u; the limit is %d a side",
                        (unsigned)image->width, (unsigned)image->height, TERRAIN_MAX_IMAGE_SIDE);
    if ((unsigned)image->format >= TRN_COUNT(formats))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "format is not a terrain_image_format");
    return trn_image_is_compressed(image) ? check_blocks(gpu, image, error) : TERRAIN_OK;
}

terrain_result trn_image_check_alike(const terrain_image *image, const terrain_image *other,
                                     terrain_error *error)
{
    if (image->format == other->format && image->width == other->width &&
        image->height == other->height && levels_of(image) == levels_of(other))
        return TERRAIN_OK;
    if (image->format != other->format)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "it is %s, and shares a texture with images in %s",
                        formats[image->format].name, formats[other->format].name);
    return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                    "it is %u x %u with %u mip level(s), and shares a texture with images of "
                    "%u x %u with %u",
                    (unsigned)image->width, (unsigned)image->height, (unsigned)levels_of(image),
                    (unsigned)other->width, (unsigned)other->height, (unsigned)levels_of(other));
}

/* The texture is bound. */
static void write_blocks(const trn_gl *gl, const trn_texture *texture, const terrain_image *image,
                         int layer)
{
    const uint8_t *blocks = image->pixels;
    for (uint32_t level = 0; level < levels_of(image); level++) {
        const GLsizei width = (GLsizei)side_at(image->width, level),
                      height = (GLsizei)side_at(image->height, level),
                      size = (GLsizei)level_size(image, level);
        if (texture->layers)
            gl->CompressedTexSubImage3D(texture->target, (GLint)level, 0, 0, layer, width, height,
                                        1, texture->format, size, blocks);
        else
            gl->CompressedTexSubImage2D(texture->target, (GLint)level, 0, 0, width, height,
                                        texture->format, size, blocks);
        blocks += size;
    }
}

terrain_result trn_image_upload(trn_gpu *gpu, const char *purpose, const terrain_image *images,
                                int layers, bool srgb, trn_texture *texture, terrain_error *error)
{
    const bool compressed = trn_image_is_compressed(images);
    const int count = layers ? layers : 1;
    const trn_texture_plan plan = {.purpose = purpose,
                                   .format = srgb ? formats[images->format].srgb
                                                  : formats[images->format].linear,
                                   .width = (int)images->width,
                                   .height = (int)images->height,
                                   .layers = layers,
                                   .filtered = true,
                                   .mipmapped = true,
                                   .repeats = true,
                                   .levels = compressed ? (int)levels_of(images) : 0,
                                   .size = compressed ? trn_image_size(images) * (size_t)count : 0};
    TRN_TRY(trn_texture_create(gpu, plan, texture, error));
    for (int layer = 0; layer < count; layer++) {
        if (compressed)
            write_blocks(&gpu->gl, texture, &images[layer], layer);
        else
            trn_texture_write(gpu, texture, 0, 0, layer, plan.width, plan.height,
                              images[layer].pixels);
    }
    if (!compressed)
        trn_texture_make_mipmaps(gpu, texture);
    return TERRAIN_OK;
}
