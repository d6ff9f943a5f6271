/* One view's table of the hills that water mirrors: see shaders/water/mirror.glsl. It is filled
 * from the chunk cache, so there is no second pass over the scene. While the eye moves slowly, each
 * update renews a quarter of the sectors in view. */
#ifndef TRN_WATER_MIRROR_H
#define TRN_WATER_MIRROR_H

#include "scene/feature.h"
#include "water/layout.h"
#include "water/uniforms.h"

/* Starts zeroed. */
typedef struct trn_mirror {
    trn_texture table;
    float freshness[TRN_MIRROR_SECTORS]; /* 1 when a sector is filled; at 0 it is due */
    uint32_t due, updates;

    /* At the last update. */
    double eye[3], time;
    float above_ground;
    uint64_t revision;
} trn_mirror;

extern const trn_shader trn_sea_mirror_shader, trn_fresh_mirror_shader;

/* Makes the table or frees it, as the world and the shading now need. */
terrain_result trn_mirror_prepare(trn_mirror *mirror, const trn_context *context,
                                  terrain_error *error);

/* Chooses the sectors that this update fills. */
void trn_mirror_plan(trn_mirror *mirror, const trn_context *context, const trn_frame *frame,
                     trn_water_values *values);

/* With the sheet bound, if there is one. */
terrain_result trn_mirror_update(const trn_mirror *mirror, const trn_context *context,
                                 terrain_error *error);

#endif
