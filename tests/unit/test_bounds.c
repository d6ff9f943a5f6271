#include "support/recipes.h"

#include "world/bounds/bounds.h"
#include "world/recipe/error_terms.h"
#include "world/world.h"

/* Returns the mean width of the bounds. */
static double check_bounds(const terrain_world *world, double extent, float radius, uint32_t *seed)
{
    trn_block centers = {.count = 16}, block = {.count = TRN_BLOCK_SIZE};
    for (int i = 0; i < centers.count; i++) {
        centers.x[i] = (int32_t)test_random(seed, -extent, extent);
        centers.z[i] = (int32_t)test_random(seed, -extent, extent);
    }
    trn_interval bounds[TRN_BLOCK_SIZE];
    trn_world_bounds(world, &centers, radius, bounds);
    const trn_interval range = trn_world_height_range(world);
    assert_true(isfinite(range.low) && isfinite(range.high));
    double width = 0;
    for (int i = 0; i < centers.count; i++) {
        for (int k = 0; k < block.count; k++) {
            const double angle = test_random(seed, 0, 7),
                         reach = radius * fmin(test_random(seed, 0, 2), 1);
            block.x[k] = centers.x[i] + (int32_t)(reach * cos(angle));
            block.z[k] = centers.z[i] + (int32_t)(reach * sin(angle));
        }
        float heights[TRN_BLOCK_SIZE], coarse[TRN_BLOCK_SIZE];
        block.level = 0;
        trn_world_heights(world, &block, heights);
        block.level = i;
        trn_world_heights(world, &block, coarse);
        for (int k = 0; k < block.count; k++) {
            assert_true(isfinite(heights[k]) && isfinite(coarse[k]));
            assert_between(heights[k], bounds[i].low, bounds[i].high);
            assert_between(coarse[k], range.low, range.high);
        }
        width += (bounds[i].high - bounds[i].low) / (float)centers.count;
    }
    return width;
}

TEST(bounds_hold_for_random_recipes)
{
    uint32_t seed = 1;
    for (uint32_t i = 0; i < test_recipe_count(1000); i++) {
        terrain_world *world = test_random_world(i);
        if (!world->state->config.rivers.enabled)
            check_bounds(world, TERRAIN_WORLD_HALF_CELLS, (float)test_random(&seed, 0, 4), &seed);
        const double extent = world->state->config.rivers.enabled ? 1000 / trn_spacing(world) : 1e5;
        check_bounds(world, extent, (float)pow(10, test_random(&seed, 0, 4)), &seed);
        terrain_world_destroy(world);
    }
}

TEST(bounds_hold_for_every_preset_and_are_close)
{
    uint32_t seed = 2;
    for (uint32_t preset = 0; terrain_preset_name(preset); preset++) {
        terrain_world *world = test_world(terrain_preset_name(preset), "");
        const double extent = world->state->rivers ? 5e3 : 1e5; /* each new place is routed */
        for (int i = 0; i < 40; i++)
            check_bounds(world, extent, (float)pow(1.25, i), &seed);
        const trn_interval range = trn_world_height_range(world);
        assert_between(check_bounds(world, extent, 2, &seed), 0, 0.25 * (range.high - range.low));
        terrain_world_destroy(world);
    }
}

TEST(bounds_hold_over_edits)
{
    uint32_t seed = 3;
    terrain_world *world = test_world("hills", "");
    for (int i = 0; i < 200; i++) {
        terrain_edit edit = terrain_edit_defaults();
        edit.kind = (terrain_edit_kind)(i % 3);
        edit.shape = (terrain_edit_shape)test_random(&seed, 0, 3);
        edit.x = test_random(&seed, -100, 100);
        edit.z = test_random(&seed, -100, 100);
        edit.height = (float)test_random(&seed, -50, 50);
        edit.end_height = (float)test_random(&seed, -50, 50);
        assert_ok(terrain_world_add_edit(world, &edit, NULL, &error));
        check_bounds(world, 200, (float)test_random(&seed, 0, 30), &seed);
    }
    terrain_world_destroy(world);
}

#define NUMBER_ROW(number, ...) number,
#define SKEW_ROW(number, constant, word, call, skew, ...) [number] = (skew),
#define CALL_ROW(number, constant, word, call, ...) kind == (number) ? (call):
static const int noises[] = {TRN_NOISES(NUMBER_ROW)};
static const double skews[] = {TRN_NOISES(SKEW_ROW)};

static trn_noise noise_at(int kind, uint seed, double u, double v)
{
    const double skew = (u + v) * skews[kind];
    const trn_site site = {(uint)(u + skew), (uint)(v + skew), (float)fmod(u + skew, 1),
                           (float)fmod(v + skew, 1)};
    const int interpolation = (int)(seed % 3);
    return TRN_NOISES(CALL_ROW) trn_noise_zero();
}

TEST(no_noise_outruns_its_limits)
{
    uint32_t seed = 4;
    for (uint i = 0; i < 1500000; i++) {
        const int kind = noises[i % COUNT(noises)];
        const double u = test_random(&seed, 1, 3), v = test_random(&seed, 1, 3);
        const double angle = test_random(&seed, 0, 7), reach = test_random(&seed, 0.005, 0.1);
        const trn_noise from = noise_at(kind, trn_hash(i), u, v);
        const trn_noise to =
            noise_at(kind, trn_hash(i), u + reach * cos(angle), v + reach * sin(angle));
        assert_between(from.value, -1, 1);
        assert_near(to.value, from.value, trn_noise_error(kind, from, (float)reach));
        assert_between(hypotf(to.slope_u - from.slope_u, to.slope_v - from.slope_v), 0,
                       trn_noise_limits[kind].slope * reach);
    }
}

TEST(every_instruction_set_gives_the_same_bits)
{
    if (trn_evaluator_best() == &trn_evaluator_baseline)
        skip(); /* this processor runs only one */
    for (int i = 0; i < 500; i++) {
        terrain_world *world = test_random_world((uint32_t)i);
        float best[100], baseline[100];
        trn_world_height_grid(world, i % 16, i << 16, -(i << 20), 10, 10, best);
        world->evaluator = &trn_evaluator_baseline;
        trn_world_height_grid(world, i % 16, i << 16, -(i << 20), 10, 10, baseline);
        assert_memory_equal(best, baseline, sizeof best);
        terrain_world_destroy(world);
    }
}

/* Up to three vertices, a few more, and a square each take their own way through the evaluator. */
TEST(a_height_does_not_depend_on_its_block)
{
    uint32_t seed = 5;
    for (uint32_t i = 0; i < test_recipe_count(1000); i++) {
        terrain_world *world = test_random_world(i);
        const int level = (int)(i % 7), side = 9, step = 1 << level;
        const int32_t x = (int32_t)test_random(&seed, -5e6, 5e6) * step;
        const int32_t z = (int32_t)test_random(&seed, -5e6, 5e6) * step;
        float grid[9 * 9], heights[TRN_BLOCK_SIZE];
        trn_world_height_grid(world, level, x, z, side, side, grid);
        for (int first = 0, count = 1 + (int)(i % 3); first + count <= side * side;
             first += count, count += 1 + count / 2) {
            trn_block block = {.count = count, .level = level};
            for (int k = 0; k < count; k++) {
                block.x[k] = x + (first + k) % side * step;
                block.z[k] = z + (first + k) / side * step;
            }
            trn_world_heights(world, &block, heights);
            assert_memory_equal(heights, &grid[first], (size_t)count * sizeof *heights);
        }
        terrain_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bounds_hold_for_random_recipes),
        cmocka_unit_test(bounds_hold_for_every_preset_and_are_close),
        cmocka_unit_test(bounds_hold_over_edits),
        cmocka_unit_test(no_noise_outruns_its_limits),
        cmocka_unit_test(every_instruction_set_gives_the_same_bits),
        cmocka_unit_test(a_height_does_not_depend_on_its_block),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
