/* Draws the ground, and keeps its materials' textures. */
#ifndef TRN_GROUND_GROUND_H
#define TRN_GROUND_GROUND_H

#include "ground/pictures.h"
#include "scene/feature.h"

extern const trn_feature trn_ground_feature;
extern const trn_shader trn_ground_shader;

/* What the feature keeps, so that it outlasts a change of quality or of layers. */
typedef struct trn_ground {
    trn_texture patterns; /* see shaders/ground/details.glsl */
    trn_pictures pictures;
} trn_ground;

/* Binds the textures that its shaders read on their own units. */
void trn_ground_bind(const trn_context *context);

#endif
