/* Takes a game's hooks, and its world's, once they are known to compile. */
#ifndef TRN_RENDERER_HOOKS_H
#define TRN_RENDERER_HOOKS_H

#include "renderer/renderer.h"

/* Takes the world's height hook if that changed. One that does not compile fails once, and the
 * last good one stays. */
terrain_result trn_renderer_follow_height_hook(terrain_renderer *renderer, terrain_error *error);

#endif
