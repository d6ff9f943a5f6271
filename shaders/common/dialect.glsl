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
    ivec2 first = ivec2(a, c), second = ivec2(b, d);
#ifdef TRN_WIDE_MULTIPLY
    ivec2 highs, lows;
    imulExtended(first, second, highs, lows);
    uint low = uint(lows.x) + uint(lows.y), rest = uint(low < uint(lows.x));
#else
    /* For a phone's GPU: Mali's compiler makes three times as much code of the above. The products
     * of the top halves leave a rest below 2^18. That is known to be whole, so floats find it. */
    ivec2 highs = (first >> 16) * (second >> 16);
    uint low = uint(a) * uint(b) + uint(c) * uint(d);
    float nearly = dot(vec2(first >> 16), vec2(second & 0xffff)) / 65536.0 +
                   (dot(vec2(first & 0xffff), vec2(second)) - float(low)) / 4294967296.0;
    uint rest = uint(int(roundEven(nearly)));
#endif
    return trn_wide(uint(highs.x) + uint(highs.y) + rest, low);
}
