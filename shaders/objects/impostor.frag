/* Lights a baked frame as the mesh would be lit. */
#include "common/passes.glsl"
#include "objects/placed.glsl"
#include "objects/surface.glsl"

#define TRN_VARYING in
#include "objects/impostor_varyings.glsl"

/* The root of the albedo times the coverage, and the coverage. At half the size, the normal and how
 * open to the sky it is. */
layout(binding = TRN_UNIT_OWN_2) uniform mediump sampler2DArray trn_impostor_colors;
layout(binding = TRN_UNIT_OWN_3) uniform mediump sampler2DArray trn_impostor_shapes;
layout(binding = TRN_UNIT_OWN_0) uniform mediump sampler2DArray trn_paints;

#if TRN_PER_PIXEL
void write(mediump vec3 albedo, mediump vec3 normal, mediump float open)
{
#if TRN_WRITES_MOTION
    trn_surface_shift = shift;
#endif
    normal.xz = level * normal.z + vec2(level.y, -level.x) * normal.x;
    trn_write_surface(trn_object_surface(position, albedo * tint_and_translucency.rgb, normal, open,
                                         tint_and_translucency.a, daylight, 0.6, biome),
                      position, normalize(-position), haze);
}
#elif TRN_PASS == TRN_PASS_FORWARD
void write(mediump vec3 albedo, mediump vec3 normal, mediump float open)
{
    mediump float facing = dot(normal, vec3(sun_and_wrap.x, trn_light_sun.y, sun_and_wrap.y));
    mediump vec2 light =
        trn_light_inside(open, facing) *
        vec2(max(mix(sun_and_wrap.z, 1.0, facing), 0.2 * sun_and_wrap.z), 1.0 + 0.75 * normal.y);
    TRN_SELDOM (trn_light_snow + trn_light_colorless > 0.0)
        albedo = mix(mix(albedo, albedo.ggg, trn_light_colorless), trn_snow_albedo,
                     trn_snow_share(normal.y, open, 0.6));
    mediump vec3 added = vec3(sky_light.a, sun_light.a, sun_and_wrap.a);
    trn_fragment.rgb =
        trn_encode(albedo * (sun_light.rgb * light.x + sky_light.rgb * light.y) + added, 0.0);
}
#endif

#if TRN_PASS != TRN_PASS_DEPTH
/* A far crown is lit more and more evenly, or it would be a bright speck over a black one. */
void shade(mediump vec4 color, mediump vec3 coordinate, mediump float mirror, mediump float light)
{
    mediump vec4 shape = textureLod(trn_impostor_shapes, coordinate, layer_mip_cut_calm.y - 1.0);
    mediump vec3 normal = (shape.xyz - 0.5) * vec3(mirror, 1.0, 1.0), root = color.rgb / color.a;
    normal.yz += 0.05 * layer_mip_cut_calm.y;
    write(root * root * light, normal * inversesqrt(dot(normal, normal) + 1e-3),
          mix(shape.a, 0.6, layer_mip_cut_calm.w));
}
#endif

void main()
{
    mediump vec2 frame = floor(quad.zw);
    mediump float mirror = fract(0.25 * frame.x) < 0.4 ? 1.0 : -1.0;
    mediump vec3 coordinate =
        vec3(fract(0.5 * frame.x) + 0.25 + 0.25 * mirror * clamp(quad.x, -1.0, 1.0),
             trn_frame_v(frame.y, quad.y), layer_mip_cut_calm.x);
    /* A magnified crown would be a blur. So it is broken into dabs smaller than its texels, each of
     * which is lighter or darker, and shows a point a little way off. Its trunk is spared. */
    mediump float light = 1.0;
    if (layer_mip_cut_calm.y < 0.0) {
        mediump vec3 dab = textureLod(trn_paints, vec3(quad.xy * trn_draw_dabs.xy, 0.0),
                                      layer_mip_cut_calm.y + trn_draw_dabs.z)
                               .rag -
                           vec3(0.5, 0.5, 0.33);
        dab *= clamp(min(-2.0 * layer_mip_cut_calm.y, 8.0 * quad.y + 8.0 * abs(quad.x) - 2.8), 0.0,
                     1.0);
        coordinate.xy += dab.xy * vec2(2.0, 1.0) * trn_draw_dabs.w;
        light += 1.5 * dab.z;
    }
    mediump vec4 color = textureLod(trn_impostor_colors, coordinate, layer_mip_cut_calm.y);
    mediump float coverage = color.a;
    /* A far trunk is a fraction of a pixel wide. Without more weight, its crown would hover. */
    if (TRN_SHADING == TRN_SHADING_FULL)
        coverage *=
            1.0 + clamp(layer_mip_cut_calm.y - 2.0, 0.0, 2.0) * clamp(4.5 - 7.0 * quad.y, 0.0, 1.5);
    mediump float edge = trn_cut_edge(coverage, layer_mip_cut_calm.z, 0.4);
    /* Half of all pixels go. As a branch, a warp that keeps none skips the lighting. */
    if (edge < trn_draw_least_edge) {
        discard;
    } else {
#if TRN_PASS != TRN_PASS_DEPTH
        shade(color, coordinate, mirror, light);
#endif
#if TRN_PASS == TRN_PASS_FORWARD
        trn_fragment.a = max(edge, trn_draw_least_alpha);
#endif
    }
}
