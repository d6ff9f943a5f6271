/* From a cell of the lattice to a finished blade. All that is the same along a blade is worked out
 * here, once. */
#include "field/drawn.glsl"
#include "grass/growth.glsl"
#include "grass/trails.glsl"

layout(std430, binding = 0) readonly buffer trn_tile_block
{
    trn_tile trn_tiles[];
};
layout(std430, binding = 2) writeonly buffer trn_blade_block
{
    trn_packed_blade trn_blades[];
};

#if TRN_MOTION
layout(std430, binding = 3) writeonly buffer trn_pose_block
{
    uvec2 trn_poses_before[];
};
#endif

/* Blades a square metre, where grass thrives. */
float trn_density_at(float away)
{
    float thinning = min(trn_grass_near / (away + 1e-3), 1.0);
    float ending = 1.0 - smoothstep(0.6, 1.0, away * trn_grass_per_distance);
    return trn_sowing_density * thinning * thinning * ending;
}

/* x and z from the eye of a point that is `inside` cells beyond a cell's corner. */
vec2 trn_locate_cell(uvec2 cell, vec2 inside)
{
    vec2 cells = vec2(ivec2(cell) - trn_sowing_eye_cell) - trn_sowing_eye_in_cell;
    return (cells + inside) / TRN_BLADE_CELLS_PER_METER;
}

/* x and z from the eye of the root of a cell's blade. */
vec2 trn_locate_root(uvec2 cell, uint hash)
{
    return trn_locate_cell(cell, unpackUnorm4x8(trn_hash(hash)).xy);
}

/* The share of blades that stand where grass is this share of the ground's cover. */
float trn_blade_cover(mediump float grass)
{
    return smoothstep(0.15, 0.9, grass);
}

/* No less than the trn_blade_cover at a place that has no height yet, for a fraction of the work.
 */
float trn_most_cover(trn_place place)
{
    int flags;
    trn_ground own = trn_ground_at(place.chunk, place.vertex, place.inside, 0.0, 0.0, flags);
    trn_ground parent = trn_ground_at(place.chunk, place.vertex, place.inside, 0.0, 1.0, flags);
    return trn_blade_cover(max(own.grass, parent.grass));
}

/* Finds a blade's ground and its kind, and returns the density there. Its root is at `across`, in
 * `located`, which needs no height yet. */
float trn_plant(uvec2 cell, uint hash, vec2 across, trn_place located, out trn_seedling seedling)
{
    trn_place place = trn_raise_place(located);
    /* First, since the direct mode needs all registers for it. */
    seedling.ground = trn_ground_at(place.chunk, place.vertex, place.inside, place.height,
                                    place.morph, seedling.biome);
    seedling.root = vec3(across.x, place.height - trn_camera_offset.y, across.y);
    seedling.away = trn_detail_distance(seedling.root);
    vec3 sight = seedling.root - trn_lod_viewer;
    seedling.view = sight * inversesqrt(dot(sight, sight) + 1e-6);
    seedling.aerial = smoothstep(1.8, 5.5, -sight.y) * smoothstep(0.1, 0.65, -seedling.view.y);
    bool barren = place.chunk.slot < 0 || seedling.biome >= TRN_HOLE_FLAG ||
                  seedling.ground.blade_scale < 0.01;
    seedling.biome &= TRN_MAX_BIOMES - 1;

    trn_clump clump = trn_find_clump(cell);
    seedling.outward = clump.outward;
    seedling.clump_bits = clump.hash;
    seedling.bits = trn_hash(hash + 1u);
    float claimed = trn_choose_kind(seedling, place.height, trn_hash_unit(trn_hash(hash)));
    float cover = barren ? 0.0 : trn_blade_cover(seedling.ground.grass);
    return trn_density_at(seedling.away) * claimed * cover;
}

/* Its length, and half its width. `growth` rises from 0 as it appears, so that it never pops. */
mediump vec2 trn_find_size(trn_seedling seedling, mediump float growth)
{
    mediump vec4 random = unpackUnorm4x8(seedling.bits);
    mediump vec4 size = trn_look.grass[seedling.kind].size;
    mediump float reach = seedling.ground.blade_scale * mix(0.4, 1.0, growth) *
                          mix(0.62, 1.22, random.z) * mix(0.45, 1.0, seedling.ground.grass) *
                          (1.0 + size.z * (unpackUnorm4x8(seedling.clump_bits).y - 0.5));
    reach *= 1.0 - 0.8 * trn_snow_share(seedling.ground.normal.y, 1.0, 0.5);

    /* Each blade stands for those that were thinned out, and for a tuft when it is seen from above.
     * One triangle has less area than the curved blade that it replaces. A bloom needs neither. */
    mediump float straight =
        smoothstep(0.65, 1.0, seedling.away / (trn_sowing_detail_ends.y + 1e-6));
    mediump float spreading =
        (1.0 + TRN_STRAIGHT_WIDENING * straight) * (1.0 + TRN_AERIAL_WIDENING * seedling.aerial);
    mediump float widening =
        max(seedling.away / trn_grass_near, 1.0) * trn_sowing_widening *
        (trn_is_bloom(trn_look.grass[seedling.kind].head_color.w) ? 0.9 : spreading);
    return size.xy * vec2(reach, widening * mix(0.375, 0.625, random.y) * growth);
}

/* `trails` has a bit for each that may touch it. `index` is its place in the buffers. */
trn_packed_blade trn_grow(trn_seedling seedling, mediump vec2 size, uint trails,
                          mediump float morph, bool straight, int index)
{
    trn_blade blade;
    blade.root = seedling.root;
    mediump vec3 push = trn_push(trails, blade.root, size.x);
    trn_wind wind = trn_fetch_wind(blade.root.xz, 0.0);
    mediump vec2 facing = trn_find_facing(seedling);
    blade.side = trn_find_side(seedling, facing) * size.y;
#if TRN_MOTION
    trn_pose(blade, seedling, facing, size.x, trn_fetch_wind_before(blade.root.xz, 0.0),
             trn_before_time, push);
    trn_poses_before[index] = trn_pack_pose(blade);
#endif
    trn_pose(blade, seedling, facing, size.x, wind, trn_camera_time, push);
    /* Blades that stand alone do not shade one another's roots. */
    blade.nearness =
        trn_blade_nearness(seedling.away) * mix(0.25, 1.0, min(1.6 * seedling.ground.grass, 1.0));
    trn_paint(blade, seedling, wind.gust);
    blade.morph = morph;
    blade.ground_normal = seedling.ground.normal;
    blade.daylight = trn_daylight(blade.root);
    blade.biome = seedling.biome;
    blade.bend = straight ? blade.head_size : blade.bend;

    mediump vec4 haze = trn_haze(blade.root);
    trn_packed_blade bits = trn_pack_blade(blade, unpackUnorm4x8(seedling.bits).y);
    bits.pose.zw = straight ? uvec2(trn_finish(blade, 0.0, haze), trn_finish(blade, 1.0, haze))
                            : uvec2(packHalf2x16(haze.rg), packHalf2x16(haze.ba));
    return bits;
}
