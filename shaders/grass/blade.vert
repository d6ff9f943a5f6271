/* Builds a blade from its vertex index: a strip of pairs along a cubic Bezier, and a tip. */
#include "common/output.glsl"
#include "field/ground.glsl"

#define TRN_VARYING out
#include "grass/shading.glsl"

/* trn_blade */
layout(location = 0) in highp vec3 root;
layout(location = 1) in mediump vec2 side;
layout(location = 2) in mediump vec4 chord_and_bend;
layout(location = 3) in mediump vec4 root_color;
layout(location = 4) in mediump vec4 tip_color;
layout(location = 5) in mediump vec4 head_color;
layout(location = 6) in mediump vec4 ground;
layout(location = 7) in mediump vec4 blade_haze;

layout(location = 0) uniform mediump vec2 segments; /* of this detail, and of the next */

/* How far along the blade this vertex is. As the blade morphs, every second pair slides onto the
 * one below it. Pairs crowd toward the tip, where it curves, and more so under a head. */
mediump float find_along(mediump float headed)
{
    mediump vec2 rows = vec2(gl_VertexID >> 1, gl_VertexID >> 2) / segments;
    mediump float rest = 1.0 - mix(rows.x, rows.y, root_color.w);
    return 1.0 - rest * mix(0.55 + 0.45 * rest, 0.1 + 0.9 * rest * rest, headed);
}

void main()
{
    mediump float head_size = head_color.w * 16.0;
    mediump float headed = clamp(head_size - 1.0, 0.0, 1.0);
    mediump float t = find_along(headed);

    /* The control points lie at a third and two thirds of the chord, lifted off it by `arch` and by
     * 1.5 x `arch`. */
    mediump vec3 chord = chord_and_bend.xyz;
    mediump float chord_length = length(chord) + 1e-4;
    mediump vec3 direction = chord / chord_length;
    mediump vec3 arch =
        (vec3(0.0, 1.0, 0.0) - direction * direction.y) * chord_length * chord_and_bend.w * 0.55;
    mediump vec3 spine = chord * t + arch * (3.0 * t * (1.0 - t) * (1.0 + 0.5 * t));
    mediump vec3 tangent = chord + arch * (3.0 - t * (3.0 + 4.5 * t));

    mediump float head = min(head_size, 1.0) * smoothstep(0.84, 0.92, t - 0.012 * head_size);
    mediump float taper = 1.0 - t * t * t;
    mediump float width = max(taper, head * head_size * min(25.0 * (1.0 - t), 1.0));
    mediump float across = float(gl_VertexID & 1) * 2.0 - 1.0;
    mediump vec3 sideways = vec3(side.x, 0.0, side.y);
    vec3 point = root + (spine + sideways * (across * width));
    gl_Position = trn_view.clip * vec4(point, 1.0);

    /* The normal turns across the width, so that a flat blade shades as round, and leans toward the
     * ground's, so that the field lights as one surface. */
    mediump float nearness = tip_color.w;
    mediump vec3 to_eye = normalize(-root);
    mediump vec3 edge = sideways / (abs(side.x) + abs(side.y) + 1e-4);
    mediump vec3 face = cross(edge, tangent / chord_length);
    face *= clamp(6.0 * dot(face, to_eye), -1.0, 1.0);
    mediump vec3 normal = trn_unpack_normal(ground.xy * 2.0 - 1.0) +
                          (face + edge * (0.6 * across * taper)) * (0.85 * nearness);

    /* One triangle spreads its tip's light evenly, where a curve keeps it near the tip. */
    mediump float straight = segments.x == 1.0 ? 1.0 : segments.y == 1.0 ? root_color.w : 0.0;
    mediump float lit = t * (1.0 - 0.13 * straight);
    mediump vec3 shade =
        mix(mix(root_color.rgb, tip_color.rgb, lit * lit * lit), head_color.rgb, head);
    mediump vec4 albedo = vec4(shade * shade, t);
    mediump float roughness = 1.0 - 0.58 * t * nearness;

    /* Little light reaches the roots. */
    mediump float code = ground.w * 255.0 + 0.5;
    mediump float biome_index = floor(code / 16.0);
    mediump vec2 open = vec2(ground.z, (code - 16.0 * biome_index - 0.5) / 15.0);
    mediump vec2 daylight = open * (1.0 - vec2(0.9, 0.78) * (nearness * (1.0 - lit * lit)));

#if TRN_BLADES_PER_PIXEL
    position = point;
    albedo_and_along = albedo;
    normal_and_roughness = vec4(normal, roughness);
    light = daylight;
    haze = blade_haze;
    biome = int(biome_index);
#else
    terrain_surface surface =
        trn_blade_surface(point, albedo, vec4(normal, roughness), daylight, int(biome_index));
    color = trn_encode(trn_shade(surface, to_eye, blade_haze), 0.0);
#endif
}
