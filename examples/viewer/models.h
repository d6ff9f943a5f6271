/* The command line's --model options: meshes of one's own for kinds of object. */
#ifndef EXAMPLES_VIEWER_MODELS_H
#define EXAMPLES_VIEWER_MODELS_H

#include <terrain/terrain.h>

/* Starts zeroed, and points into argv. */
typedef struct model_options {
    const char *words[TERRAIN_MAX_OBJECT_KINDS * TERRAIN_MAX_MODEL_VARIANTS]; /* KIND=FILE */
    uint32_t count;
} model_options;

/* `word` is NULL where the command line ended. */
terrain_result model_options_add(model_options *self, const char *word, terrain_error *error);

/* Reads the files, and gives them to a new renderer of `world`. */
terrain_result model_options_apply(const model_options *self, const terrain_world *world,
                                   terrain_renderer *renderer, terrain_error *error);

#endif
