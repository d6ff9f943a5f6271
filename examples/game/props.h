/* Draws the ball and the trees, with the game's own shaders and the library's modules. */
#ifndef EXAMPLES_GAME_PROPS_H
#define EXAMPLES_GAME_PROPS_H

#include "game.h"
#include "shadows.h"

/* Starts zeroed. Its GL objects go with the context. */
typedef struct props {
    terrain_modules *modules;
    shadows shadows;
    uint32_t lit_program, depth_program, vertex_array, instances;
    int ball_vertices, tree_vertices;
} props;

terrain_result props_create(props *self, terrain_renderer *renderer, terrain_error *error);
void props_destroy(props *self);

/* Draws their shadow map; then binds `framebuffer`, clears it and draws them there. */
terrain_result props_draw(props *self, const game *state, const terrain_view *view,
                          uint32_t framebuffer, terrain_error *error);

#endif
