#include "gl/support/scene.h"

/* Stands between the renderer and the driver, to make the GPU seem slow and to catch any wait. */
static struct {
    bool busy, barrier, unflushed_fence;
    int maps;
} spy;

static void GL_APIENTRY spy_barrier(GLbitfield bits)
{
    spy.barrier = bits & GL_BUFFER_UPDATE_BARRIER_BIT;
    glMemoryBarrier(bits);
}

static GLsync GL_APIENTRY spy_fence(GLenum condition, GLbitfield flags)
{
    assert_true(spy.barrier);
    spy.barrier = false;
    spy.unflushed_fence = true;
    return glFenceSync(condition, flags);
}

static void GL_APIENTRY spy_flush(void)
{
    spy.unflushed_fence = false;
    glFlush();
}

static GLenum GL_APIENTRY spy_wait(GLsync fence, GLbitfield flags, GLuint64 timeout)
{
    assert_int_equal(timeout, 0);
    assert_false(spy.unflushed_fence);
    return spy.busy ? GL_TIMEOUT_EXPIRED : glClientWaitSync(fence, flags, timeout);
}

static void *GL_APIENTRY spy_map(GLenum target, GLintptr offset, GLsizeiptr size, GLbitfield access)
{
    spy.maps += (access & GL_MAP_READ_BIT) != 0; /* uploads may map too, and wait for nothing */
    return glMapBufferRange(target, offset, size, access);
}

static void GL_APIENTRY spy_finish(void)
{
    FAIL("the renderer waited for the GPU");
}

static terrain_gl_function spy_loader(const char *name)
{
    const struct {
        const char *name;
        terrain_gl_function function;
    } spies[] = {{"glMemoryBarrier", (terrain_gl_function)spy_barrier},
                 {"glFenceSync", (terrain_gl_function)spy_fence},
                 {"glClientWaitSync", (terrain_gl_function)spy_wait},
                 {"glMapBufferRange", (terrain_gl_function)spy_map},
                 {"glFlush", spy_flush},
                 {"glFinish", spy_finish}};
    for (size_t i = 0; i < COUNT(spies); i++)
        if (strcmp(name, spies[i].name) == 0)
            return spies[i].function;
    return context_loader(name);
}

static scene open_spied(terrain_world *world, terrain_allocator allocator)
{
    terrain_renderer_config config = scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_GROUND);
    config.get_proc_address = spy_loader;
    config.allocator = allocator;
    config.view_distance = 50;
    return scene_open(world, config, 8, 8);
}

static void request(scene *stage, terrain_collider_config config, terrain_chunk chunk)
{
    assert_ok(terrain_renderer_request_collider(stage->renderer, &config, chunk, &error));
}

static const terrain_collider *poll_once(scene *stage)
{
    const terrain_collider *collider;
    assert_ok(terrain_renderer_poll_collider(stage->renderer, &collider, &error));
    return collider;
}

/* Compares the next delivery with the CPU's patch of `world`, lifted by `lift`. */
static void expect(scene *stage, const terrain_world *world, terrain_collider_config config,
                   terrain_chunk chunk, double lift)
{
    static float heights[(TERRAIN_MAX_CHUNK_CELLS + 1) * (TERRAIN_MAX_CHUNK_CELLS + 1)];
    static uint8_t holes[COUNT(heights)];
    terrain_collider cpu;
    assert_ok(terrain_world_collider(world, &config, chunk, heights, holes, &cpu, &error));
    const terrain_collider *gpu = scene_await_collider(stage);
    assert_memory_equal(&gpu->chunk, &chunk, sizeof chunk);
    assert_memory_equal(gpu->origin, cpu.origin, sizeof cpu.origin);
    assert_int_equal(gpu->size, cpu.size);
    for (uint32_t i = 0; i < cpu.size * cpu.size; i++)
        assert_near(gpu->heights[i], heights[i] + lift, SURFACE_TOLERANCE);
    assert_near(gpu->height_max, cpu.height_max + lift, SURFACE_TOLERANCE);
    assert_near(gpu->error, cpu.error, 2 * SURFACE_TOLERANCE);
    assert_int_equal(gpu->hole_count, cpu.hole_count);
    assert_memory_equal(gpu->holes, holes, (size_t)(cpu.size - 1) * (cpu.size - 1));
}

static void add_edit(terrain_world *world, terrain_edit_kind kind, double x, float radius)
{
    terrain_edit edit = terrain_edit_defaults();
    edit.kind = kind;
    edit.x = edit.z = x;
    edit.radius = radius;
    assert_ok(terrain_world_add_edit(world, &edit, NULL, &error));
}

static void patches_arrive_in_order_and_match_the_cpus(void)
{
    scene stage = open_spied(test_world("default", ""), (terrain_allocator){0});
    const struct {
        terrain_collider_config config;
        terrain_chunk chunk;
    } cases[] = {{{64, 1}, {0, 0}}, {{8, 4}, {-1, -7}}, {{200, 2}, {100000, -100000}}};
    for (size_t i = 0; i < COUNT(cases); i++)
        request(&stage, cases[i].config, cases[i].chunk);
    stage.config.height_mode = TERRAIN_HEIGHT_DIRECT;
    scene_configure(&stage);
    for (size_t i = 0; i < COUNT(cases); i++)
        expect(&stage, stage.world, cases[i].config, cases[i].chunk, 0);
    assert_null(poll_once(&stage));
    scene_close(&stage);
}

static void a_patch_has_the_map_and_the_edits_of_the_moment_it_was_asked_for(void)
{
    static const float samples[] = {0, 40, 10, 25, 5, 30, 15, 0, 35};
    terrain_world_config config =
        test_config("hills", "world.layer_count=1; layer1.source=heightmap; layer1.amplitude=1;"
                             "layer1.format=r32; layer1.columns=3; layer1.spacing=300;");
    config.layers[0].heightmap.data = samples;
    config.layers[0].heightmap.data_size = sizeof samples;
    terrain_world *world;
    assert_ok(terrain_world_create(&config, &world, &error));
    scene stage = open_spied(world, (terrain_allocator){0});
    const terrain_collider_config largest = {TERRAIN_MAX_CHUNK_CELLS, 1}, small = {32, 1};
    const terrain_chunk chunk = {0, 0};
    add_edit(world, TERRAIN_EDIT_RAISE, 100, 150);
    add_edit(world, TERRAIN_EDIT_HOLE, 4, 2);
    request(&stage, largest, chunk);
    request(&stage, small, chunk);

    const terrain_world *earlier;
    assert_ok(terrain_snapshot_create(world, &earlier, &error));
    add_edit(world, TERRAIN_EDIT_LOWER, 8, 3);
    add_edit(world, TERRAIN_EDIT_HOLE, 12, 2);
    request(&stage, small, chunk);
    expect(&stage, earlier, largest, chunk, 0);
    expect(&stage, earlier, small, chunk, 0);
    expect(&stage, world, small, chunk, 0);
    terrain_snapshot_destroy(earlier);
    scene_close(&stage);
}

static void a_height_hook_without_a_twin_has_colliders(void)
{
    context_replace(CONTEXT_DESKTOP);
    terrain_world *plain = test_world("hills", "");
    scene stage = open_spied(test_world("hills", ""), (terrain_allocator){0});
    terrain_world_config config = *terrain_world_get_config(plain);
    config.height_hook = (terrain_height_hook){
        .glsl = "float terrain_hook_height(ivec2 v, float s) { return v.x < 0 ? 2.5 : 99.0; }",
        .maximum = 4};
    assert_ok(terrain_world_configure(stage.world, &config, &error));
    assert_true(isnan(terrain_world_height(stage.world, 0, 0)));
    const terrain_collider_config patch = terrain_collider_defaults();
    request(&stage, patch, (terrain_chunk){-2, 0});
    request(&stage, patch, (terrain_chunk){3, 0});
    expect(&stage, plain, patch, (terrain_chunk){-2, 0}, 2.5);
    expect(&stage, plain, patch, (terrain_chunk){3, 0}, 4);
    terrain_world_destroy(plain);
    scene_close(&stage);
}

static void nothing_is_mapped_while_the_gpu_is_busy_and_the_queue_is_bounded(void)
{
    scene stage = open_spied(test_world("hills", ""), (terrain_allocator){0});
    const terrain_collider_config config = {8, 1};
    spy.busy = true;
    spy.maps = 0;
    for (int32_t i = 0; i < TERRAIN_MAX_READBACKS; i++) {
        request(&stage, config, (terrain_chunk){i, 0});
        scene_update(&stage);
        assert_null(poll_once(&stage));
    }
    assert_int_equal(spy.maps, 0);
    assert_fails(
        terrain_renderer_request_collider(stage.renderer, &config, (terrain_chunk){0}, &error),
        TERRAIN_ERROR_LIMIT, "waiting");
    spy.busy = false;
    for (int32_t i = 0; i < TERRAIN_MAX_READBACKS + 3; i++) {
        expect(&stage, stage.world, config, (terrain_chunk){i, 0}, 0);
        request(&stage, config, (terrain_chunk){i + TERRAIN_MAX_READBACKS, 0});
    }
    scene_close(&stage);
}

static void bad_input_and_failed_allocations_lose_nothing(void)
{
    test_heap heap = {0};
    scene stage = open_spied(test_world("hills", ""), test_allocator(&heap));
    add_edit(stage.world, TERRAIN_EDIT_RAISE, 2, 1);
    const terrain_collider_config config = {8, 1}, odd = {9, 1};
    const terrain_chunk chunk = {0, 0}, outside = {INT32_MAX, 0};
    assert_fails(terrain_renderer_request_collider(stage.renderer, &odd, chunk, &error),
                 TERRAIN_ERROR_ARGUMENT, "cells is 9");
    assert_fails(terrain_renderer_request_collider(stage.renderer, &config, outside, &error),
                 TERRAIN_ERROR_LIMIT, "outside");
    assert_fails(terrain_renderer_poll_collider(stage.renderer, NULL, &error),
                 TERRAIN_ERROR_ARGUMENT, "collider");

    terrain_result result = TERRAIN_ERROR_MEMORY;
    for (size_t failing = 1; result == TERRAIN_ERROR_MEMORY; failing++) {
        assert_null(poll_once(&stage));
        heap.fail_at = heap.calls + failing;
        result = terrain_renderer_request_collider(stage.renderer, &config, chunk, NULL);
    }
    glFinish();
    heap.fail_at = heap.calls + 1;
    const terrain_collider *collider;
    assert_fails(terrain_renderer_poll_collider(stage.renderer, &collider, &error),
                 TERRAIN_ERROR_MEMORY, "memory");
    expect(&stage, stage.world, config, chunk, 0);

    request(&stage, config, chunk);
    context_replace(CONTEXT_ES);
    terrain_renderer_abandon(stage.renderer);
    terrain_world_destroy(stage.world);
    assert_int_equal(heap.live, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gl_test(patches_arrive_in_order_and_match_the_cpus),
        gl_test(a_patch_has_the_map_and_the_edits_of_the_moment_it_was_asked_for),
        gl_test(a_height_hook_without_a_twin_has_colliders),
        gl_test(nothing_is_mapped_while_the_gpu_is_busy_and_the_queue_is_bounded),
        gl_test(bad_input_and_failed_allocations_lose_nothing),
    };
    return run_gl_tests(tests);
}
