#include "grass/budget.h"

/* At this density blades have their own width; in a thinner field they widen to cover
 * the ground. */
#define NATURAL_DENSITY 256.0f

#define CHANCE_MARGIN 1.06f /* blades stand at random, so there may be more than the mean */
#define SPARE 64            /* blades in each detail's part, for when there are few */

static float detail_end(const terrain_renderer_config *config, int detail)
{
    const float ends[TRN_BLADE_DETAILS] = {config->grass_curve_distance,
                                           3.0f * config->grass_curve_distance, INFINITY};
    return trn_min(ends[detail], config->grass_distance);
}

/* Level ground holds the most, since slopes put the same footprint further away. Over the last 40%
 * of their distance blades dwindle to none, so that stretch counts for half. */
static float blades_within(const terrain_renderer_config *config, float distance)
{
    const float dwindling = trn_max(distance - 0.6f * config->grass_distance, 0.0f);
    distance -= 0.5f * dwindling * dwindling / (0.4f * config->grass_distance);
    const float full = trn_min(distance, config->grass_near);
    const float thinned = distance > full ? 2.0f * logf(distance / full) : 0.0f;
    return CHANCE_MARGIN * TRN_PI * config->grass_density * full * full * (1.0f + thinned);
}

float trn_grass_all_round(const terrain_renderer_config *config)
{
    return blades_within(config, config->grass_distance);
}

uint32_t trn_grass_need(const terrain_renderer_config *config)
{
    const float need = trn_grass_all_round(config) + TRN_BLADE_DETAILS * SPARE + 1;
    return (uint32_t)trn_min(need, TRN_MOST_BLADES);
}

void trn_grass_in_sweep(const terrain_renderer_config *config, float sweep,
                        float needs[TRN_BLADE_DETAILS])
{
    float start = 0.0f;
    for (int detail = 0; detail < TRN_BLADE_DETAILS; detail++) {
        const float end = detail_end(config, detail);
        /* Blades just outside the view may lean into it, which counts most near the eye. */
        const float seen = trn_min(sweep + 0.02f + 1.5f / (end + 1e-3f), 1.0f);
        needs[detail] = (blades_within(config, end) - blades_within(config, start)) * seen;
        start = end;
    }
}

static void set_density(trn_sowing *sowing, float density)
{
    sowing->density = density;
    sowing->widening = trn_clamp(sqrtf(NATURAL_DENSITY / density), 0.7f, 3.5f);
}

void trn_grass_begin(const terrain_renderer_config *config, float share, float range,
                     trn_sowing *sowing)
{
    set_density(sowing, config->grass_density * share);
    for (int detail = 0; detail < TRN_BLADE_DETAILS; detail++)
        sowing->detail_ends[detail] = range * detail_end(config, detail);
}

void trn_grass_share_out(const terrain_renderer_config *config,
                         const float needs[TRN_BLADE_DETAILS], uint32_t capacity,
                         trn_sowing *sowing)
{
    const float total = needs[0] + needs[1] + needs[2] + 1e-3f;
    const float room = (float)(capacity - TRN_BLADE_DETAILS * SPARE);
    sowing->firsts[0] = 0;
    for (int detail = 0; detail < TRN_BLADE_DETAILS; detail++)
        sowing->firsts[detail + 1] =
            sowing->firsts[detail] + SPARE - 1 + (int)(room * (needs[detail] / total));
    set_density(sowing, trn_min(sowing->density, config->grass_density * room / total));
}
