/* The level, depth and flow of rivers and lakes at the vertices of each cached chunk: see
 * shaders/water/sheet.glsl. A world with only a sea needs none, nor does the direct height mode. */
#ifndef TRN_WATER_SHEET_H
#define TRN_WATER_SHEET_H

#include "scene/feature.h"

extern const trn_shader trn_sheet_shader, trn_sheet_clear_shader;

/* Makes the texture, all dry, or frees it, as the world now needs. */
terrain_result trn_sheet_prepare(trn_texture *sheet, const trn_context *context,
                                 terrain_error *error);

/* As trn_feature.build_chunks. */
terrain_result trn_sheet_build(const trn_texture *sheet, const trn_context *context, int count,
                               terrain_error *error);

#endif
