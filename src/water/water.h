/* Draws the sea. */
#ifndef TRN_WATER_WATER_H
#define TRN_WATER_WATER_H

#include "field/selection.h"

extern const trn_shader trn_water_shader;

/* Adds what it draws to `triangles`. */
terrain_result trn_water_draw(trn_field *field, const trn_selection *selection, bool reversed_depth,
                              uint32_t *triangles, terrain_error *error);

#endif
