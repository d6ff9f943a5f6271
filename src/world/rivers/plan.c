#include "world/rivers/plan.h"

#include "world/recipe/octaves.h"
#include "world/water/sea.h"

/* In grid steps. A closer lattice would leave no room for a river between its nodes. */
#define LEAST_PITCH 24.0

#define BANK_WAVELENGTH 17.0f /* metres */

/* The coarsest level that keeps waves of `wavelength` grid steps whole. */
static int level_keeping(double wavelength)
{
    int level = 0;
    while (8 << level <= wavelength)
        level++;
    return level;
}

void trn_river_plan_compile(const terrain_world_config *config, const trn_erosion *erosion,
                            trn_river_plan *plan)
{
    const terrain_rivers_config *rivers = &config->rivers;
    const uint seed = trn_stream_seed(config->seed, TRN_RIVER_STREAM, rivers->seed);
    trn_octave_plan banks = trn_simplex_plan(
        trn_hash(seed), trn_max(BANK_WAVELENGTH, 8.0f * config->spacing), 1.0f, config->spacing);
    *plan = (trn_river_plan){.seed = seed,
                             .spacing = config->spacing,
                             .sea_level = trn_sea_level(&config->water),
                             .depth = rivers->depth,
                             .banks = trn_next_octave(&banks, 1.0f, 1.0f)};
    if (!rivers->enabled)
        return;
    const double pitch = 1000.0 * sqrt((double)rivers->catchment / TRN_SOURCE_NODES);
    plan->pitch = (int32_t)fmax(pitch / config->spacing, LEAST_PITCH);
    trn_octave_plan bays =
        trn_simplex_plan(trn_hash(~seed), 0.8f * trn_plan_pitch(plan), 1.0f, config->spacing);
    plan->bays = trn_next_octave(&bays, 1.0f, 1.0f);
    plan->routing_level = level_keeping(plan->pitch);

    /* Gullies that are narrower than a cell steer no river, and would treble the cost of a node. */
    const double gullies = (double)config->erosion.wavelength / config->spacing;
    if (config->erosion.enabled && gullies < plan->pitch) {
        plan->routing_level += level_keeping(gullies) + 2 > plan->routing_level;
        plan->gully_depth = erosion->depth;
        plan->gully_slope = erosion->min_slope;
    }
    plan->course_level = level_keeping(plan->pitch / 4.0);
    plan->width = rivers->width;
    plan->meander = rivers->meander;
    plan->lake_share = rivers->lakes;
    plan->deepest_cut = rivers->deepest_cut;
}
