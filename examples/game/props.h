/* Draws the ball and the trees, with the game's own shaders. */
#ifndef EXAMPLES_GAME_PROPS_H
#define EXAMPLES_GAME_PROPS_H

#include "game.h"

/* Its GL objects go with the context. */
typedef struct props {
    uint32_t program, vertex_array, instances;
    int ball_vertices, tree_vertices;
} props;

terrain_result props_create(props *self, terrain_error *error);
void props_draw(const props *self, const game *state, const terrain_view *view);

#endif
