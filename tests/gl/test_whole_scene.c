/* Every part of the renderer at once, through play, a lost context and memory that runs out. */
#include "gl/support/spy.h"
#include "gl/support/worlds.h"
#include "support/play.h"

#include <pthread.h>

enum {
    WORKERS = 3,
    MOST_STEPS = 3000
};

typedef struct job {
    void (*task)(uint32_t index, void *data);
    uint32_t index;
    void *data;
} job;

static void *do_job(void *argument)
{
    const job *own = argument;
    own->task(own->index, own->data);
    return NULL;
}

/* `user` counts the calls. */
static void run_on_threads(void (*task)(uint32_t index, void *data), uint32_t count, void *data,
                           void *user)
{
    pthread_t threads[WORKERS];
    job jobs[WORKERS];
    ++*(int *)user;
    if (count > WORKERS)
        FAIL("%u tasks came at once", count);
    for (uint32_t i = 0; i < count; i++) {
        jobs[i] = (job){task, i, data};
        assert_int_equal(pthread_create(&threads[i], NULL, do_job, &jobs[i]), 0);
    }
    for (uint32_t i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
}

static terrain_renderer_config small_config(void)
{
    terrain_renderer_config config = lakeside_config();
    config.view_distance = 120;
    config.grass_distance = 10;
    config.object_distance = 70;
    config.object_mesh_distance = 20;
    config.object_texture_size = 128;
    return config;
}

static scene open_busy(terrain_renderer_config config)
{
    const terrain_world_config busy = test_busy_config("");
    terrain_world *world;
    assert_ok(terrain_world_create(&busy, &world, &error));
    scene stage = scene_open(world, config, 48, 36);
    stage.camera = camera_standing(world, 0, 0, 8, 0, -20);
    camera_apply(&stage.camera, 48, 36, &stage.view);
    return stage;
}

static const terrain_image grey = {
    .pixels = (const uint8_t[]){99, 99, 99, 255}, .width = 1, .height = 1};

static terrain_result set_model(scene *stage, terrain_error *error)
{
    terrain_mesh mesh = terrain_mesh_defaults();
    mesh.positions = (const float[]){-1, 0, 0, 1, 0, 0, 0, 1, 0};
    mesh.uvs = (const float[]){0, 1, 1, 1, 0.5f, 0};
    mesh.indices = (const uint32_t[]){0, 1, 2};
    mesh.vertex_count = mesh.index_count = 3;
    const terrain_object_model model = {
        .meshes = &mesh, .mesh_count = 1, .textures = &grey, .texture_count = 1};
    return terrain_renderer_set_object_model(stage->renderer, 1, &model, error);
}

static terrain_result set_material(scene *stage, terrain_error *error)
{
    return terrain_renderer_set_material(stage->renderer, TERRAIN_MATERIAL_OWN, &grey, NULL, 2,
                                         error);
}

static void dress(scene *stage)
{
    assert_ok(set_model(stage, &error));
    assert_ok(set_material(stage, &error));
}

/* Chunks that lie in other slots of the cache are filtered a little differently. */
static void assert_draws(scene *stage, const picture *expected)
{
    picture *drawn = scene_shoot(stage);
    assert_between(picture_changed_share(drawn, expected, 0.02), 0, 0.002);
    free(drawn);
}

static void a_played_scene_is_what_a_new_renderer_draws_after_a_lost_context(void)
{
    int batches = 0;
    terrain_renderer_config config = small_config();
    config.workers = (terrain_workers){run_on_threads, &batches, WORKERS};
    scene stage = open_busy(config);
    dress(&stage);
    picture *unplayed = scene_shoot(&stage);
    for (uint32_t turn = 0; turn < 3 * TEST_MOVES - 1; turn++) {
        assert_ok(test_play(stage.world, turn % TEST_MOVES, turn, 0, -25, 25, &error));
        scene_update(&stage);
        if (turn == TEST_MOVES)
            terrain_renderer_trim(stage.renderer, TERRAIN_TRIM_SPARE);
    }
    scene_change_world(&stage, "sky.sun_elevation=27");
    picture *played = scene_shoot(&stage);
    assert_between(picture_changed_share(played, unplayed, 0.02), 0.1, 1);
    assert_true(batches > 0);

    /* The context goes while another quality, and a kind's new shapes, are half built. */
    stage.config.object_texture_size = 192;
    scene_configure(&stage);
    scene_change_world(&stage, "object1.seed=5");
    for (int i = 0; i < 12; i++)
        assert_true(scene_update(&stage).pending_chunks > 0);
    context_replace(CONTEXT_ES);
    const size_t calls = spy.calls;
    terrain_renderer_abandon(stage.renderer);
    assert_int_equal(spy.calls, calls);

    scene_change_world(&stage, "object1.seed=0");
    const camera eye = stage.camera;
    stage = scene_open(stage.world, small_config(), 48, 36);
    stage.camera = eye;
    dress(&stage);
    assert_draws(&stage, played);
    free(played);
    free(unplayed);
    scene_close(&stage);
}

static test_heap heap;
static bool unfinished; /* set by a step that wants to be taken again */

static terrain_result create(scene *stage, terrain_error *error)
{
    return terrain_renderer_create(stage->world, &stage->config, &stage->renderer, error);
}

static terrain_result prepare(scene *stage, terrain_error *error)
{
    terrain_prepare_options options = terrain_prepare_defaults();
    options.readback = true;
    float progress = 0;
    const terrain_result result =
        terrain_renderer_prepare(stage->renderer, &options, &progress, error);
    unfinished = progress < 1;
    return result;
}

/* A rebuild that fails is given up, so this asks for the settings again. */
static terrain_result update(scene *stage, terrain_error *error)
{
    terrain_result result = terrain_renderer_configure(stage->renderer, &stage->config, error);
    if (result == TERRAIN_OK)
        result = terrain_renderer_update(stage->renderer, &stage->view, error);
    unfinished = terrain_renderer_stats(stage->renderer).pending_chunks > 0;
    return result;
}

/* Takes `step` until it is finished, with its first allocation failing, then its second and so on.
 * A step may keep what it has made, so the count starts again whenever more is held than ever
 * before. Returns how many allocations failed. */
static int struggle(scene *stage, bool in_gl, terrain_result (*step)(scene *, terrain_error *))
{
    const size_t *made = in_gl ? &spy.allocations : &heap.calls;
    size_t *fail_at = in_gl ? &spy.fail_at : &heap.fail_at;
    size_t turn = 1, most_held = 0;
    for (int steps = 0, failures = 0; steps < MOST_STEPS; steps++) {
        *fail_at = *made + turn;
        unfinished = false;
        terrain_error error = {0};
        const terrain_result result = step(stage, &error);
        const bool reached = *made >= *fail_at;
        *fail_at = 0;
        failures += reached;
        if (result == TERRAIN_OK && !unfinished)
            return failures;
        const bool expected =
            result == TERRAIN_ERROR_MEMORY || (in_gl && result == TERRAIN_ERROR_SHADER);
        if (result != TERRAIN_OK && !(reached && expected && error.code == result))
            FAIL("failing allocation %zu gave %d \"%s\"", turn, result, error.message);
        const size_t held = in_gl ? (size_t)spy.objects : heap.live;
        turn = held > most_held ? 1 : turn + reached;
        most_held = held > most_held ? held : most_held;
    }
    FAIL("it has not finished after %d steps", MOST_STEPS);
}

/* A program cache whose every entry is damaged. */
static size_t load_zeros(uint64_t key, void *data, size_t capacity, void *user)
{
    (void)key, (void)user;
    if (capacity)
        memset(data, 0, capacity);
    return 64;
}

static void store_nothing(uint64_t key, const void *data, size_t size, void *user)
{
    (void)key, (void)data, (void)size, (void)user;
}

static void fail_everything(bool in_gl)
{
    terrain_renderer_config config = small_config();
    config.allocator = test_allocator(&heap);
    config.blade_capacity = 50000;
    config.program_cache = (terrain_program_cache){.load = load_zeros, .store = store_nothing};
    scene stage = open_busy(config);
    dress(&stage);
    picture *expected = scene_shoot(&stage);
    terrain_renderer_destroy(stage.renderer);

    stage.config.grass_density = 0; /* growing it in each update would take most of the time */
    assert_true(struggle(&stage, in_gl, create) > 10);
    int failures = struggle(&stage, in_gl, set_model) + struggle(&stage, in_gl, set_material);
    failures += struggle(&stage, in_gl, prepare);
    assert_true(failures > 10);
    assert_true(struggle(&stage, in_gl, update) > 0);
    terrain_renderer_trim(stage.renderer, TERRAIN_TRIM_ALL);
    assert_true(struggle(&stage, in_gl, update) > 10);
    stage.config.grass_density = config.grass_density;
    scene_configure(&stage);
    assert_draws(&stage, expected);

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
        gl_test(a_played_scene_is_what_a_new_renderer_draws_after_a_lost_context),
        gl_test(each_allocation_can_fail),
        gl_test(each_gl_allocation_and_link_can_fail),
    };
    return run_gl_tests(tests);
}
