/* Any valid recipe keeps the GPU within the bound that docs/limits.md gives. Each choice of kinds
 * links a shader of its own, so few are tried unless $TERRAIN_TEST_RECIPES asks for more. New
 * numbers cost no link, so each is tried with many. */
#include "world/bounds/bounds.h"

#include "gl/support/scene.h"
#include "support/recipes.h"

enum {
    VARIATIONS = 20,
    CELLS = 32,
    VERTICES = (CELLS + 1) * (CELLS + 1)
};

/* The bounds around a vertex, at a radius of 0, are how far rounding can move its height. */
static void check_chunk(const scene *stage, uint32_t number, terrain_chunk chunk)
{
    const terrain_collider_config config = {CELLS, 1};
    assert_ok(terrain_renderer_request_collider(stage->renderer, &config, chunk, &error));
    const terrain_collider *gpu = scene_await_collider(stage);
    for (int i = 0; i < VERTICES; i++) {
        trn_block vertex = {.count = 1,
                            .x = {chunk.x * CELLS + i % (CELLS + 1)},
                            .z = {chunk.z * CELLS + i / (CELLS + 1)}};
        trn_interval bound;
        trn_world_bounds(stage->world, &vertex, 0, &bound);
        bound = trn_interval_widen(bound, (float)SURFACE_TOLERANCE);
        if (!(gpu->heights[i] >= bound.low && gpu->heights[i] <= bound.high))
            FAIL("recipe %u gives the GPU %.9g, not from %.9g to %.9g", number, gpu->heights[i],
                 bound.low, bound.high);
    }
}

static void any_valid_recipe_agrees(void)
{
    terrain_renderer_config config = scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_GROUND);
    config.height_mode = TERRAIN_HEIGHT_DIRECT; /* links no shaders for chunks */
    config.view_distance = 50;
    for (uint32_t number = 0; number < test_recipe_count(6); number++) {
        scene stage = scene_open(test_random_world(number), config, 8, 8);
        uint32_t seed = number;
        for (int i = 0; i < 2 * VARIATIONS; i++) {
            if (i > 0 && i % 2 == 0)
                test_vary_recipe(stage.world, seed);
            const double reach = i % 2 ? (double)TERRAIN_WORLD_HALF_CELLS / CELLS : 30;
            const int32_t x = (int32_t)test_random(&seed, -reach, reach);
            check_chunk(&stage, number,
                        (terrain_chunk){x, (int32_t)test_random(&seed, -reach, reach)});
        }
        scene_close(&stage);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {gl_test(any_valid_recipe_agrees)};
    return run_gl_tests(tests);
}
