/* Goes around a shader whose loops, branches and fetches probes.py has marked. On llvmpipe it
 * then counts what the shader does, into buffers that trace.c reads. PROBE_STAGE is 0 for a vertex,
 * 1 for a fragment and 2 for a compute shader. */

/* As in trace.c. */
#define PROBE_COUNTERS 4096
#define PROBE_CACHE_LINES 1024u
#define PROBE_SAMPLERS 1024u

layout(std430, binding = 7) volatile buffer probe_block
{
    uint probe_width, probe_tests_depth, probe_writes_depth; /* width is 0 off the main picture */
    uint probe_first_vertex, probe_vertex_count;             /* of one instance; 0 not to record */
    uint probe_counts[PROBE_COUNTERS];
    uint probe_cache[PROBE_CACHE_LINES];
    uint probe_texel_bytes[PROBE_SAMPLERS]; /* by the hash of a sampler's name; 0 if unknown */
};

/* Counts warps. llvmpipe, on one thread, runs eight invocations in lockstep, as a Mali-G52 does. So
 * all that are active load the same value and store the same sum, which adds just 1. */
#define PROBE(counter) probe_counts[counter] += 1u

/* A direct-mapped cache. A line of 64 bytes holds a block of texels that is as square as can be. A
 * sampler that is a function's parameter has no known format, and is taken for RGBA8. */
void probe_touch(int counter, uint sampler, ivec3 texel, int level)
{
    uint bytes = probe_texel_bytes[sampler % PROBE_SAMPLERS];
    int bits = 6 - findMSB(2u * (bytes == 0u ? 4u : bytes) - 1u);
    uvec2 block = uvec2(texel.xy >> ivec2((bits + 1) / 2, bits / 2));
    uint plane = (sampler + uint(texel.z) * 16u + uint(level)) * 0x9E3779B1u;
    uint tag = plane + (block.y << 16) + block.x;
    uint line = ((plane >> 16) + block.y * 37u + block.x) % PROBE_CACHE_LINES;
    atomicAdd(probe_counts[counter], uint(atomicExchange(probe_cache[line], tag) != tag));
}

void probe_sample(int counter, uint sampler, ivec2 size, int levels, vec3 place, float detail)
{
    int level = clamp(int(detail), 0, max(levels - 1, 0));
    probe_touch(counter, sampler, ivec3(fract(place.xy) * vec2(size >> level), place.z), level);
}

float probe_detail(ivec2 size, vec2 along_x, vec2 along_y)
{
    return log2(max(max(length(along_x * vec2(size)), length(along_y * vec2(size))), 1.0));
}

/* The shader takes this line's place. */
void probe_main();

#if PROBE_STAGE == 0
layout(std430, binding = 9) writeonly buffer probe_position_block
{
    vec4 probe_positions[];
};

void main()
{
    probe_main();
    if (probe_vertex_count > 0u)
        probe_positions[uint(gl_InstanceID) * probe_vertex_count + uint(gl_VertexID) -
                        probe_first_vertex] = gl_Position;
}
#elif PROBE_STAGE == 1
/* A shader that writes to a buffer is run before the depth test, so it does its own early test. */
layout(std430, binding = 8) buffer probe_depth_block
{
    float probe_depths[];
};

float probe_quad_sum(bool value)
{
    vec2 toward_other = 1.0 - 2.0 * vec2(ivec2(gl_FragCoord.xy) & 1);
    float row = 2.0 * float(value) + dFdxFine(float(value)) * toward_other.x;
    return 2.0 * row + dFdyFine(row) * toward_other.y;
}

void main()
{
    uint pixel = probe_width > 0u ? uint(gl_FragCoord.y) * probe_width + uint(gl_FragCoord.x) : 0u;
    bool covered = !gl_HelperInvocation;
    bool passes = covered && (PROBE_LATE_DEPTH || probe_tests_depth == 0u ||
                              gl_FragCoord.z <= probe_depths[pixel]);

    /* Each covered pixel counts its share of a quad, in twelfths. */
    uint share = 12u / max(uint(probe_quad_sum(covered)), 1u);
    bool quad_passes = probe_quad_sum(passes) > 0.0;
    atomicAdd(probe_counts[PROBE_RASTERISED], share);
    atomicAdd(probe_counts[PROBE_SHADED], quad_passes ? share : 0u);
    atomicAdd(probe_counts[PROBE_PIXELS], uint(passes));
    if (!quad_passes)
        discard;
    probe_main();
    atomicAdd(probe_counts[PROBE_KEPT], uint(passes));
    if (passes && probe_writes_depth != 0u)
        probe_depths[pixel] = min(probe_depths[pixel], gl_FragCoord.z);
}
#else
void main()
{
    probe_main();
}
#endif
