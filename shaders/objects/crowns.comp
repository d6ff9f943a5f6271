/* Fills tiles of the crowns' shadows. A work group first gathers the objects that can shade its 8 x
 * 8 texels. Each texel then looks toward the sun through their impostors, from the ground's own
 * height, so shadows lie true over any slope. */
#include "objects/placed.glsl"
#include "objects/standing.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = TRN_UNIT_OWN_1) uniform mediump sampler2DArray trn_impostor_colors;
layout(rgba8, binding = 0) writeonly uniform mediump image2DArray target;

/* Each page's corner from the eye, its index and its count. The binding is free until the grass's
 * turn. */
layout(std140, binding = TRN_BLOCK_TRAILS) uniform page_block
{
    vec4 page_list[TRN_CROWN_PAGES];
};

#define MOST_CASTERS 512u /* a dense wood has about 250 over the coarsest group */
#define LEAST_SUN 0.07    /* the sine below which shadows grow no longer */

shared uint caster_count;
shared vec4 feet_and_heights[MOST_CASTERS];
shared uint shapes_and_sides[MOST_CASTERS];

/* How far from its axis an object dims the sky. */
float shade_radius(int shape, float height)
{
    return (1.25 * trn_shapes_of_kinds[shape].radius + 0.1) * height;
}

/* And how far a low one darkens the ground at its foot. That must show past its own outline, and
 * not fall between texels. */
float foot_radius(int shape, float height, float texel_size)
{
    return shade_radius(shape, height) + 0.35 * min(height, 2.0) + 0.5 * texel_size;
}

void gather(vec2 middle, float texel_size, ivec2 pages, vec3 sun)
{
    vec2 level = normalize(sun.xz);
    for (int page = pages.x; page < pages.x + pages.y; page++) {
        vec4 entry = page_list[page];
        trn_page_job job =
            trn_page_job(entry.x, entry.y, 0.0, 0.0, 1.0, int(entry.z), int(entry.w), 0.0, 0);
        if (int(gl_LocalInvocationIndex) >= job.count)
            continue;
        trn_standing own = trn_fetch_standing(job, int(gl_LocalInvocationIndex));
        float margin = foot_radius(own.shape, own.height, texel_size) + 5.7 * texel_size;
        /* Downhill, shadows run further. */
        float longest = min(2.0 * own.height * length(sun.xz) / sun.y, TRN_SHADOW_LENGTH);
        vec2 from = own.position - middle;
        if (own.height < texel_size || trn_shapes_of_kinds[own.shape].radius == 0.0 ||
            distance(from, level * clamp(dot(from, level), 0.0, longest)) > margin)
            continue;
        uint index = atomicAdd(caster_count, 1u);
        if (index >= MOST_CASTERS)
            continue;
        feet_and_heights[index] = vec4(own.position.x, 0.0, own.position.y, own.height);
        shapes_and_sides[index] =
            uint(own.shape) << 2 | (uint(trn_find_frame(sun, own.turns).x + 0.5) & 3u);
    }
}

/* Impostors are too coarse to have the gaps through which the sun dapples a wood's floor, so noise
 * opens a third of all leaves' shade. Trunks still cross it, and in the open there is little. */
float find_fleck(vec2 position, float texel_size)
{
    vec2 at = position + trn_camera_anchor.xz;
    float noise =
        trn_wind_noise(at.x + at.y, at.x - at.y) + 0.9 * trn_wind_noise(0.5 * at.x, 0.5 * at.y);
    return texel_size > 2.0 ? 0.08 : smoothstep(1.05, 1.2, noise);
}

void main()
{
    ivec4 tile = trn_crowns_tiles[gl_WorkGroupID.z];    /* its first texel, its pages */
    vec4 square = trn_crowns_squares[gl_WorkGroupID.z]; /* its corner, a texel's size, its layer */
    vec3 sun =
        normalize(vec3(trn_light_sun.x + 1e-4, max(trn_light_sun.y, LEAST_SUN), trn_light_sun.z));
    if (gl_LocalInvocationIndex == 0u)
        caster_count = 0u;
    memoryBarrierShared();
    barrier();
    gather(square.xy + (vec2(gl_WorkGroupID.xy) + 0.5) * 8.0 * square.z, square.z, tile.zw, sun);
    memoryBarrierShared();
    barrier();
    for (uint i = gl_LocalInvocationIndex; i < min(caster_count, MOST_CASTERS); i += 64u)
        feet_and_heights[i].y = trn_find_place(feet_and_heights[i].xz).height;
    memoryBarrierShared();
    barrier();

    vec2 position = square.xy + (vec2(gl_GlobalInvocationID.xy) + 0.5) * square.z;
    vec3 point = vec3(position.x, trn_find_place(position).height, position.y);
    vec3 right = trn_impostor_right(sun), up = cross(sun, right);
    float row = trn_find_frame(sun, 0.0).y, nearest_row = floor(row + 0.5);
    float frame_texels = 0.5 * float(textureSize(trn_impostor_colors, 0).x);

    float fleck = find_fleck(position, square.z);
    vec3 seen = vec3(1.0, 1.0, 0.0);
    float covered = 0.0; /* by a low plant or a rock, right over the ground */
    float beside = 0.0;  /* the same, further round it */
    float treeless = 1.0;
    for (uint i = 0u; i < min(caster_count, MOST_CASTERS); i++) {
        vec4 caster = feet_and_heights[i];
        int shape = int(shapes_and_sides[i] >> 2), side = int(shapes_and_sides[i] & 3u);
        vec3 from = point - caster.xyz - vec3(0.0, TRN_IMPOSTOR_PIVOT * caster.w, 0.0);
        float away = length(from.xz);
        float near = 1.0 - smoothstep(0.25, 1.0, away / shade_radius(shape, caster.w));
        seen.g *= 1.0 - 0.5 * near * trn_shapes_of_kinds[shape].shade;
        float low = clamp(2.0 - 0.5 * caster.w, 0.0, 1.0);
        covered = max(covered, near * trn_shapes_of_kinds[shape].shade * low);
        beside =
            max(beside,
                low * (1.0 - smoothstep(0.3, 1.0, away / foot_radius(shape, caster.w, square.z))));
        treeless *= 1.0 - near * (1.0 - low);

        float radius = trn_shapes_of_kinds[shape].radius * caster.w, along = -dot(from, sun);
        vec2 extent = trn_frame_extent(shape, row) * caster.w;
        vec2 at =
            vec2(dot(from, right) / radius, (dot(from, up) - extent.x) / (extent.y - extent.x));
        if (abs(at.x) >= 1.0 || abs(at.y - 0.5) >= 0.5 || along < -0.5 * radius)
            continue;
        vec3 coordinate = vec3(0.5 * float(side & 1) + 0.25 + (side < 2 ? 0.25 : -0.25) * at.x,
                               trn_frame_v(nearest_row, at.y), trn_shapes_of_kinds[shape].layer);
        float mip = log2(square.z * frame_texels / (2.0 * radius)) - 0.7;
        /* A bush is a texel or two wide, which would blur its shadow away. */
        float hidden =
            min(textureLod(trn_impostor_colors, coordinate, mip).a * (1.0 + 1.2 * low), 1.0) *
            clamp(5.0 - 5.0 * away / TRN_SHADOW_LENGTH, 0.0, 1.0);
        bool leafy =
            trn_shapes_of_kinds[shape].translucency > 0.0 && (at.y > 0.3 || abs(at.x) > 0.1);
        seen.r *= 1.0 - hidden;
        fleck *= leafy ? 1.0 : 1.0 - hidden;
        seen.b = max(seen.b, hidden > 0.15 ? along / TRN_CROWN_DEPTH : 0.0);
    }
    seen.r = max(seen.r, fleck * (1.0 - 0.8 * treeless));
    /* Leaves scatter some of both on down, and an eye in a wood adapts to what there is: so under a
     * closed canopy, shade is the lighter the nearer its cascade is. */
    float near = 1.0 - 0.25 * log2(square.z / TRN_CROWN_TEXEL);
    float adapted = sqrt(max(near, 0.0)) * smoothstep(0.1, 0.6, 1.0 - seen.g);
    seen.rg = mix(mix(vec2(0.11, 0.78), vec2(0.18, 0.97), adapted), vec2(1.0), seen.rg);
    seen.g *= 1.0 - 0.3 * covered;
    /* In the open, a bush or a rock would look pasted on without this. A wood is dark enough. */
    seen.rg *= 1.0 - vec2(0.8, 0.55) * (beside * treeless);
    imageStore(target, ivec3(tile.xy + ivec2(gl_GlobalInvocationID.xy), square.w), vec4(seen, 1.0));
}
