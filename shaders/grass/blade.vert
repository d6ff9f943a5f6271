/* Builds a blade from its vertex index: a strip of pairs along a cubic Bezier, and a tip. With
 * TRN_STRAIGHT it is one triangle. */
#include "common/output.glsl"
#include "common/surface.glsl"
#include "grass/blade.glsl"
#include "grass/layout.h"
#include "hooks/blade.glsl"

#define TRN_VARYING out
#include "grass/varyings.glsl"

layout(location = 0) in uvec4 trn_place_bits;
layout(location = 1) in uvec4 trn_pose_bits;
layout(location = 2) in uvec4 trn_coat_bits;
#if TRN_WRITES_MOTION
layout(location = 3) in uvec2 trn_pose_before_bits;
#endif

invariant gl_Position;

#ifndef TRN_STRAIGHT
/* How far along the blade this vertex is. As the blade morphs, every second pair slides onto the
 * one below it. Pairs crowd toward the tip, where it curves, and more so under a head. */
mediump float find_along(trn_blade blade)
{
    mediump vec2 rows =
        vec2(gl_VertexID >> 1, gl_VertexID >> 2) * vec2(trn_strip_step, trn_strip_next_step);
    mediump float rest = max(1.0 - mix(rows.x, rows.y, blade.morph), 0.0);
    mediump float headed = clamp(blade.head_size - 1.0, 0.0, 1.0);
    return 1.0 - rest * mix(0.55 + 0.45 * rest, 0.1 + 0.9 * rest * rest, headed);
}
#endif

/* From the root. */
mediump vec3 find_offset(trn_blade blade, mediump float t, mediump float across)
{
    mediump vec3 sideways = vec3(blade.side.x, 0.0, blade.side.y) * across;
#ifdef TRN_STRAIGHT
    return t > 0.0 ? blade.chord : sideways;
#else
    mediump float head = trn_blade_head(blade, t) * blade.head_size * min(25.0 * (1.0 - t), 1.0);
    return blade.chord * t + trn_blade_arch(blade) * (3.0 * t * (1.0 - t) * (1.0 + 0.5 * t)) +
           sideways * max(1.0 - t * t * t, head);
#endif
}

void main()
{
    trn_blade blade =
        trn_unpack_blade(trn_packed_blade(trn_place_bits, trn_pose_bits, trn_coat_bits));
#ifdef TRN_STRAIGHT
    mediump float along = float(gl_VertexID >> 1), straight = 1.0;
    mediump vec4 blade_haze = trn_haze(blade.root);
#else
    mediump float along = find_along(blade), straight = trn_strip_straightens * blade.morph;
    mediump vec4 blade_haze =
        vec4(unpackHalf2x16(trn_pose_bits.z), unpackHalf2x16(trn_pose_bits.w));
#endif
    mediump float across = float(gl_VertexID & 1) * 2.0 - 1.0;
    vec3 point = blade.root + find_offset(blade, along, across);
    gl_Position = trn_camera_clip * vec4(point, 1.0);
#if TRN_WRITES_MOTION
    trn_blade before = trn_unpack_blade(
        trn_packed_blade(trn_place_bits, uvec4(trn_pose_before_bits, 0u, 0u), trn_coat_bits));
    shift = find_offset(before, along, across) - find_offset(blade, along, across);
#endif

    mediump vec3 to_eye = normalize(-blade.root);
    terrain_surface surface = trn_blade_surface(blade, point, to_eye, along, across, straight);
#if TRN_BLADES_PER_PIXEL
    position = point;
    albedo_and_along = vec4(surface.albedo, along);
    normal_and_roughness = vec4(surface.normal, surface.roughness);
    light = vec2(surface.sunlight, surface.occlusion);
    haze = blade_haze;
    biome = surface.biome;
#elif defined(TRN_STRAIGHT) && !TRN_HOOKED
    color = trn_unpack_color(along > 0.0 ? trn_pose_bits.w : trn_pose_bits.z);
#else
    terrain_hook_blade(surface, along);
    color = trn_encode(trn_shade(surface, point, to_eye, blade_haze), 0.0);
#endif
}
