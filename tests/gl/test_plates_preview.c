/* The plates' preview. */
#include "renderer/renderer.h"

#include "gl/support/scene.h"

#include <terrain/plates_preview.h>

/* Higher than any preview, so that the detail, which follows the height of the eye, is
 * the finest. */
#define START "plates.resolution=256; plates.steps=10; plates.start_low=0.9; plates.start_high=1;"
#define OTHER "plates.resolution=256; plates.seed=4; plates.size=50000;"

static scene open_continents(terrain_height_mode mode)
{
    terrain_renderer_config config = scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_GROUND);
    config.height_mode = mode;
    return scene_open(test_world("continents", START), config, 96, 64);
}

static void preview(scene *stage, const char *settings)
{
    const terrain_world_config config = test_config("continents", settings);
    assert_ok(terrain_renderer_preview_plates(stage->renderer, &config.plates, &error));
}

static void commit(scene *stage)
{
    for (bool committed = false; !committed;)
        assert_ok(
            terrain_renderer_commit_plates(stage->renderer, stage->world, &committed, &error));
}

static void assert_same_world(const terrain_world *world, const char *settings)
{
    terrain_world *twin = test_world("continents", settings);
    assert_true(terrain_world_hash(world) == terrain_world_hash(twin));
    terrain_plate_map map, expected;
    assert_ok(terrain_world_plate_map(world, &map, &error));
    assert_ok(terrain_world_plate_map(twin, &expected, &error));
    for (uint32_t i = 0; i < expected.resolution * expected.resolution; i++) {
        assert_int_equal(map.ids[i], expected.ids[i]);
        assert_near(map.elevations[i], expected.elevations[i], 0);
    }
    terrain_world_destroy(twin);
}

/* Between what the scene draws and the heights of another world, where the camera stands on it. */
static double distance_from(scene *stage, const char *settings, double x, double z)
{
    terrain_world *own = stage->world;
    stage->world = test_world("continents", settings);
    stage->camera = camera_standing(stage->world, x, z, 2, 30, -50);
    const double gap = scene_surface_error(stage);
    terrain_world_destroy(stage->world);
    stage->world = own;
    return gap;
}

static void check_drawing(terrain_height_mode mode)
{
    scene stage = open_continents(mode);
    assert_between(distance_from(&stage, START, 900, -700), 0, SURFACE_TOLERANCE);
    preview(&stage, OTHER "plates.steps=0;");
    assert_between(distance_from(&stage, OTHER "plates.steps=0;", 900, -700), 0, SURFACE_TOLERANCE);
    assert_ok(terrain_renderer_step_plates(stage.renderer, 25, &error));
    assert_between(distance_from(&stage, OTHER "plates.steps=25;", 900, -700), 0,
                   SURFACE_TOLERANCE);
    assert_between(distance_from(&stage, OTHER "plates.steps=25;", -FAR_OUT + 7000, FAR_OUT), 0,
                   SURFACE_TOLERANCE);
    assert_same_world(stage.world, START);
    terrain_renderer_end_plates(stage.renderer);
    assert_between(distance_from(&stage, START, 900, -700), 0, SURFACE_TOLERANCE);
    scene_close(&stage);
}

static void a_preview_is_drawn_and_leaves_the_world_alone(void)
{
    check_drawing(TERRAIN_HEIGHT_CACHED);
}

static void direct_heights_draw_it_too(void)
{
    check_drawing(TERRAIN_HEIGHT_DIRECT);
}

static void a_preview_outlives_changes_to_the_renderer_and_the_grid(void)
{
    scene stage = open_continents(TERRAIN_HEIGHT_CACHED);
    preview(&stage, OTHER "plates.steps=3;");
    stage.config.chunk_cells = stage.config.chunk_cells == 16 ? 32 : 16;
    scene_configure(&stage);
    assert_between(distance_from(&stage, OTHER "plates.steps=3;", 900, -700), 0, SURFACE_TOLERANCE);
    scene_change_world(&stage, "world.spacing=1;");
    assert_ok(terrain_renderer_step_plates(stage.renderer, 0, &error));
    assert_between(distance_from(&stage, OTHER "plates.steps=3; world.spacing=1;", 900, -700), 0,
                   SURFACE_TOLERANCE);
    scene_close(&stage);
}

static void a_commit_gives_the_world_that_its_settings_reproduce(void)
{
    scene stage = open_continents(TERRAIN_HEIGHT_CACHED);
    preview(&stage, OTHER "plates.steps=5;");
    assert_ok(terrain_renderer_step_plates(stage.renderer, 12, &error));
    assert_int_equal(terrain_renderer_get_plates(stage.renderer)->steps, 17);
    commit(&stage);
    assert_same_world(stage.world, OTHER "plates.steps=17;");

    preview(&stage, OTHER "plates.steps=20;"); /* goes on from the world's map */
    commit(&stage);
    assert_same_world(stage.world, OTHER "plates.steps=20;");
    scene_close(&stage);
}

static void the_worlds_steps_are_not_run_again(void)
{
    scene stage = open_continents(TERRAIN_HEIGHT_CACHED);
    uint32_t dispatches[2];
    for (int i = 0; i < 2; i++) {
        const uint32_t before = stage.renderer->core.gpu.dispatches;
        preview(&stage, i == 0 ? START : START "plates.seed=1;");
        dispatches[i] = stage.renderer->core.gpu.dispatches - before;
    }
    assert_int_equal(dispatches[1] - dispatches[0], 10);
    scene_close(&stage);
}

static void misuse_is_refused_and_keeps_the_preview(void)
{
    scene stage = open_continents(TERRAIN_HEIGHT_CACHED);
    terrain_renderer *renderer = stage.renderer;
    bool committed;
    assert_fails(terrain_renderer_step_plates(renderer, 1, &error), TERRAIN_ERROR_ARGUMENT,
                 "no preview");
    assert_fails(terrain_renderer_commit_plates(renderer, stage.world, &committed, &error),
                 TERRAIN_ERROR_ARGUMENT, "no preview");
    assert_fails(terrain_renderer_preview_plates(renderer, NULL, &error), TERRAIN_ERROR_ARGUMENT,
                 "plates");
    assert_null(terrain_renderer_get_plates(renderer));
    assert_null(terrain_renderer_get_plates(NULL));
    terrain_renderer_end_plates(renderer);
    terrain_renderer_end_plates(NULL);

    preview(&stage, OTHER "plates.steps=2;");
    terrain_plates_config plates = *terrain_renderer_get_plates(renderer);
    plates.size = NAN;
    assert_fails(terrain_renderer_preview_plates(renderer, &plates, &error), TERRAIN_ERROR_ARGUMENT,
                 "plates.size");
    assert_fails(terrain_renderer_step_plates(renderer, UINT32_MAX, &error), TERRAIN_ERROR_LIMIT,
                 "100000");
    terrain_world *stranger = test_world("hills", "");
    assert_fails(terrain_renderer_commit_plates(renderer, stranger, &committed, &error),
                 TERRAIN_ERROR_ARGUMENT, "not the one");
    terrain_world_destroy(stranger);
    scene_change_world(&stage, "world.seed=2;");
    assert_fails(terrain_renderer_commit_plates(renderer, stage.world, &committed, &error),
                 TERRAIN_ERROR_ARGUMENT, "world.seed");
    scene_replace_world(&stage, "hills", "");
    assert_fails(terrain_renderer_commit_plates(renderer, stage.world, &committed, &error),
                 TERRAIN_ERROR_UNSUPPORTED, "source=plates");

    scene_replace_world(&stage, "continents", START);
    commit(&stage);
    assert_same_world(stage.world, OTHER "plates.steps=2;");
    scene_close(&stage);
}

static void failed_allocations_leak_nothing(void)
{
    test_heap heap = {0};
    terrain_world_config config = test_config("continents", START);
    terrain_renderer_config options = scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_GROUND);
    config.allocator = options.allocator = test_allocator(&heap);
    terrain_world *world;
    assert_ok(terrain_world_create(&config, &world, &error));
    scene stage = scene_open(world, options, 8, 8);
    const uint64_t bytes = stage.renderer->core.gpu.bytes;

    config.plates.steps++;
    size_t failures = 0;
    for (;; failures++) {
        heap.fail_at = heap.calls + failures + 1;
        if (terrain_renderer_preview_plates(stage.renderer, &config.plates, NULL) == TERRAIN_OK)
            break;
        assert_null(terrain_renderer_get_plates(stage.renderer));
        assert_int_equal(stage.renderer->core.gpu.bytes, bytes);
    }
    assert_true(failures > 2);

    bool committed = false;
    for (failures = 0; !committed;) {
        assert_int_equal(terrain_world_revision(world), 1);
        heap.fail_at = heap.calls + failures + 1;
        failures +=
            terrain_renderer_commit_plates(stage.renderer, world, &committed, NULL) != TERRAIN_OK;
    }
    heap.fail_at = 0;
    assert_true(failures > 2);
    assert_same_world(world, START "plates.steps=11;");
    terrain_renderer_end_plates(stage.renderer);
    assert_int_equal(stage.renderer->core.gpu.bytes, bytes);
    scene_close(&stage);
    assert_int_equal(heap.live, 0);
}

static void a_lost_context_takes_only_the_preview(void)
{
    scene stage = open_continents(TERRAIN_HEIGHT_CACHED);
    preview(&stage, OTHER "plates.steps=2;");
    context_replace(CONTEXT_ES);
    terrain_renderer_abandon(stage.renderer);
    assert_same_world(stage.world, START);
    terrain_world_destroy(stage.world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gl_test(a_preview_is_drawn_and_leaves_the_world_alone),
        gl_test(direct_heights_draw_it_too),
        gl_test(a_preview_outlives_changes_to_the_renderer_and_the_grid),
        gl_test(a_commit_gives_the_world_that_its_settings_reproduce),
        gl_test(the_worlds_steps_are_not_run_again),
        gl_test(misuse_is_refused_and_keeps_the_preview),
        gl_test(failed_allocations_leak_nothing),
        gl_test(a_lost_context_takes_only_the_preview),
    };
    return run_gl_tests(tests);
}
