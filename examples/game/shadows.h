/* The game's own shadow map, which a hook lays on the landscape. */
#ifndef EXAMPLES_GAME_SHADOWS_H
#define EXAMPLES_GAME_SHADOWS_H

#include <terrain/terrain.h>

/* Its GL objects go with the context. */
typedef struct shadows {
    uint32_t framebuffer, matrix_buffer;
    float to_clip[16]; /* from the game's space */
} shadows;

/* Defines game_sunlight. */
extern const char shadows_glsl[];

/* Leaves what shadows_glsl reads bound for good, and sets the renderer's hooks. */
terrain_result shadows_create(shadows *self, terrain_renderer *renderer, terrain_error *error);

/* Aims the map at the view's origin, binds it and clears it. */
void shadows_begin(shadows *self, const float to_sun[3], const terrain_view *view);

#endif
