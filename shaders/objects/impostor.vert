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
    uvec4 pose = texelFetch(trn_placed, texel + ivec2(2, 0), 0);
    vec2 corner = vec2((gl_VertexID + 1) & 2, gl_VertexID & 2) - 1.0;
    mediump float up = 0.5 + 0.5 * corner.y;

    vec3 middle = uintBitsToFloat(place.xyz), facing = trn_impostor_facing(trn_draw_eye, middle);
    vec3 right = trn_impostor_right(facing);
    vec2 lean_and_mip = unpackHalf2x16(pose.y);
    vec2 offset = corner * unpackHalf2x16(place.w) + vec2(lean_and_mip.x * up, 0.0);
    vec3 point = middle + right * offset.x + cross(facing, right) * offset.y;
    gl_Position = trn_camera_clip * vec4(point, 1.0);

    uvec4 air = texelFetch(trn_placed, texel + ivec2(1, 0), 0);
    mediump vec4 ends = unpackUnorm4x8(air.z);
    quad = vec4(corner.x, up, unpackHalf2x16(pose.x) + vec2(0.3, 0.2) * corner.yx);
    daylight = mix(ends.xy, ends.zw, mix(up, 0.8, facing.y * facing.y));
    tint_and_translucency = vec4(2.0 * unpackUnorm4x8(air.w).rgb, uintBitsToFloat(pose.w));
    haze = vec4(unpackHalf2x16(air.x), unpackHalf2x16(air.y));
    to_eye_and_layer = vec4(normalize(-middle), float(pose.z));
    /* Coarse mip levels spread thin tops and trunks out, so those are cut at less. */
    level_mip_and_cut =
        vec4(-right.z, right.x, lean_and_mip.y, max(0.46 - 0.04 * lean_and_mip.y, 0.3));
#if TRN_HOOKED || TRN_PASS == TRN_PASS_GBUFFER
    position = point;
    biome = int(air.w >> 24);
#endif
#if TRN_WRITES_MOTION
    shift = uintBitsToFloat(texelFetch(trn_placed, texel + ivec2(3, 0), 0).xyz) * up;
#endif
}
