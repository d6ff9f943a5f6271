/* The draws of one view's objects. */
#ifndef TRN_OBJECTS_DRAW_H
#define TRN_OBJECTS_DRAW_H

#include "objects/culling.h"

extern const trn_shader trn_solid_shader, trn_leaf_shader, trn_model_shader, trn_impostor_shader;

terrain_result trn_objects_draw(const trn_context *context, const trn_frame *frame,
                                const trn_library *library, const trn_object_culling *culling,
                                terrain_error *error);

#endif
