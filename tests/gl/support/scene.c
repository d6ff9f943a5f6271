#include "gl/support/scene.h"

#include <sched.h>

enum {
    MOST_UPDATES_TO_SETTLE = 2000
};

terrain_renderer_config scene_config(terrain_quality quality, uint32_t layers)
{
    terrain_renderer_config config = terrain_renderer_defaults(quality);
    config.get_proc_address = context_loader;
    config.layers = layers;
    config.shadow_size = 0;
    config.cpu_budget = 0; /* so that no result depends on how busy the machine is */
    return config;
}

scene scene_open(terrain_world *world, terrain_renderer_config config, int width, int height)
{
    scene stage = {.world = world,
                   .config = config,
                   .canvas = canvas_create(width, height, GL_RGBA8, 0),
                   .camera = camera_standing(world, 0, 0, 1.7, 0, -15),
                   .view = terrain_view_defaults()};
    assert_ok(terrain_renderer_create(world, &config, &stage.renderer, &error));
    return stage;
}

void scene_close(scene *stage)
{
    terrain_renderer_destroy(stage->renderer);
    terrain_world_destroy(stage->world);
}

void scene_configure(scene *stage)
{
    assert_ok(terrain_renderer_configure(stage->renderer, &stage->config, &error));
}

static terrain_result set_world(void *config, const char *key, const char *value,
                                terrain_error *error)
{
    return terrain_world_config_set(config, key, value, error);
}

void scene_change_world(scene *stage, const char *settings)
{
    terrain_world_config config = *terrain_world_get_config(stage->world);
    test_each_setting(settings, &config, set_world);
    assert_ok(terrain_world_configure(stage->world, &config, &error));
}

void scene_replace_world(scene *stage, const char *preset, const char *settings)
{
    const terrain_world_config config = test_config(preset, settings);
    assert_ok(terrain_world_configure(stage->world, &config, &error));
}

terrain_stats scene_update(scene *stage)
{
    camera_apply(&stage->camera, stage->canvas.width, stage->canvas.height, &stage->view);
    assert_ok(terrain_renderer_update(stage->renderer, &stage->view, &error));
    return terrain_renderer_stats(stage->renderer);
}

static uint32_t update_until_settled(scene *stage)
{
    uint32_t built = 0;
    for (int i = 0; i < MOST_UPDATES_TO_SETTLE; i++) {
        const terrain_stats stats = scene_update(stage);
        built += stats.built_chunks;
        if (!stats.pending_chunks)
            return built;
    }
    FAIL("%u chunks are still pending after %d updates",
         terrain_renderer_stats(stage->renderer).pending_chunks, MOST_UPDATES_TO_SETTLE);
}

/* Growing grass in every update would take most of the tests' time, so only the last ones do. */
uint32_t scene_settle(scene *stage)
{
    const terrain_stats first = scene_update(stage);
    if (!first.pending_chunks)
        return first.built_chunks;
    const terrain_renderer_config config = *terrain_renderer_get_config(stage->renderer);
    if (!(config.layers & TERRAIN_LAYER_GRASS))
        return first.built_chunks + update_until_settled(stage);
    terrain_renderer_config bare = config;
    bare.grass_density = 0;
    assert_ok(terrain_renderer_configure(stage->renderer, &bare, &error));
    const uint32_t built = first.built_chunks + update_until_settled(stage);
    assert_ok(terrain_renderer_configure(stage->renderer, &config, &error));
    return built + update_until_settled(stage);
}

picture *scene_draw(scene *stage, uint32_t layers)
{
    canvas_clear(&stage->canvas, stage->view.reversed_depth);
    assert_ok(terrain_renderer_draw(stage->renderer, &stage->view, layers, &error));
    return canvas_read(&stage->canvas);
}

picture *scene_draw_gbuffer(scene *stage, GLuint index, uint32_t layers)
{
    canvas_clear(&stage->canvas, false);
    GLint texture;
    glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                          GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &texture);
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    GLenum outputs[4] = {GL_NONE};
    outputs[index] = GL_COLOR_ATTACHMENT0 + index;
    glFramebufferTexture2D(GL_FRAMEBUFFER, outputs[index], GL_TEXTURE_2D, (GLuint)texture, 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, stage->canvas.depth,
                           0);
    glDrawBuffers(COUNT(outputs), outputs);
    terrain_view view = stage->view;
    view.pass = TERRAIN_PASS_GBUFFER;
    assert_ok(terrain_renderer_draw(stage->renderer, &view, layers, &error));
    return canvas_read(&stage->canvas);
}

picture *scene_shoot(scene *stage)
{
    scene_settle(stage);
    return scene_draw(stage, stage->config.layers);
}

double scene_brightness(scene *stage, uint32_t layers)
{
    scene_settle(stage);
    picture *image = scene_draw(stage, layers);
    double sum = 0;
    for (int i = 0; i < image->count; i++)
        sum += picture_covers(image, i) ? pixel_brightness(&image->pixels[i]) : 0;
    const double mean = sum / image->count / picture_coverage(image);
    free(image);
    return mean;
}

double scene_height_above_ground(const scene *stage, const picture *image, int index)
{
    const point drawn = camera_unproject(&stage->camera, image, index);
    return drawn.y - terrain_world_height(stage->world, drawn.x, drawn.z);
}

double scene_surface_error(scene *stage)
{
    scene_settle(stage);
    picture *image = scene_draw(stage, TERRAIN_LAYER_GROUND);
    double worst = 0;
    int measured = 0;
    for (int i = 0; i < image->count; i++) {
        const point drawn = camera_unproject(&stage->camera, image, i);
        if (!picture_covers(image, i) || point_distance(drawn, stage->camera.eye) > SURFACE_REACH)
            continue;
        const double gap = fabs(scene_height_above_ground(stage, image, i));
        worst = fmax(worst, isnan(gap) ? INFINITY : gap);
        measured++;
    }
    assert_between(measured, image->count / 50.0, image->count);
    free(image);
    return worst;
}

uint32_t scene_blades(scene *stage)
{
    terrain_blade_count count;
    assert_ok(terrain_renderer_count_blades(stage->renderer, stage->view.slot, &count, &error));
    return count.blades;
}

/* zink signals a fence on another thread, a little after glFinish. */
const terrain_collider *scene_await_collider(const scene *stage)
{
    const terrain_collider *collider = NULL;
    for (int poll = 0; poll < 100000 && !collider; poll++) {
        glFinish();
        sched_yield();
        assert_ok(terrain_renderer_poll_collider(stage->renderer, &collider, &error));
    }
    if (!collider)
        FAIL("a finished collider was not delivered");
    return collider;
}
