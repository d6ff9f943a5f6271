/* The renderer as a guest in a game's context. */
#include "gl/support/host_state.h"
#include "gl/support/spy.h"
#include "gl/support/worlds.h"

static const uint8_t stripes[3 * 4] = {200, 30, 30, 255, 30, 200, 30, 255, 30, 30, 200, 255};
static const terrain_image striped = {.pixels = stripes, .width = 1, .height = 3};

static terrain_renderer_config textured_config(void)
{
    terrain_renderer_config config = lakeside_config();
    config.shading = TERRAIN_SHADING_TEXTURED;
    return config;
}

static void decorate(scene *stage)
{
    add_disc(stage->world, TERRAIN_EDIT_RAISE, 2, -12, 2, 3, 2);
    assert_ok(terrain_renderer_set_material(stage->renderer, TERRAIN_MATERIAL_SAND, &striped, NULL,
                                            3, &error));
}

static host_state before;

#define POLITELY(call) ((call), host_state_check(&before, #call))

static void check_hostile_host(context_kind kind, bool restore_state)
{
    context_replace(kind);
    scene stage = lakeside_open(textured_config());
    stage.canvas = canvas_create(64, 48, GL_RGBA8, 4);
    decorate(&stage);
    picture *expected = scene_shoot(&stage);
    terrain_renderer_destroy(stage.renderer);

    canvas_clear(&stage.canvas, false);
    host_state_make_hostile();
    stage.config.restore_state = restore_state;
    host_state_record(&before);
    before.count *= restore_state;
    POLITELY(assert_int_equal(
        terrain_renderer_create(stage.world, &stage.config, &stage.renderer, NULL), TERRAIN_OK));
    POLITELY(terrain_renderer_set_material(stage.renderer, TERRAIN_MATERIAL_SAND, &striped, NULL, 3,
                                           NULL));
    POLITELY(
        terrain_renderer_set_overlay(stage.renderer, &striped, (terrain_region){0, 0, 9, 9}, NULL));
    POLITELY(scene_settle(&stage));
    POLITELY(scene_blades(&stage));
    POLITELY(terrain_renderer_draw(stage.renderer, &stage.view, TERRAIN_LAYER_ALL, NULL));
    stage.config.view_slots++;
    spy.fail_at = spy.allocations + 2;
    POLITELY(assert_int_not_equal(terrain_renderer_configure(stage.renderer, &stage.config, NULL),
                                  TERRAIN_OK));
    POLITELY(scene_configure(&stage));
    POLITELY(scene_close(&stage));
    assert_int_equal(spy.intrusions, 0);

    host_state_relent();
    picture *found = canvas_read(&stage.canvas);
    assert_same_picture(found, expected);
    free(found);
    free(expected);
}

static void hostile_state_changes_nothing_and_is_put_back(void)
{
    check_hostile_host(CONTEXT_ES, true);
}

static void hostile_desktop_state_is_put_back_too(void)
{
    check_hostile_host(CONTEXT_DESKTOP, true);
}

static void without_restoring_the_picture_is_the_same(void)
{
    check_hostile_host(CONTEXT_ES, false);
}

static void the_game_keeps_its_viewport_and_scissor(void)
{
    scene stage = lakeside_open(lakeside_config());
    scene_settle(&stage);
    canvas screen = canvas_create(128, 48, GL_RGBA8, 0);
    canvas_clear(&screen, false);
    glViewport(64, 0, 64, 48);
    glScissor(0, 0, 128, 40);
    glEnable(GL_SCISSOR_TEST);
    assert_ok(terrain_renderer_draw(stage.renderer, &stage.view, TERRAIN_LAYER_ALL, &error));
    picture *image = canvas_read(&screen);
    assert_int_equal(count_magenta(image), 128 * 48 - 64 * 40);
    free(image);
    scene_close(&stage);
}

static void a_new_renderer_draws_the_same_after_a_lost_context(void)
{
    test_heap heap = {0};
    terrain_renderer_config config = textured_config();
    config.allocator = test_allocator(&heap);
    scene stage = lakeside_open(config);
    decorate(&stage);
    picture *expected = scene_shoot(&stage);

    context_replace(CONTEXT_ES);
    const size_t calls = spy.calls;
    terrain_renderer_abandon(stage.renderer);
    assert_int_equal(spy.calls, calls);
    assert_int_equal(heap.live, 0);
    terrain_world_destroy(stage.world);

    stage = lakeside_open(config);
    decorate(&stage);
    picture *found = scene_shoot(&stage);
    assert_same_picture(found, expected);
    free(found);
    free(expected);
    scene_close(&stage);
}

static void desktop_opengl_draws_what_es_draws(void)
{
    for (terrain_height_mode mode = 0; mode < HEIGHT_MODES; mode++) {
        picture *images[2];
        for (context_kind kind = CONTEXT_ES; kind <= CONTEXT_DESKTOP; kind++) {
            context_replace(kind);
            terrain_renderer_config config = lakeside_config();
            config.height_mode = mode;
            config.shading = mode ? TERRAIN_SHADING_BAKED : TERRAIN_SHADING_FULL;
            scene stage = lakeside_open(config);
            images[kind] = scene_shoot(&stage);
            stage.camera = camera_overhead(stage.world, FAR_OUT, -FAR_OUT, 1, 6);
            assert_between(scene_surface_error(&stage), 0, SURFACE_TOLERANCE);
            scene_close(&stage);
        }
        /* Only ES has less precise types. */
        assert_between(picture_mean_difference(images[0], images[1]), 0, 0.005);
        free(images[0]);
        free(images[1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gl_test(hostile_state_changes_nothing_and_is_put_back),
        gl_test(hostile_desktop_state_is_put_back_too),
        gl_test(without_restoring_the_picture_is_the_same),
        gl_test(the_game_keeps_its_viewport_and_scissor),
        gl_test(a_new_renderer_draws_the_same_after_a_lost_context),
        gl_test(desktop_opengl_draws_what_es_draws),
    };
    return run_gl_tests(tests);
}
