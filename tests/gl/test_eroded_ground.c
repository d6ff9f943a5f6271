/* Erosion gives the GPU the heights that it gives the CPU, over every source. */
#include "gl/support/worlds.h"
#include "support/recipes.h"

#define ERODED "erosion.enabled=true; erosion.octaves=8;"

enum {
    CELLS = 32,
    STRIDE = 4 /* a collider then spans several of the small gullies */
};

/* The map's levels are random, so it is steep all over. */
static terrain_world *eroded_map(void)
{
    terrain_world_config config = test_config(
        "hills", ERODED "world.layer_count=1; layer1.source=heightmap; layer1.amplitude=1;"
                        "layer1.spacing=900; layer1.height_min=0; layer1.height_max=900;"
                        "layer1.edge=repeat;");
    test_supply_maps(&config, NULL, NULL);
    terrain_world *world;
    assert_ok(terrain_world_create(&config, &world, &error));
    return world;
}

/* Returns how far erosion moves a place, so that the caller knows that there was some. */
static double eroded_by(const terrain_world *world, double x, double z)
{
    terrain_world_config config = *terrain_world_get_config(world);
    config.erosion.enabled = false;
    test_supply_maps(&config, NULL, NULL);
    terrain_world *smooth;
    assert_ok(terrain_world_create(&config, &smooth, &error));
    const double moved =
        fabs(terrain_world_height(world, x, z) - terrain_world_height(smooth, x, z));
    terrain_world_destroy(smooth);
    return moved;
}

static void check_collider(const scene *stage, double x, double z)
{
    const terrain_collider_config config = {CELLS * STRIDE, STRIDE};
    const double side = 0.5 * CELLS * STRIDE;
    const terrain_chunk chunk = {(int32_t)floor(x / side), (int32_t)floor(z / side)};
    assert_ok(terrain_renderer_request_collider(stage->renderer, &config, chunk, &error));
    const terrain_collider *gpu = scene_await_collider(stage);
    float heights[(CELLS + 1) * (CELLS + 1)];
    terrain_collider cpu;
    assert_ok(terrain_world_collider(stage->world, &config, chunk, heights, NULL, &cpu, &error));
    for (size_t i = 0; i < COUNT(heights); i++)
        assert_near(gpu->heights[i], heights[i], SURFACE_TOLERANCE);
}

static void check_world(terrain_world *world, terrain_height_mode mode)
{
    terrain_renderer_config config = scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_GROUND);
    config.height_mode = mode;
    config.view_distance = 60;
    scene stage = scene_open(world, config, 96, 96);
    for (size_t i = 0; i < COUNT(places); i++) {
        const point top = find_extreme(world, places[i], 20000, 1);
        assert_between(eroded_by(world, top.x, top.z), 1, 400);
        for (int step = 0; step < 2; step++) {
            stage.camera = camera_overhead(world, top.x + 310 * step, top.z, 1, 8);
            assert_between(scene_surface_error(&stage), 0, SURFACE_TOLERANCE);
        }
        for (int step = -4; step < 4; step++)
            check_collider(&stage, top.x + 130 * step, top.z + 200);
    }
    scene_close(&stage);
}

static void eroded_noise_agrees(void)
{
    for (terrain_height_mode mode = 0; mode < HEIGHT_MODES; mode++)
        check_world(test_world("highlands", ERODED "rivers.enabled=false;"), mode);
}

/* These differ only in the pages that they fill, so each takes one of the height modes. */
static void an_eroded_heightmap_agrees(void)
{
    check_world(eroded_map(), TERRAIN_HEIGHT_CACHED);
}

static void eroded_plates_agree(void)
{
    check_world(test_world("continents", ERODED "plates.resolution=256; plates.steps=2;"),
                TERRAIN_HEIGHT_DIRECT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gl_test(eroded_noise_agrees),
        gl_test(an_eroded_heightmap_agrees),
        gl_test(eroded_plates_agree),
    };
    return run_gl_tests(tests);
}
