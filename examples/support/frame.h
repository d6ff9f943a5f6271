/* Steps of a frame that the programs share. */
#ifndef EXAMPLES_SUPPORT_FRAME_H
#define EXAMPLES_SUPPORT_FRAME_H

#include <terrain/terrain.h>

/* Updates the view, then clears the bound framebuffer and draws every layer. */
terrain_result frame_draw(terrain_renderer *renderer, const terrain_view *view,
                          terrain_error *error);

/* Updates the view until no chunk is pending; fails if that never happens. It draws nothing. */
terrain_result frame_settle(terrain_renderer *renderer, const terrain_view *view,
                            terrain_error *error);

/* Sets the GL state for a program's own opaque objects, which the renderer leaves changed when
 * render.restore_state is off; then binds the framebuffer, sets the viewport and clears. */
void frame_begin_pass(uint32_t framebuffer, uint32_t width, uint32_t height);

#endif
