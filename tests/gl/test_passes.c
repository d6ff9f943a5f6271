/* The G-buffer, and views that share a frame. */
#include "gl/support/scene.h"

#define LAND (TERRAIN_LAYER_GROUND | TERRAIN_LAYER_GRASS)

static scene open_slots(uint32_t slots, uint32_t layers)
{
    terrain_renderer_config config = scene_config(TERRAIN_QUALITY_LOW, layers);
    config.view_slots = slots;
    config.view_distance = 300;
    config.grass_distance = 20;
    return scene_open(test_world("hills", ""), config, 96, 64);
}

/* A light hook shows the forward pass's surface, which the G-buffer must equal. */
static void the_gbuffer_holds_the_surface_that_the_forward_pass_lights(void)
{
    static const char *const lights[] = {
        "vec3 terrain_hook_light(terrain_surface s, vec3 e) { return s.albedo; }",
        "vec3 terrain_hook_light(terrain_surface s, vec3 e) { return s.normal * 0.5 + 0.5; }",
        ("vec3 terrain_hook_light(terrain_surface s, vec3 e)\n"
         "{ return vec3(s.translucency, s.sunlight, 0); }")};
    scene stage = open_slots(1, LAND);
    stage.config.output = TERRAIN_OUTPUT_LINEAR_HDR;
    stage.config.shading = TERRAIN_SHADING_FULL;
    scene_configure(&stage);
    for (GLuint i = 0; i < COUNT(lights); i++) {
        const terrain_hooks hooks = {
            .light = lights[i],
            .fog = "vec3 terrain_hook_fog(vec3 light, vec3 p, vec4 haze) { return light; }"};
        assert_ok(terrain_renderer_set_hooks(stage.renderer, &hooks, &error));
        picture *forward = scene_shoot(&stage), *stored = scene_draw_gbuffer(&stage, i, LAND);
        assert_between(picture_coverage(stored), 0.4, 0.98);
        assert_between(picture_changed_share(stored, forward, 0.01), 0, 0.002);
        free(forward);
        free(stored);
    }
    scene_close(&stage);
}

static void occlusion_and_roughness_are_in_alpha_and_a_hook_replaces_the_layout(void)
{
    scene stage = open_slots(1, TERRAIN_LAYER_GROUND | TERRAIN_LAYER_SKY);
    terrain_hooks hooks = {.ground = "void terrain_hook_ground(inout terrain_surface s)\n"
                                     "{ s.occlusion = 0.2; s.roughness = 0.6; }"};
    assert_ok(terrain_renderer_set_hooks(stage.renderer, &hooks, &error));
    scene_settle(&stage);
    for (GLuint i = 0; i < 2; i++) {
        picture *image = scene_draw_gbuffer(&stage, i, TERRAIN_LAYER_ALL);
        assert_near(image->pixels[0].color[3], i ? 0.6 : 0.2, 0.004);
        assert_near(count_magenta(image), (1 - picture_coverage(image)) * image->count, 0.5);
        free(image);
    }

    hooks.gbuffer = "layout(location = 1) out vec4 game_packed;\n"
                    "void terrain_hook_gbuffer(terrain_surface s)\n"
                    "{ game_packed = vec4(s.roughness, s.occlusion, 0, 1); }";
    assert_ok(terrain_renderer_set_hooks(stage.renderer, &hooks, &error));
    picture *image = scene_draw_gbuffer(&stage, 1, TERRAIN_LAYER_ALL);
    assert_near(image->pixels[0].color[0], 0.6, 0.004);
    assert_near(image->pixels[0].color[1], 0.2, 0.004);
    free(image);
    scene_close(&stage);
}

/* Turns the picture over from left to right. */
static void mirror(terrain_view *view)
{
    for (int column = 0; column < 4; column++)
        view->view[4 * column] *= -1;
}

/* A player's left and right eyes, a rear-view mirror, and a second player far away. */
static void check_shared_frame(terrain_height_mode mode)
{
    scene stage = open_slots(4, LAND);
    stage.config.height_mode = mode;
    scene_configure(&stage);
    terrain_edit mound = terrain_edit_defaults();
    mound.z = -8;
    assert_ok(terrain_world_add_edit(stage.world, &mound, NULL, &error));
    camera cameras[4] = {stage.camera, stage.camera, stage.camera,
                         camera_standing(stage.world, -FAR_OUT, 500, 1.7, 90, -15)};
    cameras[1].eye.x += 0.065;
    cameras[2].yaw = 180;
    picture *alone[4];
    terrain_view views[4];
    for (uint32_t i = 0; i < 4; i++) {
        stage.camera = cameras[i];
        alone[i] = scene_shoot(&stage);
        views[i] = stage.view;
        views[i].slot = i;
    }
    views[1].detail_slot = views[2].detail_slot = 0;
    mirror(&views[2]);

    for (uint32_t frame = 0, work = 1; work; frame++) {
        assert_between(frame, 0, 300);
        work = 0;
        for (uint32_t i = 0; i < 4; i++) {
            assert_ok(terrain_renderer_update(stage.renderer, &views[i], &error));
            const terrain_stats stats = terrain_renderer_stats(stage.renderer);
            work += stats.pending_chunks + stats.built_chunks;
        }
    }
    for (uint32_t i = 0; i < 4; i++) {
        stage.view = views[i];
        picture *shared = scene_draw(&stage, LAND);
        int changed = 0;
        for (int y = 0; y < shared->height; y++)
            for (int x = 0; x < shared->width; x++)
                changed +=
                    pixel_difference(picture_at(shared, i == 2 ? shared->width - 1 - x : x, y),
                                     picture_at(alone[i], x, y)) > 0.05;
        assert_between(changed, 0, (i == 1 || i == 2 ? 0.03 : 0) * shared->count);
        free(shared);
        free(alone[i]);
    }
    scene_close(&stage);
}

static void stereo_a_mirror_and_split_screen_share_the_cache(void)
{
    check_shared_frame(TERRAIN_HEIGHT_CACHED);
}

static void stereo_a_mirror_and_split_screen_share_the_pages(void)
{
    check_shared_frame(TERRAIN_HEIGHT_DIRECT);
}

static picture *shoot_view(scene *stage)
{
    do
        assert_ok(terrain_renderer_update(stage->renderer, &stage->view, &error));
    while (terrain_renderer_stats(stage->renderer).pending_chunks > 0);
    canvas_clear(&stage->canvas, stage->view.reversed_depth);
    assert_ok(terrain_renderer_draw(stage->renderer, &stage->view, TERRAIN_LAYER_ALL, &error));
    return canvas_read(&stage->canvas);
}

static void depth_clipped_from_zero_to_one_gives_the_same_picture(void)
{
    enum {
        LOWER_LEFT = 0x8CA1,
        ZERO_TO_ONE = 0x935F
    };
    context_replace(CONTEXT_DESKTOP);
    scene stage = open_slots(1, TERRAIN_LAYER_ALL);
    scene_change_world(&stage, "water.enabled=true;water.level=-0.3;");
    picture *usual = scene_shoot(&stage);
    ((void (*)(GLenum, GLenum))context_loader("glClipControl"))(LOWER_LEFT, ZERO_TO_ONE);
    stage.view.zero_to_one_depth = true;
    const float near = (float)stage.camera.near;
    for (int reversed = 0; reversed < 2; reversed++) {
        stage.view.reversed_depth = reversed;
        stage.view.projection[10] = reversed ? 0 : -1; /* with the far plane at infinity */
        stage.view.projection[14] = reversed ? near : -near;
        picture *clipped = shoot_view(&stage);
        assert_between(picture_changed_share(clipped, usual, 0.02), 0, 0.01);
        free(clipped);
    }
    free(usual);
    scene_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gl_test(the_gbuffer_holds_the_surface_that_the_forward_pass_lights),
        gl_test(occlusion_and_roughness_are_in_alpha_and_a_hook_replaces_the_layout),
        gl_test(stereo_a_mirror_and_split_screen_share_the_cache),
        gl_test(stereo_a_mirror_and_split_screen_share_the_pages),
        gl_test(depth_clipped_from_zero_to_one_gives_the_same_picture),
    };
    return run_gl_tests(tests);
}
