/* The GLSL half of the dialect that kernels/ is written in; src/base/dialect.h is the other.
 * Everything is highp unless it says otherwise: samplers would default to lowp. */
precision highp float;
precision highp int;

#define TRN_KERNEL
#define TRN_UNROLL
#define TRN_STRUCT(name) struct name

/* An `if` for a few lines that most frames skip. Mesa's compiler for Mali flattens a short branch,
 * and runs it regardless, but it leaves a loop alone. */
#define TRN_SELDOM(condition) for (int trn_once = int(condition); trn_once > 0; trn_once--)

#define trn_float float
#define trn_int int
#define trn_uint uint
#define trn_abs abs
#define trn_sqrt sqrt
#define trn_min min
#define trn_max max
#define trn_positive(value) max(value, 0.0)
#define trn_clamp clamp
#define trn_floor floor
#define trn_float_bits floatBitsToInt
#define trn_bits_float intBitsToFloat

struct trn_wide {
    uint high, low;
};

/* a * b + c * d, in 64 bits. */
trn_wide trn_wide_dot(int a, int b, int c, int d)
{
    ivec2 high, low;
    imulExtended(ivec2(a, c), ivec2(b, d), high, low);
    uint sum = uint(low.x) + uint(low.y);
    return trn_wide(uint(high.x + high.y) + (sum < uint(low.x) ? 1u : 0u), sum);
}
