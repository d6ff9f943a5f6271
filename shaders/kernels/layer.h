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

/* terrain_sum */
#define TRN_SUM_FBM 0
#define TRN_SUM_RIDGED 1
#define TRN_SUM_BILLOW 2
#define TRN_SUM_DAMPED 3

/* terrain_filter */
#define TRN_FILTER_SIN 1
#define TRN_FILTER_ABS 2
#define TRN_FILTER_SQRT 3
#define TRN_FILTER_SIN_ABS 4
#define TRN_FILTER_TERRACE 5
#define TRN_FILTER_POWER 6

/* Bounds every filter's input and every layer's result, so that no recipe overflows. */
#define TRN_VALUE_LIMIT 100000.0f

/* Added to a warp octave's seed for the push along z. */
#define TRN_WARP_Z_SEED 0x9e3779b9u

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

TRN_STRUCT(trn_sum)
{
    float value;
    float slope_u, slope_v;
};

/* Adds one octave. The folded kinds are centred, so that fading an octave out does not lift or sink
 * the far land. */
TRN_KERNEL trn_sum trn_add_octave(int kind, trn_sum sum, trn_noise noise, float weight,
                                  float damping)
{
    float folded = 2.0f * trn_abs(noise.value) - 0.75f;
    float term = noise.value;
    if (kind == TRN_SUM_RIDGED)
        term = -folded * trn_clamp(1.0f + 0.7f * sum.value, 0.25f, 1.0f);
    if (kind == TRN_SUM_BILLOW)
        term = folded;
    if (kind == TRN_SUM_DAMPED) {
        term /= 1.0f + damping * (sum.slope_u * sum.slope_u + sum.slope_v * sum.slope_v);
        sum.slope_u += noise.slope_u;
        sum.slope_v += noise.slope_v;
    }
    sum.value += weight * term;
    return sum;
}

/* How much of octave `index` shows where the biomes show `octaves` of them. */
TRN_KERNEL float trn_octave_shown(int index, float octaves)
{
    return trn_saturate(octaves - trn_float(index));
}

/* Each filter has a bounded slope, which keeps the CPU and the GPU close despite rounding. */
TRN_KERNEL float trn_filter(int kind, trn_layer layer, float value)
{
    float v = trn_clamp(value, -TRN_VALUE_LIMIT, TRN_VALUE_LIMIT);
    if (kind == TRN_FILTER_ABS || kind == TRN_FILTER_SIN_ABS)
        v = trn_abs(v);
    if (kind == TRN_FILTER_SIN || kind == TRN_FILTER_SIN_ABS)
        v = trn_sin_turns(v * layer.sin_frequency * (0.5f / TRN_PI));
    if (kind == TRN_FILTER_SQRT)
        v /= trn_sqrt(trn_abs(v) + 0.01f);
    if (kind == TRN_FILTER_POWER)
        v *= trn_exp2((layer.exponent - 1.0f) * trn_log2(trn_abs(v) + layer.power_softness));
    if (kind == TRN_FILTER_TERRACE) {
        float steps = v * layer.terrace_steps;
        float below = trn_floor(steps);
        float riser = trn_ease((steps - below - 0.5f) * layer.terrace_steepness + 0.5f);
        v = trn_mix(below + riser, steps, 0.15f) / layer.terrace_steps; /* treads slope a little */
    }
    return v;
}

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
