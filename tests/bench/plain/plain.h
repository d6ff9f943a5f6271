/* The baselines: the plain ways to draw the ground and the grass, with the library's own scene and
 * shading. They reach into a renderer for the patches and tiles of its latest update. */
#ifndef TESTS_BENCH_PLAIN_PLAIN_H
#define TESTS_BENCH_PLAIN_PLAIN_H

#include <terrain/renderer.h>

typedef struct plain plain;

/* `layer` is TERRAIN_LAYER_GROUND, for a renderer in the direct height mode, or
 * TERRAIN_LAYER_GRASS. The renderer has been updated. */
terrain_result plain_create(terrain_renderer *renderer, uint32_t layer, plain **created,
                            terrain_error *error);
void plain_destroy(plain *self);

/* Returns the number of triangles. */
double plain_draw(plain *self);

#endif
