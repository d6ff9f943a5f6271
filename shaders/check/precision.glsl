/* Whether values keep 32 bits on their way through a struct. Many Adrenos drop highp from a
 * struct's members in fragment shaders. The library avoids that there, but its vertex and compute
 * shaders rely on structs, and nobody has reported on those stages.
 *
 * Each bit of the answer stands for one property that holds. */
struct trn_probe {
    highp float real;
    highp int whole;
};

/* 1 + 2^-20 and 0x12345679, which 16 bits cannot hold. As uniforms, they cannot be folded away. */
layout(location = 0) uniform highp float trn_real;
layout(location = 1) uniform highp int trn_whole;

trn_probe trn_probe_doubled(trn_probe probe)
{
    return trn_probe(probe.real * 2.0, probe.whole * 2);
}

uint trn_precision_bits()
{
    trn_probe probe = trn_probe_doubled(trn_probe(trn_real, trn_whole));
    trn_wide square = trn_wide_dot(trn_whole, trn_whole, -trn_whole, 3);
    return (floatBitsToUint(probe.real) == 0x40000008u ? 1u : 0u) |
           (probe.whole == 0x2468ACF2 ? 2u : 0u) |
           (square.high == 0x014B66DCu && square.low == 0x0BC081C6u ? 4u : 0u);
}
