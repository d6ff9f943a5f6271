/* Goes in front of a compute shader, whose probes then show in a compiler's listing. */
layout(std430, binding = 7) buffer mark_block
{
    highp uint mark_sum;
};

#define PROBE_START
#define PROBE(probe) atomicAdd(mark_sum, MARK + uint(probe))
