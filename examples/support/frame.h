/* A frame that holds nothing but the landscape. */
#ifndef EXAMPLES_SUPPORT_FRAME_H
#define EXAMPLES_SUPPORT_FRAME_H

#include <terrain/terrain.h>

/* Updates the view, then clears the bound framebuffer and draws every layer. */
terrain_result frame_draw(terrain_renderer *renderer, const terrain_view *view,
                          terrain_error *error);

/* Updates the view until no chunk is pending; fails if that never happens. It draws nothing. */
terrain_result frame_settle(terrain_renderer *renderer, const terrain_view *view,
                            terrain_error *error);

#endif
