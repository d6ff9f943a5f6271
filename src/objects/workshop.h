/* Builds a library of shapes, a short step at a time. */
#ifndef TRN_OBJECTS_WORKSHOP_H
#define TRN_OBJECTS_WORKSHOP_H

#include "objects/library.h"

extern const trn_shader trn_paint_shader;

void trn_library_plan_make(const terrain_world_config *world, trn_model *const *models,
                           const terrain_renderer_config *config, trn_library_plan *plan);

terrain_result trn_library_begin(trn_gpu *gpu, const trn_library_plan *plan, trn_library **library,
                                 terrain_error *error);

/* Takes one step. After a failure the library can only be destroyed. */
terrain_result trn_library_advance(trn_library *library, trn_shaders *shaders,
                                   terrain_error *error);

void trn_library_destroy(trn_library *library, trn_gpu *gpu); /* accepts NULL */

#endif
