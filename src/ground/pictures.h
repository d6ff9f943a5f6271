/* A game's own pictures: materials and the overlay.
 *
 * All materials' albedos and normals are layers of one texture, so that a pixel costs the same
 * however many there are. It has just the layers in use. OpenGL ES 3.1 can neither grow a texture
 * nor copy a compressed one, so each change makes it anew, from copies that are kept here. */
#ifndef TRN_GROUND_PICTURES_H
#define TRN_GROUND_PICTURES_H

#include <terrain/textures.h>

#include "field/palette.h"
#include "gpu/shaders.h"

typedef struct trn_pictures {
    trn_own_materials materials;
    terrain_image images[TERRAIN_MAX_MATERIALS][2]; /* albedo and normals; they own any pixels */
    trn_texture texture;
    trn_texture overlay;
    terrain_region overlay_region;
} trn_pictures;

/* Both take images that trn_image_check has passed, and change nothing if they fail. A NULL
 * `albedo` brings the procedural material back. */
terrain_result trn_pictures_set_material(trn_pictures *pictures, trn_shaders *shaders, int material,
                                         const terrain_image *albedo, const terrain_image *normals,
                                         float size, terrain_error *error);
terrain_result trn_pictures_set_overlay(trn_pictures *pictures, trn_gpu *gpu,
                                        const terrain_image *image, terrain_region region,
                                        terrain_error *error);

void trn_pictures_destroy(trn_pictures *pictures, trn_gpu *gpu);

#endif
