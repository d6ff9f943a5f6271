/* Lights a baked frame as the mesh would be lit. */
#include "common/passes.glsl"
#include "objects/layout.h"
#include "objects/surface.glsl"

#define TRN_VARYING in
#include "objects/impostor_varyings.glsl"

/* The root of the albedo times the coverage, and the coverage. At half the size, the normal and how
 * open to the sky it is. */
layout(binding = TRN_UNIT_OWN_2) uniform mediump sampler2DArray trn_impostor_colors;
layout(binding = TRN_UNIT_OWN_3) uniform mediump sampler2DArray trn_impostor_shapes;

void main()
{
#if TRN_WRITES_MOTION
    trn_surface_shift = shift;
#endif
    mediump vec2 frame = floor(quad.zw);
    mediump float mirror = fract(0.25 * frame.x) < 0.4 ? 1.0 : -1.0;
    mediump vec3 coordinate =
        vec3(fract(0.5 * frame.x) + 0.25 + 0.25 * mirror * quad.x,
             mix(trn_row_start(frame.y), trn_row_start(frame.y + 1.0), quad.y), to_eye_and_layer.w);
    mediump vec4 color = textureLod(trn_impostor_colors, coordinate, level_mip_and_cut.z);
    mediump float edge = trn_cut_edge(color.a, level_mip_and_cut.w, 0.4);
    if (edge < trn_draw_least_edge)
        discard;

#if TRN_PASS != TRN_PASS_DEPTH
#if !TRN_HOOKED && TRN_PASS == TRN_PASS_FORWARD
    const vec3 position = vec3(0.0);
    const int biome = 0;
#endif
    mediump vec4 shape = textureLod(trn_impostor_shapes, coordinate, level_mip_and_cut.z - 1.0);
    mediump vec3 normal = shape.xyz - 0.5;
    normal.xz = level_mip_and_cut.xy * normal.z +
                vec2(level_mip_and_cut.y, -level_mip_and_cut.x) * (normal.x * mirror);
    mediump vec3 albedo = color.rgb / color.a;
    trn_write_surface(trn_object_surface(position, albedo * albedo * tint_and_translucency.rgb,
                                         normal * inversesqrt(dot(normal, normal) + 1e-3), shape.a,
                                         tint_and_translucency.a, daylight, 0.6, biome),
                      position, to_eye_and_layer.xyz, haze);
#endif
#if TRN_PASS == TRN_PASS_FORWARD
    trn_fragment.a = max(edge, trn_draw_least_alpha);
#endif
}
