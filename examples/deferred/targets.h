/* The framebuffers of a deferred renderer. Their GL objects go with the context. */
#ifndef EXAMPLES_DEFERRED_TARGETS_H
#define EXAMPLES_DEFERRED_TARGETS_H

#include <terrain/common.h>

#define SHADOW_MAP_SIZE 2048

/* Starts zeroed. */
typedef struct targets {
    uint32_t width, height;
    uint32_t gbuffer, shadow_map;
    uint32_t textures[5]; /* in the order of light.frag's samplers */
} targets;

/* Makes them, or makes them again if the size changed. */
terrain_result targets_fit(targets *self, uint32_t width, uint32_t height, terrain_error *error);

/* Binds the textures to units from 0 up. */
void targets_bind_textures(const targets *self);

#endif
