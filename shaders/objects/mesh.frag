#include "common/passes.glsl"
#include "objects/placed.glsl"
#include "objects/surface.glsl"

#define TRN_VARYING in
#include "objects/mesh_varyings.glsl"

layout(binding = TRN_UNIT_OWN_2) uniform mediump sampler2DArray trn_paints;

#if TRN_PER_PIXEL && defined(TRN_SOLID)
/* Tilts a normal by the relief in the texture's alpha, with no tangents: Mikkelsen, "Bump Mapping
 * Unparametrized Surfaces on the GPU" (2010). */
mediump vec3 roughen(mediump vec3 normal, mediump float relief)
{
    vec3 step_x = dFdx(position), step_y = dFdy(position);
    vec2 uv_x = dFdx(coordinate.xy), uv_y = dFdy(coordinate.xy);
    vec2 rise = vec2(texture(trn_paints, coordinate + vec3(uv_x, 0.0)).a,
                     texture(trn_paints, coordinate + vec3(uv_y, 0.0)).a) -
                relief;
    vec3 across_y = cross(step_y, normal), across_x = cross(normal, step_x);
    float area = dot(step_x, across_y);
    float tile_size = sqrt(abs(area) / (abs(uv_x.x * uv_y.y - uv_x.y * uv_y.x) + 1e-12));
    vec3 tilt = (rise.x * across_y + rise.y * across_x) * (0.022 * tile_size * sign(area));
    return normalize(normal * (abs(area) + 1e-12) - tilt);
}
#endif

void main()
{
#if TRN_WRITES_MOTION
    trn_surface_shift = shift;
#endif
#if defined(TRN_SOLID) || defined(TRN_MODEL)
    mediump vec4 paint = texture(trn_paints, coordinate);
#else
    mediump vec4 paint = texture(trn_paints, coordinate, TRN_BIAS_PER_LAYER * fract(coordinate.z));
#endif
#if TRN_PER_PIXEL
    mediump vec3 normal = normalize(normal_and_open.xyz);
    mediump vec2 light = daylight;
    mediump float grain = 0.6;
#ifdef TRN_SOLID
    if (TRN_SHADING == TRN_SHADING_FULL)
        normal = roughen(normal, paint.a);
    light.x = mix(light.x, open_sun * trn_sun_past_crowns(sun_ray.xyz, 0.0), sun_ray.w);
    grain = paint.a;
#endif
    trn_write_surface(trn_object_surface(position, paint.rgb * color_and_translucency.rgb, normal,
                                         normal_and_open.w, color_and_translucency.a, light, grain,
                                         biome),
                      position, normalize(-position), haze);
#elif TRN_PASS == TRN_PASS_FORWARD
    mediump vec3 light = lit;
#if TRN_DAPPLED
    light +=
        sunlit *
        trn_sun_past(textureLod(trn_shadow_map, vec3(dapple.xy, TRN_FIRST_CROWN_LAYER), 0.0).rgb,
                     dapple.z);
#endif
    trn_fragment = vec4(trn_encode(paint.rgb * light + added, 0.0), 1.0);
#endif

#ifndef TRN_SOLID
    mediump float edge = trn_cut_edge(paint.a, TRN_LEAF_CUT,
                                      TRN_SHADING == TRN_SHADING_BAKED ? 0.3 : fwidth(paint.a));
#ifdef TRN_MODEL
    /* Jimenez's interleaved gradient noise. */
    mediump float noise =
        fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
    edge = noise >= dissolve.x && noise <= dissolve.y ? edge : 0.0;
#endif
    if (edge < trn_draw_least_edge)
        discard;
#if TRN_PASS == TRN_PASS_FORWARD
    trn_fragment.a = max(edge, trn_draw_least_alpha);
#endif
#endif
}
