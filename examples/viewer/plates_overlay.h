/* A picture of a world's plates: their colours, shaded by elevation, and an arrow for
 * each drift. */
#ifndef EXAMPLES_VIEWER_PLATES_OVERLAY_H
#define EXAMPLES_VIEWER_PLATES_OVERLAY_H

#include <terrain/world.h>

/* Fills `side` x `side` sRGB RGBA8 pixels, with rows toward +Z. They cover `region`, and repeat
 * beyond it. Fails if the world has no plates layer. */
terrain_result plates_overlay_draw(const terrain_world *world, uint32_t side, uint8_t *pixels,
                                   terrain_region *region, terrain_error *error);

#endif
