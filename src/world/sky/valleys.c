/* Heights on a fixed lattice are weighted by a bell that reaches 0 before a point leaves the
 * window, so nothing jumps as the window moves. */
#include "world/sky/valleys.h"

#include "world/world.h"

enum {
    SIDE = 8
};
_Static_assert(SIDE *SIDE == TRN_BLOCK_SIZE, "the survey is one block");

/* Metres between its points, at least: the window is some 4 km wide. */
#define STEP 400.0

/* Metres of mist over level land. */
#define LEAST_DEPTH 14.0f

static float weighted_mean(const float *heights, const float *weights, float ceiling)
{
    float sum = 0.0f, total = 0.0f;
    for (int i = 0; i < TRN_BLOCK_SIZE; i++) {
        sum += weights[i] * trn_min(heights[i], ceiling);
        total += weights[i];
    }
    return sum / total;
}

trn_valleys trn_valleys_around(const terrain_world *world, double x, double z)
{
    int level = 0;
    while (ldexp(trn_spacing(world), level) < STEP)
        level++;
    /* The lattice's own level would smooth the valleys away. */
    trn_block block = {.count = TRN_BLOCK_SIZE, .level = level > 3 ? level - 3 : 0};
    const double step = ldexp(trn_spacing(world), level), radius = SIDE / 2.0;
    float weights[TRN_BLOCK_SIZE], heights[TRN_BLOCK_SIZE];
    for (int i = 0; i < TRN_BLOCK_SIZE; i++) {
        const int column = i % SIDE + 1 - SIDE / 2, row = i / SIDE + 1 - SIDE / 2;
        const double u = floor(x / step) + column, v = floor(z / step) + row;
        const double across = (u - x / step) / radius, down = (v - z / step) / radius;
        const float bell = trn_max((float)(1.0 - across * across - down * down), 0.0f);
        weights[i] = bell * bell;
        block.x[i] = (int32_t)ldexp(u, level);
        block.z[i] = (int32_t)ldexp(v, level);
    }
    trn_world_recipe_heights(world, &block, heights);
    const terrain_water_config *water = &world->state->config.water;
    for (int i = 0; water->enabled && i < TRN_BLOCK_SIZE; i++)
        heights[i] = trn_max(heights[i], water->level);

    /* Cutting off all above the mean, again and again, works down toward the low ground. */
    float means[5] = {weighted_mean(heights, weights, FLT_MAX)};
    for (int i = 1; i < 5; i++)
        means[i] = weighted_mean(heights, weights, means[i - 1]);
    return (trn_valleys){means[4], LEAST_DEPTH + 0.6f * (means[0] - means[4])};
}
