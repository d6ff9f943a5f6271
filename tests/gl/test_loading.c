/* What a game does behind its loading screen, and when memory runs short. */
#include "gl/support/spy.h"
#include "gl/support/worlds.h"

enum {
    MOST_PROGRAMS = 64
};

/* A game's program cache. */
typedef struct storage {
    uint64_t keys[MOST_PROGRAMS];
    char *entries[MOST_PROGRAMS];
    size_t sizes[MOST_PROGRAMS];
    int count;
} storage;

static int find_entry(const storage *kept, uint64_t key)
{
    int index = 0;
    while (index < kept->count && kept->keys[index] != key)
        index++;
    return index;
}

static size_t load(uint64_t key, void *data, size_t capacity, void *user)
{
    const storage *kept = user;
    const int index = find_entry(kept, key);
    if (index < kept->count && kept->sizes[index] <= capacity)
        memcpy(data, kept->entries[index], kept->sizes[index]);
    return index < kept->count ? kept->sizes[index] : 0;
}

static void store(uint64_t key, const void *data, size_t size, void *user)
{
    storage *kept = user;
    const int index = find_entry(kept, key);
    assert_between(index, 0, MOST_PROGRAMS - 1);
    kept->count += index == kept->count;
    free(kept->entries[index]);
    kept->keys[index] = key;
    kept->sizes[index] = size;
    kept->entries[index] = malloc(size);
    assert_non_null(kept->entries[index]);
    memcpy(kept->entries[index], data, size);
}

static void nothing_is_linked_after_the_loading_loop(void)
{
    scene stage = lakeside_open(lakeside_config());
    scene_change_world(&stage, "water.level=-500");
    scene_settle(&stage);
    spy.links = 0;
    free(scene_draw(&stage, TERRAIN_LAYER_ALL));
    add_disc(stage.world, TERRAIN_EDIT_RAISE, 0, -12, 3, 1, 1);
    add_disc(stage.world, TERRAIN_EDIT_MOW, 2, -12, 3, 1, 0);
    add_disc(stage.world, TERRAIN_EDIT_HOLE, -3, -14, 2, 0, 0);
    scene_change_world(&stage, "water.level=-1; sky.sun_elevation=-20; sky.rain=1");
    free(scene_shoot(&stage));
    assert_int_equal(spy.links, 0);
    scene_close(&stage);
}

static void loading_ends_though_the_driver_never_says_that_it_has_compiled(void)
{
    terrain_renderer_config config = lakeside_config();
    config.layers = TERRAIN_LAYER_GROUND;
    scene stage = lakeside_open(config);
    spy.compiles_for_ever = true;
    scene_settle(&stage);
    spy.links = 0;
    picture *image = scene_draw(&stage, TERRAIN_LAYER_GROUND);
    assert_between(picture_coverage(image), 0.4, 1);
    assert_int_equal(spy.links, 0);
    free(image);
    scene_close(&stage);
}

static void prepare_builds_passes_and_qualities_in_steps(void)
{
    scene stage = lakeside_open(lakeside_config());
    terrain_renderer_config better = stage.config;
    better.shading = TERRAIN_SHADING_TEXTURED;
    terrain_prepare_options options = terrain_prepare_defaults();
    options.passes |= 1u << TERRAIN_PASS_DEPTH;
    options.configs = &better;
    options.config_count = 1;
    int steps = 0;
    float progress = 0;
    for (; progress < 1; steps++) {
        const float before = progress;
        spy.links = 0;
        assert_ok(terrain_renderer_prepare(stage.renderer, &options, &progress, &error));
        assert_between(progress, before, 1);
        assert_true(spy.links <= 1);
    }
    assert_between(steps, 10, INFINITY);

    spy.links = 0;
    for (int i = 0; i < 4; i++) {
        stage.view.pass = i % 2 ? TERRAIN_PASS_DEPTH : TERRAIN_PASS_FORWARD;
        stage.config = i < 2 ? stage.config : better;
        scene_configure(&stage);
        free(scene_shoot(&stage));
    }
    assert_int_equal(spy.links, 0);

    options.passes = 8;
    assert_fails(terrain_renderer_prepare(stage.renderer, &options, &progress, &error),
                 TERRAIN_ERROR_ARGUMENT, "options.passes");
    options.passes = 1;
    better.chunk_cells = 20;
    assert_fails(terrain_renderer_prepare(stage.renderer, &options, &progress, &error),
                 TERRAIN_ERROR_ARGUMENT, "options.configs[0]: render.chunk_cells");
    scene_close(&stage);
}

/* Returns the picture of a new renderer, whose links are then in `spy`. */
static picture *start_with(storage *kept)
{
    terrain_renderer_config config = lakeside_config();
    config.program_cache = (terrain_program_cache){load, store, kept};
    scene stage = lakeside_open(config);
    picture *image = scene_shoot(&stage);
    scene_close(&stage);
    return image;
}

static void cached_programs_are_not_linked_and_damaged_ones_are(void)
{
    GLint formats = 0;
    glGetIntegerv(GL_NUM_PROGRAM_BINARY_FORMATS, &formats);
    if (formats == 0)
        skip();
    storage kept = {0};
    picture *cold = start_with(&kept);
    assert_int_equal(spy.links, kept.count);
    assert_between(kept.count, 8, MOST_PROGRAMS);

    kept.entries[0][kept.sizes[0] / 2] ^= 1;
    kept.sizes[1] /= 2;
    kept.sizes[2] = 3;
    const uint64_t key = kept.keys[3]; /* two whole entries, under each other's keys */
    kept.keys[3] = kept.keys[4];
    kept.keys[4] = key;
    for (int start = 0; start < 2; start++) {
        picture *warm = start_with(&kept);
        assert_int_equal(spy.links, start == 0 ? 5 : 0);
        assert_same_picture(warm, cold);
        free(warm);
    }
    for (int i = 0; i < kept.count; i++)
        free(kept.entries[i]);
    free(cold);
}

static void trimming_gives_memory_back_and_loses_nothing(void)
{
    scene stage = lakeside_open(lakeside_config());
    picture *before = scene_shoot(&stage);
    const long objects = spy.objects;
    const double bytes = (double)terrain_renderer_stats(stage.renderer).gpu_bytes;
    terrain_prepare_options options = terrain_prepare_defaults();
    terrain_renderer_config other = stage.config;
    other.output = TERRAIN_OUTPUT_LINEAR_HDR;
    options.configs = &other;
    options.config_count = 1;
    for (float progress = 0; progress < 1;)
        assert_ok(terrain_renderer_prepare(stage.renderer, &options, &progress, &error));
    assert_true(spy.objects > objects);

    for (terrain_trim level = TERRAIN_TRIM_SPARE; level <= TERRAIN_TRIM_ALL; level++) {
        terrain_renderer_trim(stage.renderer, level);
        assert_true(spy.objects <= objects);
        if (level == TERRAIN_TRIM_ALL)
            assert_between((double)terrain_renderer_stats(stage.renderer).gpu_bytes, 0,
                           0.7 * bytes);
        spy.links = 0;
        picture *after = scene_shoot(&stage);
        assert_int_equal(spy.links, 0);
        assert_same_picture(after, before);
        free(after);
    }
    free(before);
    scene_close(&stage);
}

static void a_failed_update_leaves_its_slot_as_it_was(void)
{
    scene stage = lakeside_open(lakeside_config());
    picture *before = scene_shoot(&stage);
    scene_change_world(&stage, "layer1.noise=worley"); /* which needs other programs */
    terrain_view moved = stage.view;
    moved.origin[0] += 700;
    spy.fail_at = spy.allocations + 1;
    assert_int_not_equal(terrain_renderer_update(stage.renderer, &moved, NULL), TERRAIN_OK);
    picture *after = scene_draw(&stage, TERRAIN_LAYER_ALL);
    assert_same_picture(after, before);
    free(before);
    free(after);
    scene_close(&stage);
}

static void change_shading(scene *stage)
{
    stage->config.shading = TERRAIN_SHADING_TEXTURED;
    scene_configure(stage);
}

static void a_quality_that_does_not_fit_is_given_up_once(void)
{
    scene stage = lakeside_open(lakeside_config());
    picture *before = scene_shoot(&stage);
    change_shading(&stage);
    spy.fail_at = spy.allocations + 6;
    int failures = 0;
    for (int frame = 0; frame < 30; frame++)
        failures += terrain_renderer_update(stage.renderer, &stage.view, NULL) != TERRAIN_OK;
    assert_int_equal(failures, 1);
    assert_int_equal(terrain_renderer_get_config(stage.renderer)->shading, TERRAIN_SHADING_BAKED);
    picture *after = scene_shoot(&stage);
    assert_same_picture(after, before);
    free(before);
    free(after);
    scene_close(&stage);
}

/* A driver makes a program and its textures ready at their first use, which must be spread out. */
static void a_new_quality_starts_its_dispatches_by_degrees(void)
{
    scene stage = lakeside_open(lakeside_config());
    scene_settle(&stage);
    stage.config.shading = TERRAIN_SHADING_TEXTURED;
    stage.config.cpu_budget = 0;
    scene_configure(&stage);
    size_t most = 0;
    for (int frame = 0; frame < 1500 && terrain_renderer_stats(stage.renderer).pending_chunks;
         frame++) {
        spy.first_dispatches = 0;
        assert_ok(terrain_renderer_update(stage.renderer, &stage.view, &error));
        most = spy.first_dispatches > most ? spy.first_dispatches : most;
    }
    assert_int_equal(terrain_renderer_stats(stage.renderer).pending_chunks, 0);
    assert_between((double)most, 1, 2);
    scene_close(&stage);
}

/* Sowing is a phone's dearest dispatch. The setup that is not drawn yet does it once, to start. */
static void a_change_of_quality_does_not_sow_the_grass_twice_in_every_frame(void)
{
    terrain_renderer_config config = lakeside_config();
    config.layers = TERRAIN_LAYER_GROUND | TERRAIN_LAYER_GRASS;
    scene stage = lakeside_open(config);
    scene_settle(&stage);
    stage.config.chunk_budget = 2;
    change_shading(&stage);
    int updates = 0;
    spy.sowings = 0;
    for (; updates < 1500 && terrain_renderer_stats(stage.renderer).pending_chunks; updates++)
        scene_update(&stage);
    assert_between(updates, 20, 1499);
    assert_int_equal(spy.sowings, updates + 1);
    scene_close(&stage);
}

/* At one chunk in an update, the new setup needs hundreds of them. */
static void a_new_quality_that_builds_slowly_is_waited_for(void)
{
    terrain_renderer_config config = lakeside_config();
    config.layers = TERRAIN_LAYER_GROUND;
    config.view_distance = 100000;
    config.detail = 110;
    scene stage = scene_open(test_world("hills", ""), config, 8, 8);
    stage.camera = camera_standing(stage.world, 0, 0, 2, 0, -10);
    free(scene_shoot(&stage));
    const terrain_stats before = terrain_renderer_stats(stage.renderer);
    stage.config.chunk_budget = 1;
    change_shading(&stage);
    int updates = 0;
    for (uint64_t last = 0, bytes = 0; bytes >= last && updates < 3000; updates++) {
        last = bytes;
        bytes = scene_update(&stage).gpu_bytes;
    }
    assert_between(updates, 300, 2999);
    free(scene_draw(&stage, TERRAIN_LAYER_GROUND));
    const double triangles = terrain_renderer_stats(stage.renderer).ground_triangles;
    assert_between(triangles / before.ground_triangles, 0.95, INFINITY);
    scene_close(&stage);
}

static picture *shoot_edited(const char *version)
{
    terrain_renderer_config config = lakeside_config();
    config.get_proc_address = spy_start();
    config.layers = TERRAIN_LAYER_GROUND;
    config.cpu_budget = 0;
    spy.version = version;
    scene stage = scene_open(test_world("hills", ""), config, 96, 64);
    stage.camera = camera_standing(stage.world, 0, 0, 30, 0, -40);
    for (int edit = 0; edit < 30; edit++) {
        add_disc(stage.world, TERRAIN_EDIT_RAISE, 3 * edit - 45, -30, 20, 5, edit % 2 ? 3 : -2);
        scene_update(&stage);
        glFinish();
    }
    picture *image = scene_shoot(&stage);
    scene_close(&stage);
    assert_int_equal(spy.objects, 0);
    return image;
}

static void the_remedies_for_a_lazy_driver_change_no_pixel(void)
{
    /* No zink is given them unless it lies, as here, and Debian's lavapipe then crashes. */
    if (strstr((const char *)glGetString(GL_RENDERER), "zink"))
        skip();
    picture *plain = shoot_edited("OpenGL ES 3.1");
    assert_int_equal(spy.staged_bytes + spy.empty_dispatches, 0);
    assert_true(spy.buffer_writes > 30);
    picture *remedied = shoot_edited("OpenGL ES 3.2 NVIDIA 580");
    assert_int_equal(spy.buffer_writes, 0);
    assert_true(spy.staged_bytes > 2 << 20); /* twice round the staging buffers */
    assert_true(spy.empty_dispatches > 2);
    assert_same_picture(remedied, plain);
    free(plain);
    free(remedied);
}

/* Slot 0 is updated in every frame, and slot 1 only once, before the new setup can follow it. */
static void every_slot_stays_drawable_through_a_change_of_quality_and_a_trim(void)
{
    terrain_renderer_config config = lakeside_config();
    config.layers = TERRAIN_LAYER_GROUND;
    config.view_slots = 2;
    scene stage = lakeside_open(config);
    scene_settle(&stage);
    change_shading(&stage);
    terrain_view seldom = stage.view;
    seldom.slot = 1;
    assert_ok(terrain_renderer_update(stage.renderer, &seldom, &error));
    terrain_renderer_trim(stage.renderer, TERRAIN_TRIM_SPARE);
    free(scene_draw(&stage, TERRAIN_LAYER_GROUND));
    scene_settle(&stage);
    stage.view = seldom;
    picture *image = scene_draw(&stage, TERRAIN_LAYER_GROUND);
    assert_between(picture_coverage(image), 0.4, 1);
    free(image);
    scene_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gl_test(nothing_is_linked_after_the_loading_loop),
        gl_test(loading_ends_though_the_driver_never_says_that_it_has_compiled),
        gl_test(prepare_builds_passes_and_qualities_in_steps),
        gl_test(cached_programs_are_not_linked_and_damaged_ones_are),
        gl_test(trimming_gives_memory_back_and_loses_nothing),
        gl_test(a_quality_that_does_not_fit_is_given_up_once),
        gl_test(a_new_quality_starts_its_dispatches_by_degrees),
        gl_test(a_new_quality_that_builds_slowly_is_waited_for),
        gl_test(a_change_of_quality_does_not_sow_the_grass_twice_in_every_frame),
        gl_test(the_remedies_for_a_lazy_driver_change_no_pixel),
        gl_test(every_slot_stays_drawable_through_a_change_of_quality_and_a_trim),
        gl_test(a_failed_update_leaves_its_slot_as_it_was),
    };
    return run_gl_tests(tests);
}
