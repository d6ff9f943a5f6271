#include "world/bounds/intervals.h"

static trn_interval between(float a, float b)
{
    return (trn_interval){trn_min(a, b), trn_max(a, b)};
}

static float magnitude(trn_interval range)
{
    return trn_max(fabsf(range.low), fabsf(range.high));
}

static trn_interval clamped(trn_interval range, float limit)
{
    return (trn_interval){trn_clamp(range.low, -limit, limit),
                          trn_clamp(range.high, -limit, limit)};
}

/* Leaves room for the rounding of a few steps on numbers as large as `size`. */
static trn_interval padded(trn_interval range, float size)
{
    return trn_interval_widen(range, 1e-5f * size + 1e-6f);
}

static trn_interval sum_of(trn_interval a, trn_interval b)
{
    return (trn_interval){a.low + b.low, a.high + b.high};
}

static trn_interval product_of(trn_interval a, trn_interval b)
{
    return trn_interval_union(between(a.low * b.low, a.low * b.high),
                              between(a.high * b.low, a.high * b.high));
}

/* The absolute value. */
static trn_interval folded(trn_interval value)
{
    return (trn_interval){trn_max(trn_max(value.low, -value.high), 0.0f), magnitude(value)};
}

/* The image of the interval's ends. */
static trn_interval ends_of(int kind, const trn_layer *layer, trn_interval value)
{
    return between(trn_filter(kind, *layer, value.low), trn_filter(kind, *layer, value.high));
}

/* The filters on intervals. kernels/kinds.h says which filter takes which. */

static trn_interval rising_range(int kind, const trn_layer *layer, trn_interval value)
{
    const trn_interval range = clamped(ends_of(kind, layer, value), 1e10f);
    return padded(range, magnitude(range));
}

static trn_interval abs_range(int kind, const trn_layer *layer, trn_interval value)
{
    return rising_range(kind, layer, folded(value));
}

/* A terrace rounds on the scale of its step. */
static trn_interval terrace_range(int kind, const trn_layer *layer, trn_interval value)
{
    const trn_interval range = clamped(ends_of(kind, layer, value), 1e10f);
    return padded(range, magnitude(range) + 1.0f / layer->terrace_steps);
}

/* The ends, and 1 or -1 if a crest or a trough lies between them. A GPU may round the angle
 * differently, by fusing its product with the next step, and after many turns that shows. */
static trn_interval sin_range(int kind, const trn_layer *layer, trn_interval value)
{
    const float low = value.low * layer->sin_frequency * (0.5f / TRN_PI);
    const float high = value.high * layer->sin_frequency * (0.5f / TRN_PI);
    trn_interval range = ends_of(kind, layer, value);
    if (floor(low - 0.25) < floor(high - 0.25))
        range.high = 1.0f;
    if (floor(low - 0.75) < floor(high - 0.75))
        range.low = -1.0f;
    const float slack = 2.0f * TRN_PI * 3e-7f * trn_max(fabsf(low), fabsf(high));
    return padded(clamped(trn_interval_widen(range, slack), 1.0f), 1.0f);
}

static trn_interval sin_abs_range(int kind, const trn_layer *layer, trn_interval value)
{
    return sin_range(kind, layer, folded(value));
}

static trn_interval filtered(int kind, const trn_layer *layer, trn_interval value)
{
#define ROW(number, constant, word, kernel, range) [number] = (range),
    static trn_interval (*const ranges[])(int, const trn_layer *,
                                          trn_interval) = {TRN_FILTERS(ROW)};
#undef ROW
    return ranges[kind](kind, layer, clamped(value, TRN_VALUE_LIMIT));
}

/* trn_sharpen rises with the value and is linear in the sharpness, so the corners are enough. */
static trn_interval sharpened(trn_interval value, trn_interval sharpness)
{
    value = trn_interval_union(
        between(trn_sharpen(value.low, sharpness.low), trn_sharpen(value.low, sharpness.high)),
        between(trn_sharpen(value.high, sharpness.low), trn_sharpen(value.high, sharpness.high)));
    return padded(value, magnitude(value));
}

/* trn_combine. */
static trn_interval combined(const trn_layer *layer, trn_interval before, trn_interval value,
                             trn_interval presence)
{
    value = clamped(value, 1e9f);
    trn_interval own = between(layer->offset + layer->amplitude * value.low,
                               layer->offset + layer->amplitude * value.high);
    if (layer->combine == TRN_COMBINE_MASK) {
        const trn_interval mask =
            between(trn_ease((before.low - layer->mask_low) * layer->mask_scale),
                    trn_ease((before.high - layer->mask_low) * layer->mask_scale));
        own = product_of(own, padded(mask, 0.0f));
    }
    trn_interval after = sum_of(before, own);
    after = layer->combine == TRN_COMBINE_MULTIPLY ? product_of(before, own) : after;
    after = clamped(layer->combine == TRN_COMBINE_REPLACE ? own : after, TRN_VALUE_LIMIT);
    if (presence.low >= 1.0f)
        return after;
    const trn_interval faded =
        trn_interval_union(between(trn_mix(before.low, after.low, presence.low),
                                   trn_mix(before.low, after.low, presence.high)),
                           between(trn_mix(before.high, after.high, presence.low),
                                   trn_mix(before.high, after.high, presence.high)));
    return padded(faded, magnitude(before) + magnitude(after));
}

trn_interval trn_recipe_range(const trn_recipe *recipe, const trn_recipe_inputs *inputs)
{
    trn_interval height = {0.0f, 0.0f};
    for (int i = 0; i < recipe->layer_count; i++) {
        const trn_layer *layer = &recipe->layers[i];
        trn_interval value = inputs->values[i];
        for (int filters = layer->filters; filters; filters >>= 4)
            value = filtered(filters & 15, layer, value);
        if (layer->follows_biomes)
            value = sharpened(value, inputs->sharpness);
        height = combined(layer, height, value, inputs->presences[i]);
    }
    return sum_of(product_of(height, inputs->scale), inputs->offset);
}

/* What one octave of a sum of this kind adds, for each unit of its amplitude. */
static trn_interval term_range(int sum)
{
#define ROW(number, constant, word, kernel, sloped, middle, error_term) [number] = (middle),
    static const float middles[] = {TRN_SUMS(ROW)};
#undef ROW
    return (trn_interval){middles[sum] - 1.001f, middles[sum] + 1.001f};
}

/* Adds a biome's value to the range of their blends. */
static void include(trn_interval *range, float value, bool first)
{
    const trn_interval own = trn_interval_widen(between(value, value), 1e-5f * fabsf(value));
    *range = first ? own : trn_interval_union(*range, own);
}

void trn_recipe_inputs_anywhere(const trn_recipe *recipe, trn_recipe_inputs *inputs)
{
    *inputs = (trn_recipe_inputs){0};
    for (int i = 0; i < recipe->layer_count; i++) {
        const trn_layer *layer = &recipe->layers[i];
        float total = 0.0f;
        for (int index = 0; index < layer->octaves; index++)
            total += recipe->octaves[layer->first_octave + layer->warp_octaves + index].amplitude;
        inputs->values[i] = product_of(term_range(layer->sum), between(total, total));
        inputs->presences[i] = between(1.0f, 1.0f);
    }
    for (int i = 0; i < recipe->biome_count; i++) {
        const trn_relief relief = recipe->biomes[i].relief;
        include(&inputs->scale, relief.scale, i == 0);
        include(&inputs->offset, relief.offset, i == 0);
        include(&inputs->sharpness, relief.sharpness, i == 0);
    }
}
