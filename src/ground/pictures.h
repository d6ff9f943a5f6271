/* A game's own pictures: materials and the overlay. */
#ifndef TRN_GROUND_PICTURES_H
#define TRN_GROUND_PICTURES_H

#include <terrain/textures.h>

#include "field/palette.h"
#include "ground/ground.h"

/* Both take images that hold pixels. A NULL `albedo` brings the procedural material back. */
terrain_result trn_ground_set_material(trn_ground *ground, trn_gpu *gpu,
                                       trn_own_materials *materials, int material,
                                       const terrain_image *albedo, const terrain_image *normals,
                                       float size, terrain_error *error);
terrain_result trn_ground_set_overlay(trn_ground *ground, trn_gpu *gpu, const terrain_image *image,
                                      terrain_region region, terrain_error *error);

#endif
