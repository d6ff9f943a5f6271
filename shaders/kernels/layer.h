/* A height layer's rules: summing octaves, filtering the sum, and meeting the layers before it. */
#ifndef TRN_KERNELS_LAYER_H
#define TRN_KERNELS_LAYER_H

#include "kernels/noise.h"

/* terrain_source */
#define TRN_SOURCE_NOISE 0
#define TRN_SOURCE_HEIGHTMAP 1
#define TRN_SOURCE_PLATES 2

/* terrain_combine */
#define TRN_COMBINE_ADD 0
#define TRN_COMBINE_MULTIPLY 1
#define TRN_COMBINE_MASK 2
#define TRN_COMBINE_REPLACE 3

/* Bounds every filter's input and every layer's result, so that no recipe overflows. */
#define TRN_VALUE_LIMIT 100000.0f

/* Added to a warp octave's seed for the push along z. */
#define TRN_WARP_Z_SEED 0x9e3779b9u

/* terrain_height_layer, compiled. */
TRN_STRUCT(trn_layer)
{
    int source, combine, noise, interpolation;
    int sum;
    int filters;      /* four bits each, the first lowest; ends at zero */
    int first_octave; /* in the recipe: the warp's octaves, then the layer's own */
    int warp_octaves;
    int octaves;
    int follows_biomes;
    float amplitude, offset;
    float mask_low, mask_scale, damping, sin_frequency;
    float terrace_steps, terrace_steepness, exponent, power_softness;
};

/* The octaves so far. Only the damped sum keeps the slope. */
TRN_STRUCT(trn_sum)
{
    float value;
    float slope_u, slope_v;
};

/* Kernels of a family share their parameters, and not every one needs them all.
 * NOLINTBEGIN(misc-unused-parameters) */
#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
#endif

/* The sums: each adds one octave, of amplitude `weight`. kinds.h lists them. */

TRN_KERNEL trn_sum trn_add_fbm(trn_sum sum, trn_noise noise, float weight, float damping)
{
    sum.value += weight * noise.value;
    return sum;
}

/* Centred on its mean, so that fading an octave out does not lift or sink the far land. */
TRN_KERNEL float trn_fold(float value)
{
    return 2.0f * trn_abs(value) - 0.75f;
}

TRN_KERNEL trn_sum trn_add_billow(trn_sum sum, trn_noise noise, float weight, float damping)
{
    sum.value += weight * trn_fold(noise.value);
    return sum;
}

/* Low ground gets as little as a quarter of each octave, as in Musgrave's ridged multifractal. */
TRN_KERNEL float trn_ridge_gain(float sum)
{
    return trn_clamp(1.0f + 0.7f * sum, 0.25f, 1.0f);
}

TRN_KERNEL trn_sum trn_add_ridged(trn_sum sum, trn_noise noise, float weight, float damping)
{
    sum.value += weight * (-trn_fold(noise.value) * trn_ridge_gain(sum.value));
    return sum;
}

/* After Inigo Quilez's noise with derivatives. */
TRN_KERNEL trn_sum trn_add_damped(trn_sum sum, trn_noise noise, float weight, float damping)
{
    float steepness = sum.slope_u * sum.slope_u + sum.slope_v * sum.slope_v;
    sum.value += weight * (noise.value / (1.0f + damping * steepness));
    sum.slope_u += noise.slope_u;
    sum.slope_v += noise.slope_v;
    return sum;
}

/* How much of octave `index` shows where the biomes show `octaves` of them. */
TRN_KERNEL float trn_octave_shown(int index, float octaves)
{
    return trn_saturate(octaves - trn_float(index));
}

/* The filters, which kinds.h lists too. Each has a bounded slope, which keeps the CPU and the GPU
 * close despite rounding. */

TRN_KERNEL float trn_filter_sin(trn_layer layer, float value)
{
    return trn_sin_turns(value * layer.sin_frequency * (0.5f / TRN_PI));
}

TRN_KERNEL float trn_filter_abs(trn_layer layer, float value)
{
    return trn_abs(value);
}

TRN_KERNEL float trn_filter_sqrt(trn_layer layer, float value)
{
    return value / trn_sqrt(trn_abs(value) + 0.01f);
}

TRN_KERNEL float trn_filter_sin_abs(trn_layer layer, float value)
{
    return trn_filter_sin(layer, trn_abs(value));
}

TRN_KERNEL float trn_filter_terrace(trn_layer layer, float value)
{
    float steps = value * layer.terrace_steps;
    float below = trn_floor(steps);
    float riser = trn_ease((steps - below - 0.5f) * layer.terrace_steepness + 0.5f);
    return trn_mix(below + riser, steps, 0.15f) / layer.terrace_steps; /* treads slope a little */
}

TRN_KERNEL float trn_filter_power(trn_layer layer, float value)
{
    return value *
           trn_exp2((layer.exponent - 1.0f) * trn_log2(trn_abs(value) + layer.power_softness));
}

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif
/* NOLINTEND(misc-unused-parameters) */

#define TRN_FILTER_CASE(number, constant, word, kernel, range)                                     \
    if (kind == (number))                                                                          \
        filtered = kernel(layer, filtered);

/* Give it a constant `kind`, and only that filter is compiled. */
TRN_KERNEL float trn_filter(int kind, trn_layer layer, float value)
{
    float filtered = trn_clamp(value, -TRN_VALUE_LIMIT, TRN_VALUE_LIMIT);
    TRN_FILTERS(TRN_FILTER_CASE)
    return filtered;
}

/* From v at a sharpness of 0 to v |v| at 1. */
TRN_KERNEL float trn_sharpen(float value, float sharpness)
{
    return value * trn_mix(1.0f, trn_min(trn_abs(value), TRN_VALUE_LIMIT), sharpness);
}

/* `presence` falls from 1 to 0 where a heightmap fades out. */
TRN_KERNEL float trn_combine(trn_layer layer, float before, float value, float presence)
{
    float own = layer.offset + layer.amplitude * trn_clamp(value, -1e9f, 1e9f);
    float mask = trn_ease((before - layer.mask_low) * layer.mask_scale);
    float after = before + own * (layer.combine == TRN_COMBINE_MASK ? mask : 1.0f);
    after = layer.combine == TRN_COMBINE_MULTIPLY ? before * own : after;
    after = layer.combine == TRN_COMBINE_REPLACE ? own : after;
    after = trn_clamp(after, -TRN_VALUE_LIMIT, TRN_VALUE_LIMIT);
    return presence < 1.0f ? trn_mix(before, after, presence) : after;
}

/* Whether trn_combine would add nothing: plains need none of the mountains' octaves. */
TRN_KERNEL bool trn_is_masked_out(trn_layer layer, float before)
{
    bool below = (before - layer.mask_low) * layer.mask_scale <= 0.0f;
    return layer.combine == TRN_COMBINE_MASK && below;
}

#endif
