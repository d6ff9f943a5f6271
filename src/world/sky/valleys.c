/* Heights on a fixed lattice are weighted by a bell that reaches 0 before a point leaves the
 * window, so nothing jumps as the window moves. */
#include "world/sky/valleys.h"

#include "world/water/sea.h"

enum {
    SIDE = 8
};
_Static_assert(SIDE *SIDE == TRN_BLOCK_SIZE, "the survey is one block");

/* Metres between its points, at least: the window is some 4 km wide. */
#define STEP 400.0

/* Metres of mist over level land. */
#define LEAST_DEPTH 20.0f

static float weighted_mean(const float *heights, const float *weights, float ceiling)
{
    float sum = 0.0f, total = 0.0f;
    for (int i = 0; i < TRN_BLOCK_SIZE; i++) {
        sum += weights[i] * trn_min(heights[i], ceiling);
        total += weights[i];
    }
    return sum / total;
}

/* The lattice point's place in the window, from the cell at its middle. */
static int offset_of(int index)
{
    return index % SIDE + 1 - SIDE / 2;
}

static int lattice_level(const terrain_world *world)
{
    int level = 0;
    while (trn_spacing(world) * (float)(1 << level) < STEP)
        level++;
    return level;
}

/* The lattice's own level would smooth the valleys away. */
static int sampled_level(int lattice)
{
    return lattice > 3 ? lattice - 3 : 0;
}

static bool is_current(const terrain_world *world, double column, double row,
                       trn_valley_survey *survey)
{
    bool current = survey->filled && survey->column == column && survey->row == row;
    trn_change change;
    while (current && trn_changes_next_of(&world->changes, TRN_CHANGE_HEIGHTS | TRN_CHANGE_WATER,
                                          &survey->revision, &change))
        current = change.kind != TRN_CHANGE_ALL && trn_change_touches(change, TRN_CHANGE_EDITS);
    survey->revision = world->changes.revision;
    return current;
}

static void fill(const terrain_world *world, int level, trn_valley_survey *survey)
{
    trn_block block = {.count = TRN_BLOCK_SIZE, .level = sampled_level(level)};
    for (int i = 0; i < TRN_BLOCK_SIZE; i++) {
        block.x[i] = (int32_t)ldexp(survey->column + offset_of(i), level);
        block.z[i] = (int32_t)ldexp(survey->row + offset_of(i / SIDE), level);
    }
    trn_world_recipe_heights(world, &block, survey->heights);
    const float sea_level = trn_sea_level(&world->state->config.water);
    for (int i = 0; i < TRN_BLOCK_SIZE; i++)
        survey->heights[i] = trn_max(survey->heights[i], sea_level);
    survey->filled = true;
}

trn_valleys trn_valleys_around(const terrain_world *world, double x, double z,
                               trn_valley_survey *survey)
{
    const int level = lattice_level(world);
    const double step = ldexp(trn_spacing(world), level);
    const double column = floor(x / step), row = floor(z / step);
    if (!is_current(world, column, row, survey)) {
        survey->column = column;
        survey->row = row;
        fill(world, level, survey);
    }

    const float u = (float)(x / step - column), v = (float)(z / step - row), radius = SIDE / 2.0f;
    float weights[TRN_BLOCK_SIZE];
    for (int i = 0; i < TRN_BLOCK_SIZE; i++) {
        const float across = ((float)offset_of(i) - u) / radius;
        const float down = ((float)offset_of(i / SIDE) - v) / radius;
        const float bell = trn_max(1.0f - across * across - down * down, 0.0f);
        weights[i] = bell * bell;
    }

    /* Cutting off all above the mean, again and again, works down toward the low ground. */
    float means[5] = {weighted_mean(survey->heights, weights, FLT_MAX)};
    for (int i = 1; i < 5; i++)
        means[i] = weighted_mean(survey->heights, weights, means[i - 1]);
    return (trn_valleys){means[4], LEAST_DEPTH + 0.9f * (means[0] - means[4])};
}

trn_rect trn_valleys_window(const terrain_world *world, double x, double z, int *level)
{
    const int lattice = lattice_level(world);
    const int32_t step = 1 << lattice;
    const int32_t column = (int32_t)floor(x / trn_spacing(world) / step),
                  row = (int32_t)floor(z / trn_spacing(world) / step);
    *level = sampled_level(lattice);
    return (trn_rect){(column + offset_of(0)) * step, (row + offset_of(0)) * step,
                      (column + offset_of(SIDE - 1)) * step, (row + offset_of(SIDE - 1)) * step};
}
