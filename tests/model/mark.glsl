/* Goes around a shader that probes.py has marked, for Mali's compiler. Each probe then shows
 * as a constant in the listing. They only compute, and the result is used once at the end, so the
 * compiler is as free to flatten branches and unroll loops as it is without them. */
highp uint probe_mark;

#define PROBE(counter) probe_mark = (probe_mark ^ (PROBE_MARK + uint(counter))) * 7u

/* The shader takes this line's place. */
void probe_main();

#if PROBE_STAGE == 0
flat out highp uint probe_varying;

void main()
{
    probe_mark = uint(gl_VertexID);
    probe_main();
    probe_varying = probe_mark;
    gl_Position.x += uintBitsToFloat(probe_mark);
}
#elif PROBE_STAGE == 1
flat in highp uint probe_varying;

void main()
{
    probe_mark = probe_varying;
    probe_main();
    if (probe_mark == 0u)
        discard;
}
#else
layout(std430, binding = 7) writeonly buffer probe_block
{
    highp uint probe_sink;
};

void main()
{
    probe_mark = gl_LocalInvocationIndex;
    probe_main();
    probe_sink = probe_mark;
}
#endif
