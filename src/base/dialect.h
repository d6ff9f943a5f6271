/* The C half of the dialect that shaders/kernels/ is written in; shaders/common/dialect.glsl is the
 * other. Every operation is exactly rounded, so results are the same on every processor, and none
 * branches, so loops over kernels vectorise. */
#ifndef TRN_BASE_DIALECT_H
#define TRN_BASE_DIALECT_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef unsigned int uint;

#ifdef __GNUC__
#define TRN_KERNEL static inline __attribute__((always_inline, unused))
#define TRN_UNROLL _Pragma("GCC unroll 16")
#else
#define TRN_KERNEL static inline
#define TRN_UNROLL
#endif

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name being declared */
#define TRN_STRUCT(name)                                                                           \
    typedef struct name name;                                                                      \
    struct name
/* NOLINTEND(bugprone-macro-parentheses) */

#define trn_float(value) ((float)(value))
#define trn_int(value) ((int)(value))
#define trn_uint(value) ((uint)(value))
#define trn_abs fabsf
#define trn_sqrt sqrtf

TRN_KERNEL float trn_min(float a, float b)
{
    return a < b ? a : b;
}

TRN_KERNEL float trn_max(float a, float b)
{
    return a > b ? a : b;
}

TRN_KERNEL float trn_clamp(float value, float low, float high)
{
    return trn_min(trn_max(value, low), high);
}

/* For |value| < 2^31. Unlike floorf, it vectorises without SSE4.1. */
TRN_KERNEL float trn_floor(float value)
{
    const float truncated = (float)(int)value;
    return truncated - (value < truncated ? 1.0f : 0.0f);
}

TRN_KERNEL int trn_float_bits(float value)
{
    int bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

TRN_KERNEL float trn_bits_float(int bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* trn_max(value, 0.0f), for a number. GCC makes two vector instructions of that, and one of this.
 */
TRN_KERNEL float trn_positive(float value)
{
    const int bits = trn_float_bits(value);
    return trn_bits_float(bits > 0 ? bits : 0);
}

TRN_STRUCT(trn_wide)
{
    uint high, low;
};

/* a * b + c * d, in 64 bits. */
TRN_KERNEL trn_wide trn_wide_dot(int a, int b, int c, int d)
{
    const uint64_t sum = (uint64_t)((int64_t)a * b) + (uint64_t)((int64_t)c * d);
    return (trn_wide){(uint)(sum >> 32), (uint)sum};
}

#endif
