/* Running the plates on the GPU while they are drawn. A preview changes only what its renderer
 * draws: queries, colliders and other renderers see the world's map until it is committed.
 *
 * Like terrain_renderer_update, these calls dispatch compute work, so make them outside a render
 * pass. None waits for the GPU. */
#ifndef TERRAIN_PLATES_PREVIEW_H
#define TERRAIN_PLATES_PREVIEW_H

#include <terrain/renderer.h>

/* Simulates `plates`, with their `steps` and the world's seed, and draws them in place of the
 * world's. It replaces an earlier preview. The world needs a plates layer. */
TERRAIN_API terrain_result terrain_renderer_preview_plates(terrain_renderer *renderer,
                                                           const terrain_plates_config *plates,
                                                           terrain_error *error);

/* Drifts the preview further, up to TERRAIN_MAX_PLATE_STEPS in all. */
TERRAIN_API terrain_result terrain_renderer_step_plates(terrain_renderer *renderer, uint32_t steps,
                                                        terrain_error *error);

/* The settings that reproduce the preview, with its steps so far; NULL if there is none. They are
 * valid until the preview next changes. */
TERRAIN_API const terrain_plates_config *
terrain_renderer_get_plates(const terrain_renderer *renderer);

/* Call it once a frame until it sets `committed`. The first call starts reading the preview back as
 * it is then; the last gives that map and its settings to `world`, which must be the renderer's.
 * The preview goes on, and may be stepped meanwhile. */
TERRAIN_API terrain_result terrain_renderer_commit_plates(terrain_renderer *renderer,
                                                          terrain_world *world, bool *committed,
                                                          terrain_error *error);

/* Draws the world's own map again and frees the preview, with any commit that is under way. Accepts
 * NULL, and a renderer with no preview. */
TERRAIN_API void terrain_renderer_end_plates(terrain_renderer *renderer);

#endif
