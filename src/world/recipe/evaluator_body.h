/* The evaluator itself. A file includes it once, and defines a trn_evaluator with EVALUATOR.
 *
 * Each loop applies one kernel to every lane, with all choices made outside it, which is the shape
 * that compilers vectorise. shaders/field/recipe.glsl takes the same steps for one vertex. */

/* These two passes turn a clamp into branches, and a loop with the power filter would stay scalar.
 * Before GCC 12 the pragma would also discard the command line's options. */
#if defined(__GNUC__) && __GNUC__ >= 12 && !defined(__clang__)
#pragma GCC optimize("no-tree-pre", "no-thread-jumps")
#endif

#include "base/dialect.h"

/* The same values, where one vector instruction gives them. */
#if defined(__AVX2__) || defined(__aarch64__)
#define trn_floor floorf
#endif

#include "world/recipe/evaluator.h"
#ifdef __AVX2__
#include "world/recipe/wide_avx2.h"
#endif

#define EACH_LANE(i) for (int i = 0; (i) < lanes; (i)++) /* NOLINT(bugprone-macro-parentheses) */

typedef float lane_floats[TRN_BLOCK_SIZE];

typedef struct lane_sites {
    uint cell_u[TRN_BLOCK_SIZE], cell_v[TRN_BLOCK_SIZE];
    lane_floats u, v;
} lane_sites;

typedef struct lane_pushes {
    lane_floats x, z;
} lane_pushes;

static const lane_pushes no_pushes;

/* trn_noise and trn_sum. */
typedef struct lane_values {
    lane_floats value, slope_u, slope_v;
} lane_values;

TRN_KERNEL trn_site site_of(const lane_sites *sites, int i)
{
    return (trn_site){sites->cell_u[i], sites->cell_v[i], sites->u[i], sites->v[i]};
}

static void locate(trn_octave octave, const trn_block *restrict block,
                   const lane_pushes *restrict pushes, lane_sites *restrict sites)
{
    const int lanes = trn_block_lanes(block);
#ifdef __AVX2__
    trn_block_wides u, v;
    trn_block_wide_dots(block, octave.u_per_x, octave.u_per_z, &u);
    trn_block_wide_dots(block, octave.v_per_x, octave.v_per_z, &v);
#endif
    EACH_LANE (i) {
#ifdef __AVX2__
        const trn_site site =
            trn_push_site(octave, (trn_wide){u.high[i], u.low[i]}, (trn_wide){v.high[i], v.low[i]},
                          pushes->x[i], pushes->z[i]);
#else
        const trn_site site =
            trn_locate(octave, block->x[i], block->z[i], pushes->x[i], pushes->z[i]);
#endif
        sites->cell_u[i] = site.cell_u;
        sites->cell_v[i] = site.cell_v;
        sites->u[i] = site.u;
        sites->v[i] = site.v;
    }
}

static void warp(const trn_octave *octaves, int count, const trn_block *restrict block,
                 lane_pushes *restrict pushes)
{
    const int lanes = trn_block_lanes(block);
    EACH_LANE (i)
        pushes->x[i] = pushes->z[i] = 0.0f;
    for (int index = 0; index < count; index++) {
        const trn_octave octave = octaves[index];
        lane_sites sites;
        locate(octave, block, &no_pushes, &sites);
        EACH_LANE (i) {
            const trn_site site = site_of(&sites, i);
            pushes->x[i] += octave.amplitude * trn_simplex(site, octave.seed).value;
            pushes->z[i] +=
                octave.amplitude * trn_simplex(site, octave.seed + TRN_WARP_Z_SEED).value;
        }
    }
}

/* `sloped` is a constant at each call, so the slope costs nothing where it is not wanted. */
TRN_KERNEL void sample_noise(int kind, int interpolation, uint seed, bool sloped, int lanes,
                             const lane_sites *restrict sites, lane_values *restrict noises)
{
#define SAMPLE(expression)                                                                         \
    EACH_LANE (i) {                                                                                \
        const trn_site site = site_of(sites, i);                                                   \
        const trn_noise noise = expression;                                                        \
        noises->value[i] = noise.value;                                                            \
        noises->slope_u[i] = sloped ? noise.slope_u : 0.0f;                                        \
        noises->slope_v[i] = sloped ? noise.slope_v : 0.0f;                                        \
    }
    if (kind == TRN_NOISE_SIMPLEX) {
        SAMPLE(trn_simplex(site, seed))
    } else if (kind == TRN_NOISE_GRADIENT) {
        SAMPLE(trn_gradient(site, seed))
    } else if (kind == TRN_NOISE_VALUE) {
        SAMPLE(trn_value(site, seed, interpolation))
    } else if (kind == TRN_NOISE_SMOOTHED) {
        SAMPLE(trn_smoothed_value(site, seed, interpolation))
    } else {
        SAMPLE(trn_worley(site, seed))
    }
#undef SAMPLE
}

TRN_KERNEL void add_octave(int kind, float damping, int lanes, const float *restrict weights,
                           const lane_values *restrict noises, lane_values *restrict sums)
{
    EACH_LANE (i) {
        const trn_noise noise = {noises->value[i], noises->slope_u[i], noises->slope_v[i]};
        trn_sum sum = {sums->value[i], sums->slope_u[i], sums->slope_v[i]};
        sum = trn_add_octave(kind, sum, noise, weights[i], damping);
        sums->value[i] = sum.value;
        sums->slope_u[i] = sum.slope_u;
        sums->slope_v[i] = sum.slope_v;
    }
}

static void evaluate_noise(const trn_recipe *recipe, const trn_layer *layer, const trn_block *block,
                           const trn_block_relief *relief, float *values)
{
    const int lanes = trn_block_lanes(block);
    const trn_octave *octaves = &recipe->octaves[layer->first_octave];
    lane_pushes pushes;
    warp(octaves, layer->warp_octaves, block, &pushes);

    lane_values sums, noises;
    EACH_LANE (i)
        sums.value[i] = sums.slope_u[i] = sums.slope_v[i] = 0.0f;
    for (int index = 0; index < layer->octaves; index++) {
        const trn_octave octave = octaves[layer->warp_octaves + index];
        const float weight = octave.amplitude * trn_octave_fade(octave, block->level);
        if (weight == 0.0f)
            break;
        lane_floats weights;
        const float always = layer->follows_biomes ? 0.0f : 1.0f;
        EACH_LANE (i)
            weights[i] = weight * trn_max(trn_octave_shown(index, relief->octaves[i]), always);

        lane_sites sites;
        locate(octave, block, &pushes, &sites);
        if (layer->sum == TRN_SUM_DAMPED) {
            sample_noise(layer->noise, layer->interpolation, octave.seed, true, lanes, &sites,
                         &noises);
            add_octave(TRN_SUM_DAMPED, layer->damping, lanes, weights, &noises, &sums);
            continue;
        }
        sample_noise(layer->noise, layer->interpolation, octave.seed, false, lanes, &sites,
                     &noises);
        if (layer->sum == TRN_SUM_RIDGED)
            add_octave(TRN_SUM_RIDGED, 0.0f, lanes, weights, &noises, &sums);
        else if (layer->sum == TRN_SUM_BILLOW)
            add_octave(TRN_SUM_BILLOW, 0.0f, lanes, weights, &noises, &sums);
        else
            add_octave(TRN_SUM_FBM, 0.0f, lanes, weights, &noises, &sums);
    }
    EACH_LANE (i)
        values[i] = sums.value[i];
}

/* Adds neighbour `index` of each site to the blend, and its weight to `totals`. */
static void blend_neighbor(const trn_recipe *restrict recipe, int index, int lanes,
                           const lane_sites *restrict sites, const float *restrict nearest,
                           trn_block_relief *restrict relief, float *restrict totals)
{
    const uint seed = recipe->octaves[TRN_BIOME_OCTAVE].seed;
    lane_floats weights, tickets;
    EACH_LANE (i) {
        const trn_cell_point point = trn_biome_neighbor(site_of(sites, i), seed, index);
        weights[i] = trn_biome_weight(point, nearest[i], recipe->biome_blend);
        tickets[i] = trn_biome_ticket(point);
        totals[i] += weights[i];
    }
    int weighs = 0; /* in a loop of its own, or GCC vectorises neither */
    EACH_LANE (i)
        weighs |= trn_float_bits(weights[i]);
    float first_ticket = 0.0f;
    for (int biome = 0; weighs && biome < recipe->biome_count; biome++) {
        const trn_biome_deal deal = recipe->biomes[biome];
        EACH_LANE (i) {
            const float weight = weights[i];
            const bool won = (tickets[i] >= first_ticket) & (tickets[i] < deal.last_ticket);
            trn_relief sum = {relief->scale[i], relief->offset[i], relief->octaves[i],
                              relief->sharpness[i]};
            sum = trn_relief_add(sum, deal.relief, won ? weight : 0.0f);
            relief->scale[i] = sum.scale;
            relief->offset[i] = sum.offset;
            relief->octaves[i] = sum.octaves;
            relief->sharpness[i] = sum.sharpness;
        }
        first_ticket = deal.last_ticket;
    }
}

/* Where the pushed vertices fall among the biomes' cells, and the squared distance to the nearest
 * cell's point. */
static void locate_biomes(const trn_recipe *recipe, const trn_block *block,
                          const lane_pushes *pushes, lane_sites *restrict sites,
                          float *restrict nearest)
{
    const int lanes = trn_block_lanes(block);
    const trn_octave cells = recipe->octaves[TRN_BIOME_OCTAVE];
    locate(cells, block, pushes, sites);
    EACH_LANE (i)
        nearest[i] = TRN_VALUE_LIMIT;
    for (int index = 0; index < TRN_BIOME_NEIGHBORS; index++)
        EACH_LANE (i)
            nearest[i] =
                trn_min(nearest[i],
                        trn_biome_neighbor(site_of(sites, i), cells.seed, index).distance_squared);
}

static void fill_relief(trn_relief value, int lanes, trn_block_relief *relief)
{
    EACH_LANE (i) {
        relief->scale[i] = value.scale;
        relief->offset[i] = value.offset;
        relief->octaves[i] = value.octaves;
        relief->sharpness[i] = value.sharpness;
    }
}

static void blend_biomes(const trn_recipe *recipe, int lanes, const lane_sites *sites,
                         const float *nearest, trn_block_relief *relief)
{
    lane_floats totals = {0};
    fill_relief((trn_relief){0}, lanes, relief);
    for (int index = 0; index < TRN_BIOME_NEIGHBORS; index++)
        blend_neighbor(recipe, index, lanes, sites, nearest, relief, totals);
    EACH_LANE (i) {
        relief->scale[i] /= totals[i];
        relief->offset[i] /= totals[i];
        relief->octaves[i] /= totals[i];
        relief->sharpness[i] /= totals[i];
    }
}

static void evaluate_relief(const trn_recipe *recipe, const trn_block *block,
                            trn_block_relief *relief)
{
    if (recipe->biome_count == 1) {
        fill_relief(recipe->biomes[0].relief, trn_block_lanes(block), relief);
        return;
    }
    lane_pushes pushes;
    lane_sites sites;
    lane_floats nearest;
    warp(recipe->octaves, TRN_BIOME_WARP_OCTAVES, block, &pushes);
    locate_biomes(recipe, block, &pushes, &sites, nearest);
    blend_biomes(recipe, trn_block_lanes(block), &sites, nearest, relief);
}

static void apply_filters(trn_layer layer, int lanes, float *values)
{
    for (int filters = layer.filters; filters; filters >>= 4) {
#define FILTER(kind)                                                                               \
    if ((filters & 15) == (kind))                                                                  \
        EACH_LANE (i)                                                                              \
    values[i] = trn_filter(kind, layer, values[i])
        FILTER(TRN_FILTER_SIN);
        FILTER(TRN_FILTER_ABS);
        FILTER(TRN_FILTER_SQRT);
        FILTER(TRN_FILTER_SIN_ABS);
        FILTER(TRN_FILTER_TERRACE);
        FILTER(TRN_FILTER_POWER);
#undef FILTER
    }
}

static bool is_masked_out_everywhere(trn_layer layer, int lanes, const float *heights)
{
    EACH_LANE (i)
        if (!trn_is_masked_out(layer, heights[i]))
            return false;
    return true;
}

static void evaluate_heights(const trn_recipe *recipe, trn_raster *const *rasters,
                             const trn_block *block, float *restrict heights)
{
    const int lanes = trn_block_lanes(block);
    trn_block_relief relief;
    evaluate_relief(recipe, block, &relief);

    EACH_LANE (i)
        heights[i] = 0.0f;
    for (int index = 0; index < recipe->layer_count; index++) {
        const trn_layer layer = recipe->layers[index];
        if (layer.source == TRN_SOURCE_NOISE && is_masked_out_everywhere(layer, lanes, heights))
            continue;
        lane_floats values, presences;
        EACH_LANE (i) {
            values[i] = 0.0f;
            presences[i] = 1.0f;
        }
        if (layer.source == TRN_SOURCE_NOISE)
            evaluate_noise(recipe, &layer, block, &relief, values);
        else
            rasters[index]->sample(rasters[index], block, values, presences);
        apply_filters(layer, lanes, values);
        if (layer.follows_biomes)
            EACH_LANE (i)
                values[i] = trn_sharpen(values[i], relief.sharpness[i]);
        EACH_LANE (i)
            heights[i] = trn_combine(layer, heights[i], values[i], presences[i]);
    }
    EACH_LANE (i)
        heights[i] = heights[i] * relief.scale[i] + relief.offset[i];
}

#include "world/recipe/evaluator_erosion.h"
#include "world/recipe/evaluator_spread.h"

#define EVALUATOR(name)                                                                            \
    {                                                                                              \
        name, evaluate_heights, evaluate_spread, evaluate_guides, evaluate_gullies                 \
    }
