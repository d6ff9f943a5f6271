/* Places each tile's candidates on the drawn ground, culls them, and writes out the blades that are
 * left. All that is the same along a blade is worked out here, once. */
#include "field/drawn.glsl"
#include "grass/growth.glsl"
#include "grass/trails.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

uniform trn_sowing sowing;

layout(std430, binding = 0) readonly buffer tile_block
{
    trn_tile tiles[];
};
layout(std430, binding = 1) buffer command_block
{
    uint commands[4 * TRN_BLADE_DETAILS]; /* for glDrawArraysIndirect */
};
layout(std430, binding = 2) writeonly buffer blade_block
{
    trn_packed_blade blades[];
};

/* Most candidates fail the first, cheap tests. The rest close ranks here, so that whole warps can
 * leave: one costs as much with a single blade as with a blade in every lane. */
shared uint survivor_count;
shared uvec4 survivors[64]; /* the square, and its trn_candidate */

float density_at(float away)
{
    float thinning = min(trn_view.grass.x / (away + 1e-3), 1.0);
    float ending = 1.0 - smoothstep(0.6, 1.0, away * trn_view.grass.y);
    return sowing.density.x * thinning * thinning * ending;
}

/* The near and far planes are left to the tiles. */
bool in_frustum(vec3 center, float radius)
{
    vec4 point = vec4(center, 1.0);
    return min(min(dot(sowing.planes[0], point), dot(sowing.planes[1], point)),
               min(dot(sowing.planes[2], point), dot(sowing.planes[3], point))) >= -radius;
}

/* x and z from the eye of a point that is `inside` cells beyond a cell's corner. */
vec2 locate(uvec2 cell, vec2 inside)
{
    vec2 cells = vec2(ivec2(cell) - sowing.eye_cell.xy) - sowing.eye_in_cell.xy;
    return (cells + inside) / TRN_BLADE_CELLS_PER_METER;
}

/* Judges by its square alone whether a candidate can show. */
void enlist(trn_tile tile)
{
    ivec2 square = tile.place.xy + ivec2(gl_GlobalInvocationID.xy);
    trn_candidate candidate = trn_find_candidate(square, tile.place.z);
    float cells = float(1 << tile.place.z), radius = cells * (0.71 / TRN_BLADE_CELLS_PER_METER);
    vec2 middle = locate(uvec2(square) << tile.place.z, vec2(0.5 * cells));
    float gap = max(distance(middle, trn_view.focus.xz) - radius, 0.0);
    if (candidate.rank < density_at(length(vec2(gap, tile.extent.z))) &&
        in_frustum(vec3(middle.x, tile.extent.x, middle.y), tile.extent.y + radius))
        survivors[atomicAdd(survivor_count, 1u)] =
            uvec4(square, candidate.hash, floatBitsToUint(candidate.rank));
}

/* `growth` rises from 0 as the blade appears, so that it never pops. */
void grow(trn_seedling seedling, mediump float growth, uint trails)
{
    trn_blade blade;
    blade.root = seedling.root;
    blade.head_size = trn_look.grass[seedling.kind].head_color.w;
    mediump vec2 size = trn_look.grass[seedling.kind].shape.xy;
    mediump float clumping = trn_look.grass[seedling.kind].tip_color.w;
    mediump float reach = size.x * seedling.ground.blade_scale * mix(0.4, 1.0, growth) *
                          mix(0.62, 1.22, seedling.random.z) *
                          (1.0 + clumping * (seedling.clump_random.y - 0.5)) *
                          mix(0.45, 1.0, seedling.ground.grass);
    mediump float widening = max(seedling.away / trn_view.grass.x, 1.0) * sowing.density.y;
    mediump float half_width = size.y * widening * mix(0.375, 0.625, seedling.random.y) * growth;
    if (!in_frustum(blade.root + vec3(0.0, 0.3 * reach, 0.0),
                    reach + half_width * max(blade.head_size, 1.0)))
        return;

    bool curved = seedling.away < sowing.detail_ends.y,
         finest = seedling.away < sowing.detail_ends.x;
    int detail = finest ? 0 : curved ? 1 : 2;
    ivec2 part = finest ? sowing.firsts.xy : curved ? sowing.firsts.yz : sowing.firsts.zw;
    int index = part.x + int(atomicAdd(commands[4 * detail + 1], 1u));
    if (index >= part.y) {
        atomicAdd(commands[4 * detail + 1], uint(-1));
        return;
    }
    mediump vec2 facing = trn_find_facing(seedling);
    blade.side = trn_find_side(seedling, facing) * half_width;
    trn_wind wind = trn_wind_near(blade.root.xz);
    trn_pose(blade, seedling, facing, reach, vec2(wind.x, wind.z),
             trn_push(trails, blade.root, reach));
    trn_paint(blade, seedling, wind.gust);
    float end = finest ? sowing.detail_ends.x : sowing.detail_ends.y;
    blade.morph = smoothstep(0.65, 1.0, seedling.away / (end + 1e-6));
    blade.nearness = trn_blade_nearness(seedling.away);
    blade.ground_normal = seedling.ground.normal;
    blade.daylight = trn_daylight(blade.root);
    blade.biome = seedling.biome;

    mediump vec4 haze = trn_haze(blade.root);
    uvec2 light = curved ? uvec2(packHalf2x16(haze.rg), packHalf2x16(haze.ba))
                         : uvec2(trn_finish(blade, 0.0, haze), trn_finish(blade, 1.0, haze));
    /* The sky's share has 4 bits, so it is dithered. */
    blade.daylight.y = clamp(blade.daylight.y + (seedling.random.y - 0.5) / 15.0, 0.0, 1.0);
    blades[index] = trn_pack_blade(blade, light);
}

void plant(uvec2 cell, trn_candidate candidate, uint trails)
{
    vec4 random = unpackUnorm4x8(trn_hash(candidate.hash));
    vec2 across = locate(cell, random.xy);
    trn_place place = trn_find_place(across);
    trn_seedling seedling;
    seedling.root = vec3(across.x, place.height - trn_view.eye.y, across.y);
    seedling.away = distance(seedling.root, trn_view.focus.xyz);
    seedling.ground = trn_ground_at(place.chunk, place.vertex, place.inside, place.height,
                                    place.morph, seedling.biome);
    float density = density_at(seedling.away) * smoothstep(0.15, 0.9, seedling.ground.grass);
    if (place.chunk.slot < 0 || candidate.rank >= density || seedling.biome >= TRN_HOLE_FLAG ||
        seedling.ground.blade_scale < 0.01)
        return;

    trn_clump clump = trn_find_clump(cell);
    seedling.outward = clump.outward;
    seedling.clump_random = unpackUnorm4x8(clump.hash);
    seedling.random = unpackUnorm4x8(trn_hash(candidate.hash + 1u));
    density *= trn_choose_kind(seedling, place.height, dot(random.zw, vec2(1.0, 1.0 / 256.0)));
    if (candidate.rank >= density)
        return;
    grow(seedling, min(4.0 - 4.0 * candidate.rank / density, 1.0), trails);
}

void main()
{
    if (gl_LocalInvocationIndex == 0u)
        survivor_count = 0u;
    memoryBarrierShared();
    barrier();
    trn_tile tile = tiles[gl_WorkGroupID.z];
    enlist(tile);
    memoryBarrierShared();
    barrier();
    if (gl_LocalInvocationIndex >= survivor_count)
        return;
    uvec4 own = survivors[gl_LocalInvocationIndex];
    plant(trn_find_cell(own.xy, tile.place.z), trn_candidate(own.z, uintBitsToFloat(own.w)),
          uint(tile.place.w));
}
