/* Small scenes with trees and rocks in them, and a model to stand in for those. */
#ifndef TESTS_GL_SUPPORT_OBJECTS_H
#define TESTS_GL_SUPPORT_OBJECTS_H

#include "gl/support/worlds.h"

#define OBJECTS TERRAIN_LAYER_OBJECTS
#define LAND (TERRAIN_LAYER_GROUND | TERRAIN_LAYER_OBJECTS)
#define BARE STILL_AIR "woods.coverage=0;object1.form=conifer;"

enum {
    SIZE = 96
};

static inline terrain_renderer_config small_config(void)
{
    terrain_renderer_config config = scene_config(TERRAIN_QUALITY_LOW, LAND);
    config.view_distance = 1000;
    config.object_distance = 150;
    config.object_texture_size = 128;
    config.fog = false;
    return config;
}

static inline scene open_small(const char *preset, const char *settings)
{
    return scene_open(test_world(preset, settings), small_config(), SIZE, SIZE);
}

static inline terrain_object_count count_objects(scene *stage)
{
    terrain_object_count count;
    assert_ok(terrain_renderer_count_objects(stage->renderer, stage->view.slot, &count, &error));
    return count;
}

static inline uint32_t plant(scene *stage, double x, double z, float height)
{
    uint32_t id;
    const terrain_object object = {.position = {x, 0, z}, .height = height};
    assert_ok(terrain_world_add_object(stage->world, &object, &id, &error));
    return id;
}

/* Level and at the origin's height, whatever the land does. */
static inline void look_at_origin(scene *stage, double away, double above)
{
    stage->camera = camera_standing(stage->world, 0, away, 0, 0, 0);
    stage->camera.eye.y = terrain_world_height(stage->world, 0, 0) + above;
}

static inline double shoot_coverage(scene *stage)
{
    scene_settle(stage);
    picture *image = scene_draw(stage, OBJECTS);
    const double coverage = picture_coverage(image);
    free(image);
    return coverage;
}

/* A pyramid one unit tall, on a square `width` across. */
typedef struct pyramid {
    float positions[15];
    terrain_mesh mesh;
} pyramid;

static inline terrain_mesh make_pyramid(pyramid *own, float width, float red, float green)
{
    static const uint32_t indices[] = {0, 2, 1, 0, 3, 2, 0, 4, 3, 0, 1, 4};
    const float half = 0.5f * width;
    *own = (pyramid){{0, 1, 0, -half, 0, -half, half, 0, -half, half, 0, half, -half, 0, half},
                     {own->positions, .vertex_count = 5, .indices = indices, .index_count = 12,
                      .color = {red, green, 0}}};
    return own->mesh;
}

#endif
