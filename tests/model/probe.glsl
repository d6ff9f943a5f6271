/* Goes in front of a compute shader, whose probes then count who passes them. trace.c reads the
 * buffer. A warp is 8 neighbouring invocations, and passes as often as its busiest one. */
#define PROBES 64u
#define WARP 8u

layout(std430, binding = 7) buffer probe_block
{
    highp uint probe_invocations[PROBES], probe_warps[PROBES];
    highp uint probe_busiest[]; /* for each warp and probe */
};

highp uint probe_warp;

#define PROBE_START                                                                                \
    probe_warp =                                                                                   \
        ((gl_WorkGroupID.z * gl_NumWorkGroups.y + gl_WorkGroupID.y) * gl_NumWorkGroups.x +         \
         gl_WorkGroupID.x) *                                                                       \
            ((gl_WorkGroupSize.x * gl_WorkGroupSize.y * gl_WorkGroupSize.z + WARP - 1u) / WARP) +  \
        gl_LocalInvocationIndex / WARP

void probe_count(uint probe, inout highp uint passes)
{
    passes++;
    atomicAdd(probe_invocations[probe], 1u);
    bool first = atomicMax(probe_busiest[probe_warp * PROBES + probe], passes) < passes;
    atomicAdd(probe_warps[probe], uint(first));
}

#define PROBE(probe) probe_count(uint(probe), probe_passes_##probe)
