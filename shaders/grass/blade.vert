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

/* A vertex of the outline, before the wind poses it. */
struct trn_outline {
    mediump float along; /* 0 to 1, for its colour */
    mediump float spine; /* 0 to 1, on the curve */
    mediump float width; /* to the side, in the blade's half widths */
    mediump float rise;  /* up the screen, in the same unit: for a bloom, which faces the viewer */
};

#ifdef TRN_STRAIGHT
/* Of a far flower only the bloom is left, as a triangle of the same area that points down. */
trn_outline find_outline(trn_blade blade)
{
    mediump float tip = float(gl_VertexID >> 1), head_size = blade.bend;
    if (trn_is_bloom(head_size))
        return trn_outline(1.0, 1.0, head_size * (1.0 - tip), head_size * (0.7 - 1.7 * tip));
    return trn_outline(tip, tip, 1.0 - tip, 0.0);
}
#else
/* The first third of the strip is the stem, and the rest goes round a circle. The stem withers
 * before the flower becomes one triangle. */
trn_outline outline_flower(trn_blade blade, mediump vec2 rows)
{
    mediump float withered = trn_strip_straightens * blade.morph;
    mediump float row = mix(rows.x, rows.y, blade.morph - withered);
    mediump float spine = min(3.5 * row, 1.0), rise = clamp(3.0 * row - 2.002, -1.0, 1.0);
    mediump float bloom = blade.head_size * sqrt(1.0 - rise * rise);
    return trn_outline(0.8 * spine + min(1.0 + rise, 0.2), spine,
                       max(bloom, min(1.0 - withered, 1.0 - rise)), blade.head_size * rise * spine);
}

/* As the blade morphs, every second pair of vertices slides onto the one below it. Pairs crowd
 * toward the tip, where it curves, and more so under an ear. */
trn_outline find_outline(trn_blade blade)
{
    mediump vec2 rows =
        vec2(gl_VertexID >> 1, gl_VertexID >> 2) * vec2(trn_strip_step, trn_strip_next_step);
    if (trn_is_bloom(blade.head_size))
        return outline_flower(blade, rows);
    mediump float rest = max(1.0 - mix(rows.x, rows.y, blade.morph), 0.0);
    mediump float eared = clamp(blade.head_size - 1.0, 0.0, 1.0);
    mediump float t = 1.0 - rest * mix(0.55 + 0.45 * rest, 0.1 + 0.9 * rest * rest, eared);
    mediump float ear = trn_blade_head(blade, t) * blade.head_size * min(25.0 * (1.0 - t), 1.0);
    return trn_outline(t, t, max(1.0 - t * t * t, ear), 0.0);
}
#endif

/* From the root to a place on the spine. */
mediump vec3 follow_spine(trn_blade blade, mediump float t)
{
#ifdef TRN_STRAIGHT
    return blade.chord * t;
#else
    return blade.chord * t + trn_blade_arch(blade) * (3.0 * t * (1.0 - t) * (1.0 + 0.5 * t));
#endif
}

void main()
{
    trn_blade blade =
        trn_unpack_blade(trn_packed_blade(trn_place_bits, trn_pose_bits, trn_coat_bits));
#ifdef TRN_STRAIGHT
    mediump float straight = 1.0;
    mediump vec4 blade_haze = trn_haze(blade.root);
#else
    mediump float straight = trn_strip_straightens * blade.morph;
    mediump vec4 blade_haze =
        vec4(unpackHalf2x16(trn_pose_bits.z), unpackHalf2x16(trn_pose_bits.w));
#endif
    trn_outline outline = find_outline(blade);
    mediump float along = outline.along, across = float(gl_VertexID & 1) * 2.0 - 1.0;
    mediump vec3 side = vec3(blade.side.x, 0.0, blade.side.y);
    mediump vec3 offset = follow_spine(blade, outline.spine) + side * (across * outline.width);
    if (outline.rise != 0.0) {
        mediump vec3 to_viewer = normalize(trn_lod_viewer - blade.root);
        offset += cross(to_viewer, side) * outline.rise;
    }
    vec3 point = blade.root + offset;
    gl_Position = trn_camera_clip * vec4(point, 1.0);
#ifndef TRN_STRAIGHT
    on_bloom = trn_is_bloom(blade.head_size) && outline.spine == 1.0
                   ? vec2(across * outline.width, outline.rise) / blade.head_size
                   : vec2(0.0, -3.0);
#endif
#if TRN_WRITES_MOTION
    trn_blade before = trn_unpack_blade(
        trn_packed_blade(trn_place_bits, uvec4(trn_pose_before_bits, 0u, 0u), trn_coat_bits));
    shift = follow_spine(before, outline.spine) - follow_spine(blade, outline.spine);
#endif

    mediump vec3 to_eye = normalize(-blade.root);
    terrain_surface surface = trn_blade_surface(blade, point, to_eye, along, across, straight);
    trn_weather_blade(surface, blade, along);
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
