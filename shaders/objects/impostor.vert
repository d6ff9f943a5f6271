/* One corner of a quad that faces the eye. An instance is a batch of them. */
#include "objects/placed.glsl"

#define TRN_VARYING out
#include "objects/impostor_varyings.glsl"

layout(location = 0) in uint trn_instance; /* counts from 0 */

layout(binding = TRN_UNIT_OWN_1) uniform highp usampler2D trn_placed;

invariant gl_Position;

void main()
{
    int index =
        trn_draw_first_impostor + int(trn_instance) * TRN_IMPOSTOR_BATCH + (gl_VertexID >> 2);
    ivec2 texel = trn_placed_texel(index);
    uvec4 place = texelFetch(trn_placed, texel, 0);
    uvec4 pose = texelFetch(trn_placed, texel + ivec2(0, 2), 0);
    mediump float up = float(pose.w >> (16 + 4 * (gl_VertexID & 2)) & 0xffu) / TRN_CLIP_WHOLE;
    vec2 corner = vec2((gl_VertexID + 1) & 2, 2.0 * up) - 1.0;

    mediump vec4 looks = unpackUnorm4x8(pose.z);
    corner.x *= 2.0 * mix(looks.x, looks.y, up);

    vec3 middle = uintBitsToFloat(place.xyz), facing = trn_impostor_facing(trn_draw_eye, middle);
    vec3 right = trn_impostor_right(facing);
    vec2 lean_and_mip = unpackHalf2x16(pose.y);
    vec2 extent = unpackHalf2x16(place.w);
    vec2 offset = corner * extent + vec2(lean_and_mip.x * up, 0.0);
    vec3 point = middle + right * offset.x + cross(facing, right) * offset.y;
    gl_Position = trn_camera_clip * vec4(point, 1.0);
    /* A rock is much wider from one side than from the next. Wiped upward, it would have a brim,
     * so it is wiped sideways, and over a smaller angle. */
    mediump float wipe = looks.w == 0.0 && extent.x > 0.5 * extent.y ? 0.2 * corner.x : corner.y;
    quad = vec4(corner.x, up, unpackHalf2x16(pose.x) + vec2(0.3 * wipe, 0.2 * corner.x));
    /* Coarse mip levels spread thin tops and trunks out, so those are cut at less. */
    mediump float mip = lean_and_mip.y;
    layer_mip_cut_calm =
        vec4(float(pose.z >> 16 & 0xffu), mip, max(0.46 - 0.04 * mip, 0.3), min(0.16 * mip, 0.7));

    uvec4 air = texelFetch(trn_placed, texel + ivec2(0, 1), 0);
    mediump vec4 ends = unpackUnorm4x8(air.z);
    mediump vec2 light = mix(ends.xy, ends.zw, mix(up, 0.8, facing.y * facing.y));
    mediump vec4 own_haze = vec4(unpackHalf2x16(air.x), unpackHalf2x16(air.y));
#if TRN_PER_PIXEL
    position = point;
    daylight = light;
    tint_and_translucency = vec4(2.0 * unpackUnorm4x8(air.w).rgb, looks.w);
    haze = own_haze;
    level = vec2(-right.z, right.x);
    biome = int(air.w >> 24);
#else
    uvec4 probes = texelFetch(trn_placed, texel + ivec2(0, 3), 0);
    mediump vec2 shared_word = unpackHalf2x16(probes.y);
    mediump vec3 sky = vec3(unpackHalf2x16(probes.x), shared_word.x) * light.y;
    mediump vec3 sun = vec3(shared_word.y, unpackHalf2x16(probes.z)) * light.x;

    /* Without the sun a crown would be a flat cut-out. So there most of the sky's light is passed
     * as if it came from the sun's side, and more of it to the top, with much the same sum. */
    mediump float sunless = 1.0 - min(sun.g / (sky.g + 1e-4), 1.0);
    sky *= 1.0 + sunless * (1.2 * up - 0.65);
    mediump float given = clamp(0.6 + 0.4 * dot(facing, trn_light_sun), 0.3, 0.85);
    sky_light = vec4(sky * (1.0 - given * sunless), own_haze.r);
    sun_light = vec4(sun + sky * vec3(2.3, 1.45, 1.7) * sunless, own_haze.g);
    sun_and_wrap = vec4(dot(trn_light_sun, right), dot(trn_light_sun.xz, vec2(-right.z, right.x)),
                        unpackHalf2x16(probes.w).x, own_haze.b);
#endif
#if TRN_WRITES_MOTION
    shift = right * (unpackHalf2x16(pose.w).x * up);
#endif
}
