/* The evaluator itself. A file includes it once, and defines a trn_evaluator with EVALUATOR.
 *
 * Each loop applies one kernel to every lane, with all choices made outside it, which is the shape
 * that compilers vectorise. shaders/field/recipe.glsl takes the same steps for one vertex. */
#include "world/recipe/lane_loops.h"

#include "world/recipe/evaluator.h"

/* Each part uses those before it. */
#include "world/recipe/evaluator_lanes.h"

#include "world/recipe/evaluator_noise.h"
#include "world/recipe/evaluator_triangle.h"

#include "world/recipe/evaluator_biomes.h"

static void apply_filters(trn_layer layer, int lanes, float *values)
{
    for (int filters = layer.filters; filters; filters >>= 4) {
#define ROW(number, constant, word, kernel, range)                                                 \
    if ((filters & 15) == (number)) {                                                              \
        EACH_LANE (i)                                                                              \
            values[i] = trn_filter(number, layer, values[i]);                                      \
    }
        TRN_FILTERS(ROW)
#undef ROW
    }
}

TRN_KERNEL bool is_masked_out_everywhere(trn_layer layer, int lanes, const float *heights)
{
    for (int i = 0; i < lanes; i++)
        if (!trn_is_masked_out(layer, heights[i]))
            return false;
    return true;
}

TRN_KERNEL void evaluate_layers(const trn_recipe *recipe, const trn_layer_lanes *layers,
                                trn_raster *const *rasters, const trn_block *block, bool triangle,
                                float *restrict heights)
{
    const int lanes = triangle ? TRIANGLE_LANES : trn_block_lanes(block);
    const block_shape shape = triangle ? (block_shape){0} : shape_of(block);
    trn_block_relief relief;
    if (recipe->biome_count == 1)
        fill_relief(recipe->biomes[0].relief, lanes, &relief);
    else
        evaluate_relief(recipe, block, &shape, &relief);

    EACH_LANE (i)
        heights[i] = 0.0f;
    for (int index = 0; index < recipe->layer_count; index++) {
        const trn_layer layer = recipe->layers[index];
        if (layer.source == TRN_SOURCE_NOISE && is_masked_out_everywhere(layer, lanes, heights))
            continue;
        const bool limited = layer.follows_biomes &&
                             (recipe->biome_count > 1 || relief.octaves[0] < (float)layer.octaves);
        lane_floats values, presences;
        EACH_LANE (i) {
            values[i] = 0.0f;
            presences[i] = 1.0f;
        }
        const float *shown = limited ? relief.octaves : NULL;
        if (layer.source != TRN_SOURCE_NOISE)
            rasters[index]->sample(rasters[index], block, values, presences);
        else if (triangle)
            evaluate_corners(recipe, &recipe->layers[index], &layers[index], block, shown, values);
        else
            evaluate_noise(recipe, &recipe->layers[index], block, &shape, shown, values);
        if (layer.filters)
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

/* One height is so common that it gets a copy of its own, in which no loop over lanes is left. */
static void evaluate_heights(const trn_recipe *recipe, const trn_layer_lanes *layers,
                             trn_raster *const *rasters, const trn_block *block,
                             float *restrict heights)
{
    if (block->count > TRN_CORNERS)
        evaluate_layers(recipe, layers, rasters, block, false, heights);
    else if (block->count > 0)
        evaluate_layers(recipe, layers, rasters, block, true, heights);
}

static void evaluate_simplex(const trn_octave *octaves, int count, const trn_block *block,
                             trn_block_noise *restrict sums)
{
    const int lanes = trn_block_lanes(block);
    EACH_LANE (i)
        sums->value[i] = sums->slope_u[i] = sums->slope_v[i] = 0.0f;
    for (const trn_octave *octave = octaves; octave < octaves + count; octave++) {
        lane_sites sites;
        lane_values noises;
        locate(*octave, block, NULL, &sites);
        sample_sites(TRN_NOISE_SIMPLEX, 0, true, lanes, octave->seed, &sites, &noises);
        const float weight = octave->amplitude * trn_octave_fade(*octave, 0);
        EACH_LANE (i) {
            sums->value[i] += weight * noises.value[i];
            sums->slope_u[i] += weight * noises.slope_u[i];
            sums->slope_v[i] += weight * noises.slope_v[i];
        }
    }
}

#include "world/recipe/evaluator_erosion.h"
#include "world/recipe/evaluator_spread.h"

#define EVALUATOR(name, carver)                                                                    \
    {                                                                                              \
        name, evaluate_heights, evaluate_spread, evaluate_simplex, evaluate_guides,                \
            evaluate_gullies, carver                                                               \
    }
