/* Arithmetic for the other kernels. Polynomials stand in for sin, log and exp, whose results differ
 * between C libraries and whose precision GLSL ES leaves undefined.
 *
 * Every file in this folder is both C and GLSL: see src/base/dialect.h. */
#ifndef TRN_KERNELS_MATH_H
#define TRN_KERNELS_MATH_H

#define TRN_PI 3.14159265f

TRN_KERNEL float trn_mix(float from, float to, float share)
{
    return from + (to - from) * share;
}

TRN_KERNEL float trn_saturate(float value)
{
    return trn_clamp(value, 0.0f, 1.0f);
}

/* Rises smoothly from 0 at t = 0 to 1 at t = 1, and is level outside. */
TRN_KERNEL float trn_ease(float t)
{
    float inside = trn_saturate(t);
    return inside * inside * (3.0f - 2.0f * inside);
}

/* sin(2 pi turns), within 2e-7. */
TRN_KERNEL float trn_sin_turns(float turns)
{
    float wrapped = turns - trn_floor(turns + 0.25f); /* -1/4 to 3/4 */
    float x = 2.0f * TRN_PI * trn_min(wrapped, 0.5f - wrapped);
    float xx = x * x;
    float tail = 1.0f / 5040.0f - xx * (1.0f / 362880.0f - xx * (1.0f / 39916800.0f));
    return x * (1.0f - xx * (1.0f / 6.0f - xx * (1.0f / 120.0f - xx * tail)));
}

TRN_KERNEL float trn_sin_degrees(float degrees)
{
    return trn_sin_turns(degrees * (1.0f / 360.0f));
}

TRN_KERNEL float trn_cos_degrees(float degrees)
{
    return trn_sin_turns(degrees * (1.0f / 360.0f) + 0.25f);
}

/* For a positive, normal value: the exponent, plus the series of atanh for the mantissa. */
TRN_KERNEL float trn_log2(float value)
{
    int exponent = (trn_float_bits(value) - 0x3f3504f3) >> 23; /* leaves sqrt(1/2) to sqrt(2) */
    float mantissa = trn_bits_float(trn_float_bits(value) - exponent * 0x800000);
    float s = (mantissa - 1.0f) / (mantissa + 1.0f);
    float ss = s * s;
    float series = 1.0f + ss * (1.0f / 3.0f + ss * (1.0f / 5.0f + ss * (1.0f / 7.0f)));
    return trn_float(exponent) + 2.88539008f * s * series;
}

/* The nearest whole power, built from its bits, times the series for the rest. */
TRN_KERNEL float trn_exp2(float value)
{
    float bounded = trn_clamp(value, -120.0f, 120.0f);
    float whole = trn_floor(bounded + 0.5f);
    float x = (bounded - whole) * 0.693147181f;
    float tail = 1.0f / 24.0f + x * (1.0f / 120.0f + x * (1.0f / 720.0f + x * (1.0f / 5040.0f)));
    float series = 1.0f + x * (1.0f + x * (0.5f + x * (1.0f / 6.0f + x * tail)));
    return series * trn_bits_float((trn_int(whole) + 127) * 0x800000);
}

#endif
