/* Trees, bushes and rocks. library.h holds their shapes, tiles.h keeps their places, crowns.h casts
 * their shadows, and culling.h and draw.h show them. */
#ifndef TRN_OBJECTS_OBJECTS_H
#define TRN_OBJECTS_OBJECTS_H

#include <terrain/object_models.h>

#include "scene/feature.h"

extern const trn_feature trn_objects_feature;

/* `kept` is the feature's. `model` has been checked, and has its images in memory, or is NULL. */
terrain_result trn_objects_set_model(void *kept, trn_gpu *gpu, uint32_t kind,
                                     const terrain_object_model *model, terrain_error *error);

/* The context may be that of a feature that is off. */
terrain_result trn_objects_count(const trn_context *context, uint32_t slot,
                                 terrain_object_count *count, terrain_error *error);

#endif
