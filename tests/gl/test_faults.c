/* Bad arguments, wild views, and memory that runs out. */
#include "gl/support/spy.h"
#include "gl/support/worlds.h"

#define assert_refused(call, words) assert_fails(call, TERRAIN_ERROR_ARGUMENT, words)

static void an_old_or_incomplete_context_is_named(void)
{
    static const char *const versions[] = {"OpenGL ES 3.0 Mesa", "OpenGL ES 2.0",
                                           "OpenGL ES-CM 1.1", "4.1 Metal", "3.3.0"};
    terrain_world *world = test_world("hills", "");
    const terrain_renderer_config config = lakeside_config();
    terrain_renderer *renderer;
    for (size_t i = 0; i < COUNT(versions); i++) {
        spy.version = versions[i];
        assert_fails(terrain_renderer_create(world, &config, &renderer, &error),
                     TERRAIN_ERROR_UNSUPPORTED, versions[i]);
    }
    spy.version = NULL;
    spy.missing = "glDispatchCompute";
    assert_fails(terrain_renderer_create(world, &config, &renderer, &error),
                 TERRAIN_ERROR_UNSUPPORTED, spy.missing);
    terrain_world_destroy(world);
}

static void check_refused_config(scene *stage, const terrain_renderer_config *bad, const char *name)
{
    terrain_renderer *other;
    assert_refused(terrain_renderer_create(stage->world, bad, &other, &error), name);
    assert_refused(terrain_renderer_configure(stage->renderer, bad, &error), name);
}

static void a_setting_out_of_range_is_named(void)
{
    scene stage = lakeside_open(lakeside_config());
    picture *expected = scene_shoot(&stage);
    const terrain_section *section = terrain_renderer_section(0);
    for (size_t i = 0; i < section->setting_count; i++) {
        const terrain_setting *setting = &section->settings[i];
        terrain_renderer_config bad = stage.config;
        /* That is NaN as a float, and too much as anything else. */
        if (setting->size == 4 && setting->maximum < UINT32_MAX) {
            memset((char *)&bad + section->offset + setting->offset, 0xff, setting->size);
            check_refused_config(&stage, &bad, setting->name);
        }
    }
    terrain_renderer_config bad = stage.config;
    bad.chunk_cells = 24;
    check_refused_config(&stage, &bad, "chunk_cells");
    bad = stage.config;
    bad.normal_scale = 3;
    check_refused_config(&stage, &bad, "normal_scale");
    bad = stage.config;
    bad.normal_crosses = 5;
    check_refused_config(&stage, &bad, "normal_crosses");

    picture *found = scene_shoot(&stage);
    assert_same_picture(found, expected);
    free(found);
    free(expected);
    scene_close(&stage);
}

/* A setting at either end of its range draws, or is refused by name. */
static void the_ends_of_every_live_setting_are_safe(void)
{
    scene stage = lakeside_open(lakeside_config());
    stage.config.chunk_capacity = 256;
    stage.config.blade_capacity = 20000;
    scene_configure(&stage);
    const terrain_section *section = terrain_renderer_section(0);
    for (size_t i = 0; i < section->setting_count * 2; i++) {
        const terrain_setting *setting = &section->settings[i / 2];
        if (setting->type != TERRAIN_SETTING_FLOAT)
            continue;
        terrain_renderer_config config = stage.config;
        *(float *)((char *)&config + section->offset + setting->offset) =
            (float)(i % 2 ? setting->maximum : setting->minimum);
        terrain_error error = {0};
        if (terrain_renderer_configure(stage.renderer, &config, &error) != TERRAIN_OK) {
            assert_non_null(strstr(error.message, setting->name));
            continue;
        }
        picture *image = scene_shoot(&stage);
        if (count_magenta(image) || picture_coverage(image) < 0.3)
            FAIL("the picture is broken at the %s of %s", i % 2 ? "maximum" : "minimum",
                 setting->name);
        free(image);
    }
    scene_close(&stage);
}

static void null_pointers_are_refused(void)
{
    scene stage = lakeside_open(lakeside_config());
    scene_update(&stage);
    terrain_renderer *renderer = stage.renderer, *other;
    terrain_blade_count count;
    assert_refused(terrain_renderer_create(NULL, &stage.config, &other, &error), "world");
    assert_refused(terrain_renderer_create(stage.world, NULL, &other, &error), "config");
    assert_refused(terrain_renderer_create(stage.world, &stage.config, NULL, &error), "renderer");
    assert_refused(terrain_renderer_configure(NULL, &stage.config, &error), "renderer");
    assert_refused(terrain_renderer_configure(renderer, NULL, &error), "config");
    assert_refused(terrain_renderer_update(NULL, &stage.view, &error), "renderer");
    assert_refused(terrain_renderer_update(renderer, NULL, &error), "view");
    assert_refused(terrain_renderer_draw(NULL, &stage.view, 1, &error), "renderer");
    assert_refused(terrain_renderer_draw(renderer, NULL, 1, &error), "view");
    assert_refused(terrain_renderer_count_blades(NULL, 0, &count, &error), "renderer");
    assert_refused(terrain_renderer_count_blades(renderer, 0, NULL, &error), "count");
    assert_refused(terrain_renderer_count_blades(renderer, 7, &count, &error), "slot");
    assert_refused(terrain_renderer_set_material(NULL, 0, NULL, NULL, 1, &error), "renderer");
    assert_refused(terrain_renderer_set_overlay(NULL, NULL, (terrain_region){0}, &error),
                   "renderer");
    stage.config.get_proc_address = NULL;
    assert_refused(terrain_renderer_create(stage.world, &stage.config, &other, &error),
                   "get_proc_address");
    assert_int_equal(terrain_renderer_stats(NULL).draws, 0);
    assert_null(terrain_renderer_get_config(NULL));
    terrain_renderer_report_frame_time(NULL, 1);
    terrain_renderer_destroy(NULL);
    terrain_renderer_abandon(NULL);
    scene_close(&stage);
}

#define assert_view_refused(change, words)                                                         \
    do {                                                                                           \
        terrain_view bad = stage.view;                                                             \
        (change);                                                                                  \
        assert_refused(terrain_renderer_update(stage.renderer, &bad, &error), words);              \
    } while (0)

static void a_bad_view_is_named_and_changes_nothing(void)
{
    scene stage = lakeside_open(lakeside_config());
    camera_apply(&stage.camera, 64, 48, &stage.view);
    assert_refused(terrain_renderer_draw(stage.renderer, &stage.view, 1, &error), "update");
    picture *expected = scene_shoot(&stage);
    for (int i = 0; i < 32; i++) {
        const float wild = i < 16 ? NAN : INFINITY;
        assert_view_refused(bad.view[i % 16] = wild, "view");
        assert_view_refused(bad.projection[i % 16] = wild, "projection");
        assert_view_refused(bad.origin[i % 3] = wild, "origin");
        assert_view_refused(bad.time = wild, "time");
        const terrain_pusher pusher = {{0, i % 2 ? wild : 0, 0}, i % 2 ? 1 : wild};
        assert_view_refused((bad.pushers = &pusher, bad.pusher_count = 1), "pusher");
    }
    assert_view_refused(memset(bad.view, 0, sizeof bad.view), "view");
    assert_view_refused(memset(bad.projection, 0, sizeof bad.projection), "projection");
    assert_view_refused(bad.width = 0, "width");
    assert_view_refused(bad.height = 0, "height");
    assert_view_refused(bad.slot = stage.config.view_slots, "slot");
    assert_view_refused(bad.detail_slot = stage.config.view_slots, "detail_slot");
    assert_view_refused(bad.pass = (terrain_pass)9, "pass");
    assert_view_refused(bad.pusher_count = 1, "pushers");

    picture *found = scene_draw(&stage, TERRAIN_LAYER_ALL);
    assert_same_picture(found, expected);
    free(found);
    free(expected);
    scene_close(&stage);
}

static void check_wild_view(scene *stage, point eye, double pitch)
{
    stage->camera.eye = eye;
    stage->camera.pitch = pitch;
    camera_apply(&stage->camera, stage->canvas.width, stage->canvas.height, &stage->view);
    terrain_error error = {0};
    if (terrain_renderer_update(stage->renderer, &stage->view, &error) != TERRAIN_OK) {
        assert_true(fmax(fmax(fabs(eye.x), fabs(eye.z)), fabs(eye.y)) > 1e8);
        assert_non_null(strstr(error.message, "world"));
        return;
    }
    picture *image = scene_shoot(stage);
    assert_int_equal(count_magenta(image), 0);
    for (int i = 0; i < image->count; i++)
        assert_between(pixel_brightness(&image->pixels[i]), 0, 65504);
    free(image);
}

static void wild_views_get_a_picture_or_an_error(void)
{
    const double edge = TERRAIN_WORLD_HALF_CELLS * 0.5;
    const point eyes[] = {{0, -0.5, 0},        {0, -30, 0},        {0, -1e5, 0},
                          {0, 1e5, 0},         {0, 1e30, 0},       {edge - 1, 20, 1 - edge},
                          {edge + 100, 20, 0}, {0, 20, -3 * edge}, {-1e300, 20, 1e300}};
    for (terrain_height_mode mode = 0; mode < HEIGHT_MODES; mode++) {
        terrain_renderer_config config = lakeside_config();
        config.height_mode = mode;
        config.output = TERRAIN_OUTPUT_LINEAR_HDR;
        scene stage = lakeside_open(config);
        stage.canvas = canvas_create(33, 33, GL_RGBA32F, 0);
        picture *expected = scene_shoot(&stage);
        const camera home = stage.camera;
        stage.camera.far = 1e6;
        for (size_t i = 0; i < COUNT(eyes); i++)
            for (int pitch = -90; pitch <= 90; pitch += 90)
                check_wild_view(&stage, eyes[i], pitch);
        for (int wide = 0; wide < 2; wide++) {
            stage.camera.field_of_view = wide ? 179 : 0.01;
            check_wild_view(&stage, home.eye, -5);
        }
        stage.camera = home;
        picture *found = scene_shoot(&stage);
        /* The chunks are now in other slots, where filtering rounds differently. */
        assert_true(picture_changed_share(found, expected, 0.01) == 0);
        free(found);
        free(expected);
        scene_close(&stage);
    }
}

static terrain_result create_another(scene *stage, terrain_error *error)
{
    terrain_renderer *other;
    const terrain_result result =
        terrain_renderer_create(stage->world, &stage->config, &other, error);
    if (result == TERRAIN_OK)
        terrain_renderer_destroy(other);
    return result;
}

static terrain_result add_a_slot(scene *stage, terrain_error *error)
{
    terrain_renderer_config config = *terrain_renderer_get_config(stage->renderer);
    config.view_slots++;
    return terrain_renderer_configure(stage->renderer, &config, error);
}

static terrain_result set_pictures(scene *stage, terrain_error *error)
{
    const terrain_image grey = {.pixels = (const uint8_t[]){9, 9, 9, 255}, .width = 1, .height = 1};
    const terrain_result result =
        terrain_renderer_set_overlay(stage->renderer, &grey, (terrain_region){0, 0, 1, 1}, error);
    return result != TERRAIN_OK
               ? result
               : terrain_renderer_set_material(stage->renderer, TERRAIN_MATERIAL_SNOW, &grey, &grey,
                                               1, error);
}

static terrain_result update_and_draw(scene *stage, terrain_error *error)
{
    const terrain_result result = terrain_renderer_update(stage->renderer, &stage->view, error);
    return result != TERRAIN_OK
               ? result
               : terrain_renderer_draw(stage->renderer, &stage->view, TERRAIN_LAYER_ALL, error);
}

/* Fails each allocation that `call` makes, on the heap or in GL, until it needs no more. After each
 * failure the renderer must still draw `expected`, unless that is NULL. Returns how many failed. */
static size_t fail_each(scene *stage, test_heap *heap, bool in_gl,
                        terrain_result (*call)(scene *, terrain_error *), const picture *expected)
{
    const size_t *made = in_gl ? &spy.allocations : &heap->calls;
    size_t *fail_at = in_gl ? &spy.fail_at : &heap->fail_at;
    for (size_t turn = 1;; turn++) {
        *fail_at = *made + turn;
        terrain_error error = {0};
        const terrain_result result = call(stage, &error);
        const bool reached = *made >= *fail_at;
        *fail_at = 0;
        if (!reached) {
            assert_int_equal(result, TERRAIN_OK);
            return turn - 1;
        }
        if (result != TERRAIN_ERROR_MEMORY && !(in_gl && result == TERRAIN_ERROR_SHADER))
            FAIL("failing allocation %zu gave %d \"%s\"", turn, result, error.message);
        assert_true(error.code == result && error.message[0]);
        if (expected) {
            picture *found = scene_shoot(stage);
            assert_same_picture(found, expected);
            free(found);
        }
    }
}

static void fail_everything(bool in_gl)
{
    test_heap heap = {0};
    terrain_renderer_config config = lakeside_config();
    config.allocator = test_allocator(&heap);
    config.shading = TERRAIN_SHADING_TEXTURED;
    config.grass_distance = 15;
    scene stage = lakeside_open(config);
    picture *expected = scene_shoot(&stage);
    assert_true(fail_each(&stage, &heap, in_gl, create_another, NULL) > 0);
    assert_true(fail_each(&stage, &heap, in_gl, add_a_slot, expected) > 0);
    fail_each(&stage, &heap, in_gl, set_pictures, expected);

    /* A new kind of recipe, a first edit and a new pass may each need programs or memory. */
    scene_change_world(&stage, "layer1.noise=gradient");
    const uint32_t hole = add_disc(stage.world, TERRAIN_EDIT_HOLE, 0, -15, 2, 0, 0);
    fail_each(&stage, &heap, in_gl, update_and_draw, NULL);
    stage.view.pass = TERRAIN_PASS_DEPTH;
    fail_each(&stage, &heap, in_gl, update_and_draw, NULL);
    stage.view.pass = TERRAIN_PASS_FORWARD;
    scene_change_world(&stage, "layer1.noise=simplex");
    assert_ok(terrain_world_remove_edit(stage.world, hole, &error));
    picture *found = scene_shoot(&stage);
    assert_same_picture(found, expected);

    free(found);
    free(expected);
    scene_close(&stage);
    assert_int_equal(heap.live, 0);
    assert_int_equal(spy.objects, 0);
}

static void each_allocation_can_fail(void)
{
    fail_everything(false);
}

static void each_gl_allocation_and_link_can_fail(void)
{
    fail_everything(true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gl_test(an_old_or_incomplete_context_is_named),
        gl_test(a_setting_out_of_range_is_named),
        gl_test(the_ends_of_every_live_setting_are_safe),
        gl_test(null_pointers_are_refused),
        gl_test(a_bad_view_is_named_and_changes_nothing),
        gl_test(wild_views_get_a_picture_or_an_error),
        gl_test(each_allocation_can_fail),
        gl_test(each_gl_allocation_and_link_can_fail),
    };
    return run_gl_tests(tests);
}
