/* Places each tile's candidates on the drawn ground, culls them, and writes out the blades that are
 * left, each among those of its detail. */
#include "grass/sowing.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

/* Two sets for glDrawArraysIndirect. Each update counts in one and clears the other: NVIDIA's
 * driver can lose a glBufferSubData that follows a dispatch's writes with no draw between. */
layout(std430, binding = 1) buffer command_block
{
    uint commands[];
};

/* Candidates go through three tests, each dearer than the last. Those that pass one close ranks
 * here, so that whole warps can leave: one costs as much with a single blade as with a blade in
 * every lane. Each holds its square or its cell, and its trn_candidate. */
shared uint counts[2];
shared uvec4 in_view[64], on_grass[64];

/* What the second test found, for the third: the root's x and z, and the chunk under it. As one
 * vector they would hold four registers to the end. */
shared vec2 roots[64];
shared uvec2 footings[64];

uvec2 pack_footing(trn_chunk chunk)
{
    return uvec2(chunk.slot + 1 | chunk.parent_slot + 1 << 16,
                 packUnorm4x8(vec4(chunk.blend, 0.0, 0.0, 0.0)) | uint(chunk.level) << 8);
}

trn_place unpack_footing(vec2 across, uvec2 footing)
{
    trn_place place = trn_locate_place(across);
    int level = int(footing.y >> 8);
    place.chunk =
        trn_chunk(trn_chunk_corner(place.vertex, level), level, int(footing.x & 0xffffu) - 1,
                  int(footing.x >> 16) - 1, float(footing.y & 255u) / 255.0);
    return place;
}

/* The near and far planes are left to the tiles. */
bool in_frustum(vec3 center, float radius)
{
    vec4 point = vec4(center, 1.0);
    return min(min(dot(trn_sowing_planes[0], point), dot(trn_sowing_planes[1], point)),
               min(dot(trn_sowing_planes[2], point), dot(trn_sowing_planes[3], point))) >= -radius;
}

/* Judges by its square alone whether a candidate can show. */
void enlist(trn_tile tile)
{
    ivec2 square = tile.place.xy + ivec2(gl_GlobalInvocationID.xy);
    trn_candidate candidate = trn_find_candidate(square, tile.place.z);
    float cells = float(1 << tile.place.z), radius = cells * (0.71 / TRN_BLADE_CELLS_PER_METER);
    vec2 middle = trn_locate_cell(uvec2(square) << tile.place.z, vec2(0.5 * cells));
    float gap = max(distance(middle, trn_lod_focus.xz) - radius, 0.0);
    if (candidate.rank < trn_density_at(length(vec2(gap, tile.extent.z)) * trn_lod_shrink) &&
        in_frustum(vec3(middle.x, tile.extent.x - trn_sowing_rise, middle.y),
                   tile.extent.y + radius))
        in_view[atomicAdd(counts[0], 1u)] =
            uvec4(square, candidate.hash, floatBitsToUint(candidate.rank));
}

/* Judges by the ground's cover, which in a wood or on a mountain rules out most. The direct mode
 * would have to survey the ground for it. */
void sift(trn_tile tile, uvec4 own)
{
    uvec2 cell = trn_find_cell(own.xy, tile.place.z);
    vec2 across = trn_locate_root(cell, own.z);
    float nearest = length(vec3(across - trn_lod_focus.xz, tile.extent.z)) * trn_lod_shrink;
    trn_place place = trn_place_in_chunk(across);
    float cover = TRN_DIRECT != 0 ? 1.0 : trn_most_cover(place);
    if (uintBitsToFloat(own.w) >= trn_density_at(nearest) * cover)
        return;
    uint index = atomicAdd(counts[1], 1u);
    on_grass[index] = uvec4(cell, own.zw);
    roots[index] = across;
    footings[index] = pack_footing(place.chunk);
}

void sow(uvec2 cell, trn_candidate candidate, vec2 across, uvec2 footing, uint trails)
{
    trn_seedling seedling;
    float density =
        trn_plant(cell, candidate.hash, across, unpack_footing(across, footing), seedling);
    mediump float growth = clamp(4.0 - 4.0 * candidate.rank / (density + 1e-9), 0.0, 1.0);
    mediump vec2 size = trn_find_size(seedling, growth);
    mediump float spread = size.y * max(trn_look.grass[seedling.kind].size.w, 1.0);
    if (growth == 0.0 || !in_frustum(seedling.root + vec3(0.0, 0.3 * size.x, 0.0), size.x + spread))
        return;

    bvec2 within = lessThan(vec2(seedling.away), trn_sowing_detail_ends.xy);
    int counter = trn_sowing_counter + (within.x ? 0 : within.y ? 4 : 8);
    ivec2 part = within.x   ? trn_sowing_firsts.xy
                 : within.y ? trn_sowing_firsts.yz
                            : trn_sowing_firsts.zw;
    int index = part.x + int(atomicAdd(commands[counter], 1u));
    if (index >= part.y) {
        atomicAdd(commands[counter], uint(-1));
        return;
    }
    float end = within.x ? trn_sowing_detail_ends.x : trn_sowing_detail_ends.y;
    mediump float morph = smoothstep(0.65, 1.0, seedling.away / (end + 1e-6));
    trn_blades[index] = trn_grow(seedling, size, trails, morph, !within.y, index);
}

void main()
{
    if (gl_LocalInvocationIndex < uint(TRN_BLADE_DETAILS)) {
        counts[gl_LocalInvocationIndex & 1u] = 0u;
        if (gl_WorkGroupID.z == 0u)
            commands[trn_sowing_next_counter + 4 * int(gl_LocalInvocationIndex)] = 0u;
    }
    memoryBarrierShared();
    barrier();
    trn_tile tile = trn_tiles[gl_WorkGroupID.z];
    enlist(tile);
    memoryBarrierShared();
    barrier();
    if (gl_LocalInvocationIndex < counts[0])
        sift(tile, in_view[gl_LocalInvocationIndex]);
    memoryBarrierShared();
    barrier();
    if (gl_LocalInvocationIndex >= counts[1])
        return;
    uvec4 own = on_grass[gl_LocalInvocationIndex];
    sow(own.xy, trn_candidate(own.z, uintBitsToFloat(own.w)), roots[gl_LocalInvocationIndex],
        footings[gl_LocalInvocationIndex], uint(tile.place.w));
}
