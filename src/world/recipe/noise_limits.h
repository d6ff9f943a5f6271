/* How fast each kind of noise can change, for each wavelength moved. */
#ifndef TRN_WORLD_RECIPE_NOISE_LIMITS_H
#define TRN_WORLD_RECIPE_NOISE_LIMITS_H

#include "base/dialect.h"
#include "kernels/noise.h"

typedef struct trn_noise_limit {
    float value; /* of trn_noise.value */
    float slope; /* of its slope, as a vector */
} trn_noise_limit;

/* Each lies above the steepest that a search finds; test_bounds.c repeats the search. */
static const trn_noise_limit trn_noise_limits[] = {
    [TRN_NOISE_SIMPLEX] = {7.6f, 9.5f},  [TRN_NOISE_GRADIENT] = {4.0f, 6.0f},
    [TRN_NOISE_VALUE] = {4.5f, 6.0f},    [TRN_NOISE_WORLEY] = {2.01f, 20.0f},
    [TRN_NOISE_SMOOTHED] = {2.7f, 4.0f},
};

/* Simplex noise's slope is its true gradient over this, which gives it a far closer bound. */
#define TRN_SIMPLEX_GRADIENT_PER_SLOPE (99.0f / 16.0f)

/* The most that noise moves from its value at a site within `reach` wavelengths of it. */
TRN_KERNEL float trn_noise_error(int kind, trn_noise noise, float reach)
{
    const trn_noise_limit limit = trn_noise_limits[kind];
    const float slope = trn_sqrt(noise.slope_u * noise.slope_u + noise.slope_v * noise.slope_v);
    const float local = TRN_SIMPLEX_GRADIENT_PER_SLOPE * (slope + 0.5f * limit.slope * reach);
    const float rate = trn_min(limit.value, local + (kind == TRN_NOISE_SIMPLEX ? 0.0f : 100.0f));
    return trn_min(rate * reach, 1.0f + trn_abs(noise.value)) + 2e-5f;
}

#endif
