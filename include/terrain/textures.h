/* A game's own pictures on the ground. They belong to the renderer: set them again on a new one. */
#ifndef TERRAIN_TEXTURES_H
#define TERRAIN_TEXTURES_H

#include <terrain/renderer.h>

#define TERRAIN_MAX_IMAGE_SIDE 8192

/* Every OpenGL ES 3.1 device has ETC2, and nearly every phone ASTC. */
typedef enum terrain_image_format {
    TERRAIN_IMAGE_RGBA8,
    TERRAIN_IMAGE_ETC2_RGB,
    TERRAIN_IMAGE_ETC2_RGBA,
    TERRAIN_IMAGE_ASTC_4X4,
    TERRAIN_IMAGE_ASTC_5X5,
    TERRAIN_IMAGE_ASTC_6X6,
    TERRAIN_IMAGE_ASTC_8X8
} terrain_image_format;

/* Either the path of a picture, or pixels with rows toward +Z; the other is NULL. A path is opened
 * as the world's maps are: a PNG file, through its reader and with its importer's formats. */
typedef struct terrain_image {
    const char *file;
    const uint8_t *pixels;
    uint32_t width, height; /* of `pixels` */

    /* Compressed `pixels` are the blocks of each mip level in turn, from the largest, with nothing
     * between them. The rest is ignored for RGBA8, whose mip levels the library makes. */
    terrain_image_format format;
    uint32_t levels; /* down to 1 x 1 for no shimmer; 0 counts as 1 */
    size_t size;     /* of all levels, in bytes */
} terrain_image;

/* Replaces a material by a tiling sRGB `albedo` and a tangent-space `normals` map (green toward the
 * first row; may be NULL) that repeat every `size` metres. A NULL `albedo` brings the procedural
 * material back. All materials' images are plain, or all have one compressed format, size and
 * number of levels. */
TERRAIN_API terrain_result terrain_renderer_set_material(terrain_renderer *renderer,
                                                         terrain_material material,
                                                         const terrain_image *albedo,
                                                         const terrain_image *normals, float size,
                                                         terrain_error *error);

/* The picture that TERRAIN_SHOW_OVERLAY drapes over `region`, and repeats beyond it. */
TERRAIN_API terrain_result terrain_renderer_set_overlay(terrain_renderer *renderer,
                                                        const terrain_image *image,
                                                        terrain_region region,
                                                        terrain_error *error);

#endif
