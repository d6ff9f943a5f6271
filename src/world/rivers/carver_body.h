/* The carver itself. A file includes it once, and calls `carve`.
 *
 * It finds the river and the lake that may change each vertex, and then what they ask of it. A step
 * that no lane needs is skipped, which must leave every lane with the bits that it would have got.
 */
#include "world/recipe/lane_loops.h"

#include "kernels/noise.h"
#include "world/recipe/evaluator.h"
#include "world/rivers/carve.h"

typedef struct lane_noises {
    lane_floats value, slope_u, slope_v;
} lane_noises;

static void sample_noise(trn_octave octave, const trn_block *restrict block,
                         lane_noises *restrict noises)
{
    const int lanes = trn_block_lanes(block);
    trn_block_wides u, v;
    trn_block_wide_dots(block, lanes, octave.u_per_x, octave.u_per_z, &u);
    trn_block_wide_dots(block, lanes, octave.v_per_x, octave.v_per_z, &v);
    EACH_LANE (i) {
        const trn_noise noise = trn_simplex(trn_plain_site(octave, (trn_wide){u.high[i], u.low[i]},
                                                           (trn_wide){v.high[i], v.low[i]}),
                                            octave.seed);
        noises->value[i] = noise.value;
        noises->slope_u[i] = noise.slope_u;
        noises->slope_v[i] = noise.slope_v;
    }
}

#include "world/rivers/carver_lakes.h"
#include "world/rivers/carver_rivers.h"

#include "world/rivers/carver_shapes.h"

/* Moves the rivers' edges in and out, and writes the noise for the rest of their banks. */
static void roughen(const trn_river_plan *plan, const trn_block *restrict block,
                    lane_rivers *restrict rivers, float *restrict roughness)
{
    const int lanes = trn_block_lanes(block);
    const float fade = trn_octave_fade(plan->banks, block->level);
    const float least = trn_least_half_width(plan);
    int any = 0;
    EACH_LANE (i) {
        roughness[i] = trn_max(1.0f - 3.0f * trn_max(rivers->away[i], 0.0f), 0.0f) * fade;
        any |= trn_float_bits(roughness[i]);
    }
    if (!any)
        return;
    lane_noises noises;
    sample_noise(plan->banks, block, &noises);
    EACH_LANE (i) {
        const float room = trn_clamp(0.16f * (rivers->half_width[i] - least), 0.0f, 0.9f);
        rivers->edge[i] += roughness[i] * noises.value[i] * room;
        roughness[i] *= noises.slope_u[i];
    }
}

/* The two flags are constants at every call, so each call compiles to a loop of its own. */
TRN_KERNEL void shape_lanes(const trn_river_plan plan, const trn_block *block, bool any_river,
                            bool any_lake, const lane_rivers *restrict rivers,
                            const float *restrict roughness, const lane_lakes *restrict lakes,
                            trn_block_waters *restrict waters)
{
    const int lanes = trn_block_lanes(block), level = block->level;
    EACH_LANE (i) {
        const river_site river = river_of(rivers, i);
        const lake_site lake = lake_of(lakes, i);
        const bool by_river = any_river & (river.away < 1.0f);
        const bool by_lake = any_lake & (lake.away < 1.0f);
        demand flowing = river_demand(&plan, river, roughness[i], level);
        arrive(&flowing, river.level, plan.sea_level, 1.0f);
        demand wanted =
            pick(by_river, flowing, (demand){.floor = TRN_NO_WATER, .level = TRN_NO_WATER});
        wanted = pick(by_lake, pick(by_river, add_lake(flowing, river, lake), lake_demand(lake)),
                      wanted);
        const trn_water_texel texel = pack(wanted);
        waters->floor[i] = texel.floor;
        waters->level[i] = texel.level;
        waters->cut[i] = (by_river | by_lake) ? texel.cut : 0u;
        waters->motion[i] = texel.motion;
    }
}

static bool carve(const trn_vicinity *near, const trn_block *block, trn_block_waters *waters)
{
    lane_rivers rivers;
    lane_lakes lakes;
    const bool any_river = find_rivers(near, block, &rivers);
    const bool any_lake = find_lakes(near, block, &lakes);
    if (!any_river && !any_lake)
        return false;
    lane_floats roughness;
    roughen(near->plan, block, &rivers, roughness);
    if (!any_lake)
        shape_lanes(*near->plan, block, true, false, &rivers, roughness, &lakes, waters);
    else if (!any_river)
        shape_lanes(*near->plan, block, false, true, &rivers, roughness, &lakes, waters);
    else
        shape_lanes(*near->plan, block, true, true, &rivers, roughness, &lakes, waters);
    return true;
}
