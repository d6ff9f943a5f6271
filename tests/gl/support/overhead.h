/* A small map of the ground alone, for tests of how that is shaded. */
#ifndef TESTS_GL_SUPPORT_OVERHEAD_H
#define TESTS_GL_SUPPORT_OVERHEAD_H

#include "gl/support/worlds.h"

enum {
    SIDE = 64 /* pixels, and metres: the picture looks straight down on as many */
};

#define LEVEL PLAIN "biome1.grass=1;"

static inline scene open_overhead(terrain_world *world, terrain_height_mode mode)
{
    terrain_renderer_config config = scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_GROUND);
    config.height_mode = mode;
    config.view_distance = 200;
    config.fog = false;
    scene stage = scene_open(world, config, SIDE, SIDE);
    stage.camera = camera_overhead(world, 0, 0, 1, SIDE);
    return stage;
}

static inline const float *color_at(const picture *image, double x, double z)
{
    return picture_at(image, (int)floor(SIDE / 2.0 + x), (int)floor(SIDE / 2.0 - z))->color;
}

#endif
