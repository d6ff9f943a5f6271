/* How far a noise, and a sum's term, can move while the vertex moves by a little. */
#ifndef TRN_WORLD_RECIPE_ERROR_TERMS_H
#define TRN_WORLD_RECIPE_ERROR_TERMS_H

#include "base/dialect.h"
#include "kernels/layer.h"

/* For each wavelength moved. */
typedef struct trn_noise_limit {
    float value; /* of trn_noise.value */
    float slope; /* of its slope, as a vector */
} trn_noise_limit;

#define TRN_LIMIT_ROW(number, constant, word, call, skew, value, slope) [number] = {value, slope},
static const trn_noise_limit trn_noise_limits[] = {TRN_NOISES(TRN_LIMIT_ROW)};

/* Simplex noise's slope is its true gradient over this, which gives it a far closer bound. */
#define TRN_SIMPLEX_GRADIENT_PER_SLOPE (99.0f / 16.0f)

/* No term spans more than 2, and this has room for rounding. */
#define TRN_TERM_SPAN 2.001f

/* The most that noise moves from its value at a site within `reach` wavelengths of it. */
TRN_KERNEL float trn_noise_error(int kind, trn_noise noise, float reach)
{
    const trn_noise_limit limit = trn_noise_limits[kind];
    const float slope = trn_sqrt(noise.slope_u * noise.slope_u + noise.slope_v * noise.slope_v);
    const float local = TRN_SIMPLEX_GRADIENT_PER_SLOPE * (slope + 0.5f * limit.slope * reach);
    const float rate = trn_min(limit.value, local + (kind == TRN_NOISE_SIMPLEX ? 0.0f : 100.0f));
    return trn_min(rate * reach, 1.0f + trn_abs(noise.value)) + 2e-5f;
}

/* What a term is made from, and how far each of those can move. */
typedef struct trn_term_inputs {
    trn_noise noise;
    trn_sum sum; /* of the octaves before */
    float damping;
    float noise_error, sum_error, slope_error;
} trn_term_inputs;

TRN_KERNEL float trn_fbm_error(trn_term_inputs in)
{
    return in.noise_error;
}

TRN_KERNEL float trn_billow_error(trn_term_inputs in)
{
    return trn_min(2.0f * in.noise_error, TRN_TERM_SPAN);
}

/* This and the next are products of the noise and a gain, and either factor can move. */
TRN_KERNEL float trn_ridged_error(trn_term_inputs in)
{
    const float gain = trn_ridge_gain(in.sum.value);
    const float most = trn_ridge_gain(in.sum.value + in.sum_error);
    const float least = trn_ridge_gain(in.sum.value - in.sum_error);
    const float folded = trn_abs(trn_fold(in.noise.value));
    return trn_min(2.0f * in.noise_error * most + folded * trn_max(most - gain, gain - least),
                   TRN_TERM_SPAN);
}

TRN_KERNEL float trn_damped_error(trn_term_inputs in)
{
    const float slope = trn_sqrt(in.sum.slope_u * in.sum.slope_u + in.sum.slope_v * in.sum.slope_v);
    const float gentlest = trn_max(slope - in.slope_error, 0.0f), steepest = slope + in.slope_error;
    const float gain = 1.0f / (1.0f + in.damping * slope * slope);
    const float most = 1.0f / (1.0f + in.damping * gentlest * gentlest);
    const float least = 1.0f / (1.0f + in.damping * steepest * steepest);
    return in.noise_error * most + trn_abs(in.noise.value) * trn_max(most - gain, gain - least);
}

#endif
