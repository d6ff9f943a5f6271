/* A part of evaluator_body.h: the same steps, in which each value carries the most that it can
 * change while its vertex moves by up to a radius.
 *
 * Each noise has a steepest slope, so its error is that times the distance moved; error_terms.h
 * carries it through the sums. This stops at each layer's sum, and bounds/intervals.c takes it on
 * through the filters and the stack. Every small constant here is room for rounding, which is why
 * the bounds at a radius of 0 also hold what a GPU computes. */
#include "world/recipe/error_terms.h"

/* Grid steps as wavelengths, with room for the rounding of the lattice and of the site. */
TRN_KERNEL float reach_in(trn_octave octave, float steps)
{
    return steps * (1.001f / octave.wavelength + 2.0f * TRN_LATTICE_UNIT) + 2e-6f;
}

/* As warp(). `radii` is how far each pushed vertex can move. */
static void spread_warp(const trn_octave *octaves, int count, const trn_block *restrict block,
                        float radius, lane_pushes *restrict pushes, float *restrict radii)
{
    const int lanes = trn_block_lanes(block);
    lane_pushes errors = {0};
    *pushes = errors;
    for (int index = 0; index < count; index++) {
        const trn_octave octave = octaves[index];
        const float reach = reach_in(octave, radius);
        lane_sites sites;
        locate(octave, block, NULL, &sites);
        EACH_LANE (i) {
            const trn_noise x = trn_simplex(site_of(&sites, i), octave.seed);
            const trn_noise z = trn_simplex(site_of(&sites, i), octave.seed + TRN_WARP_Z_SEED);
            pushes->x[i] += octave.amplitude * x.value;
            pushes->z[i] += octave.amplitude * z.value;
            errors.x[i] += octave.amplitude * trn_noise_error(TRN_NOISE_SIMPLEX, x, reach);
            errors.z[i] += octave.amplitude * trn_noise_error(TRN_NOISE_SIMPLEX, z, reach);
        }
    }
    EACH_LANE (i)
        radii[i] = radius + trn_sqrt(errors.x[i] * errors.x[i] + errors.z[i] * errors.z[i]);
}

/* The blend moves by at most the sum of the changes in its weights, since those total 1 or more. A
 * point's lead over the nearest changes by at most twice the distance moved. */
static void spread_relief(const trn_recipe *recipe, const trn_block *block, float radius,
                          trn_block_spread *spread)
{
    const int lanes = trn_block_lanes(block);
    const trn_octave cells = recipe->octaves[TRN_BIOME_OCTAVE];
    const float blend = recipe->biome_blend;
    lane_pushes pushes;
    lane_sites sites;
    lane_floats radii, nearest, drift = {0}, contenders = {0};
    spread_warp(recipe->octaves, TRN_BIOME_WARP_OCTAVES, block, radius, &pushes, radii);
    locate_biomes(recipe, block, &pushes, &sites, nearest);
    blend_biomes(recipe, lanes, &sites, nearest, &spread->relief);
    for (int index = 0; index < TRN_BIOME_NEIGHBORS; index++) {
        EACH_LANE (i) {
            const trn_cell_point point = trn_biome_neighbor(site_of(&sites, i), cells.seed, index);
            const float at =
                1.0f - (trn_sqrt(point.distance_squared) - trn_sqrt(nearest[i])) / blend;
            const float moved = 2.0f * reach_in(cells, radii[i]) / blend;
            drift[i] +=
                trn_max(trn_ease(at + moved) - trn_ease(at), trn_ease(at) - trn_ease(at - moved));
            contenders[i] += at + moved > 0.0f ? 1.0f : 0.0f;
        }
    }
    EACH_LANE (i) {
        /* Points beyond the neighbours trail the nearest by 0.44 cells: see TRN_BIOME_JITTER. */
        const float unseen = 2.0f * reach_in(cells, radii[i]) + blend > 0.44f ? 1.0f : 0.0f;
        spread->drift[i] = trn_max(contenders[i] > 1.0f ? drift[i] : 0.0f, unseen);
    }
}

/* A layer's sum so far, and the octave that comes next. */
typedef struct lane_spread {
    lane_values sums, noises;
    lane_floats errors, slope_errors;
    lane_floats weights, weight_errors, reaches;
} lane_spread;

/* The largest that any sum's term gets, with room for rounding. */
#define LARGEST_TERM 1.251f

static void spread_octave(const trn_layer *layer, int lanes, lane_spread *restrict lane)
{
    const int kind = layer->noise;
    const float damping = layer->damping, slope_limit = trn_noise_limits[kind].slope;
#define ROW(number, constant, word, kernel, sloped, middle, error_term)                            \
    if (layer->sum == (number)) {                                                                  \
        EACH_LANE (i) {                                                                            \
            const trn_noise noise = noise_of(&lane->noises, i);                                    \
            const trn_sum sum = {lane->sums.value[i], lane->sums.slope_u[i],                       \
                                 lane->sums.slope_v[i]};                                           \
            const float error = error_term((trn_term_inputs){                                      \
                noise, sum, damping, trn_noise_error(kind, noise, lane->reaches[i]),               \
                lane->errors[i], lane->slope_errors[i]});                                          \
            lane->errors[i] += lane->weights[i] * error + LARGEST_TERM * lane->weight_errors[i];   \
            lane->slope_errors[i] += slope_limit * lane->reaches[i] + 1e-5f;                       \
        }                                                                                          \
    }
    TRN_SUMS(ROW)
#undef ROW
    add_octave(layer, lanes, lane->weights, 1, &lane->noises, &lane->sums);
}

/* `octave_range` is how many more octaves the roughest biome shows than the smoothest. */
static void spread_layer(const trn_recipe *recipe, int layer_index, const trn_block *block,
                         float radius, float octave_range, trn_block_spread *restrict spread)
{
    const int lanes = trn_block_lanes(block);
    const trn_layer *layer = &recipe->layers[layer_index];
    const trn_octave *octaves = &recipe->octaves[layer->first_octave];
    const float all_shown = layer->follows_biomes ? 0.0f : 1e6f;
    lane_pushes pushes;
    lane_floats radii;
    spread_warp(octaves, layer->warp_octaves, block, radius, &pushes, radii);

    lane_spread lane = {0};
    for (int index = 0; index < layer->octaves; index++) {
        const trn_octave octave = octaves[layer->warp_octaves + index];
        const float weight = octave.amplitude * trn_octave_fade(octave, 0);
        EACH_LANE (i) {
            const float shown = spread->relief.octaves[i] + all_shown;
            const float moved = spread->drift[i] * octave_range + 2e-5f;
            lane.weights[i] = weight * trn_octave_shown(index, shown);
            lane.weight_errors[i] = weight * (trn_octave_shown(index, shown + moved) -
                                              trn_octave_shown(index, shown - moved));
            lane.reaches[i] = reach_in(octave, radii[i]);
        }
        lane_sites sites;
        locate(octave, block, &pushes, &sites);
        sample_sites(layer->noise, layer->interpolation, true, lanes, octave.seed, &sites,
                     &lane.noises);
        spread_octave(layer, lanes, &lane);
    }
    EACH_LANE (i) {
        spread->values[layer_index][i] = lane.sums.value[i];
        spread->errors[layer_index][i] = lane.errors[i];
    }
}

static void evaluate_spread(const trn_recipe *recipe, const trn_block *block, float radius,
                            trn_block_spread *spread)
{
    if (recipe->biome_count == 1) {
        fill_relief(recipe->biomes[0].relief, trn_block_lanes(block), &spread->relief);
        memset(spread->drift, 0, sizeof spread->drift);
    } else {
        spread_relief(recipe, block, radius, spread);
    }
    float fewest = TERRAIN_MAX_OCTAVES, most = 0.0f;
    for (int i = 0; i < recipe->biome_count; i++) {
        fewest = trn_min(fewest, recipe->biomes[i].relief.octaves);
        most = trn_max(most, recipe->biomes[i].relief.octaves);
    }
    for (int i = 0; i < recipe->layer_count; i++)
        if (recipe->layers[i].source == TRN_SOURCE_NOISE)
            spread_layer(recipe, i, block, radius, most - fewest, spread);
}
