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

void trn_river_plan_compile(const terrain_world_config *config, trn_river_plan *plan)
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
    plan->routing_level = level_keeping(plan->pitch);
    plan->course_level = level_keeping(plan->pitch / 4.0);
    plan->width = rivers->width;
    plan->meander = rivers->meander;
    plan->lake_share = rivers->lakes;
    plan->deepest_cut = rivers->deepest_cut;
}
