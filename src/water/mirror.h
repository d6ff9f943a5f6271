/* One view's table of the hills that water mirrors: see shaders/water/mirror.glsl. It is filled
 * from the chunk cache in every update that sees water, so there is no second pass over the scene.
 */
#ifndef TRN_WATER_MIRROR_H
#define TRN_WATER_MIRROR_H

#include "scene/feature.h"
#include "water/uniforms.h"

extern const trn_shader trn_sea_mirror_shader, trn_fresh_mirror_shader;

/* Makes the table or frees it, as the world and the shading now need. */
terrain_result trn_mirror_prepare(trn_texture *table, const trn_context *context,
                                  terrain_error *error);

void trn_mirror_describe(const trn_texture *table, const trn_context *context,
                         const trn_frame *frame, trn_water_values *values);

/* With the sheet bound, if there is one. */
terrain_result trn_mirror_update(const trn_texture *table, const trn_context *context,
                                 const trn_frame *frame, terrain_error *error);

#endif
