/* Places one corner of one meshlet of one object, and moves it in the wind. With TRN_SOLID it is
 * wood or stone, with TRN_MODEL a game's own, and otherwise a leaf. */
#include "objects/geometry.glsl"
#include "objects/placed.glsl"
#include "objects/surface.glsl"

#define TRN_VARYING out
#include "objects/mesh_varyings.glsl"

layout(location = 0) in uint trn_instance; /* the object << 16 | the meshlet */

layout(binding = TRN_UNIT_OWN_1) uniform highp usampler2D trn_placed;

invariant gl_Position;

#ifdef TRN_MODEL
const bool is_model = true;
#else
const bool is_model = false;
#endif

mediump vec3 turned(mediump vec3 vector, mediump vec2 turn)
{
    return vec3(turn.x * vector.x - turn.y * vector.z, vector.y,
                turn.y * vector.x + turn.x * vector.z);
}

/* Like a sine, with a period of 1. */
mediump vec2 waves(vec2 turns)
{
    mediump vec2 slope = abs(fract(turns) * 2.0 - 1.0);
    return slope * slope * (6.0 - 4.0 * slope) - 1.0;
}

/* The trunk bends, boughs nod and leaves flutter. The first two depend only on where a point is, so
 * what is joined stays joined. */
mediump vec3 find_sway(trn_corner corner, mediump vec2 bend, mediump float stir, float phase,
                       float time)
{
    mediump vec3 at = corner.position;
    mediump float out_from_axis = min(length(at.xz), 0.3);
    mediump vec2 wave =
        waves(time * vec2(0.625, 2.125) + phase + dot(at, vec3(2.3, 1.7, 2.9)) * vec2(1.0, 9.0));
    mediump float nod =
        0.035 * out_from_axis * wave.x + 0.07 * corner.translucency * corner.from_anchor.x * wave.y;
    mediump vec2 across = bend * (at.y * at.y + out_from_axis * (0.7 + 0.5 * wave.x));
    return vec3(across.x, stir * nod, across.y);
}

void main()
{
    ivec2 texel = trn_placed_texel(int(trn_instance >> 16));
    uvec4 place = texelFetch(trn_placed, texel, 0);
    uvec4 pose = texelFetch(trn_placed, texel + ivec2(0, 2), 0);
    vec3 foot = uintBitsToFloat(place.xyz);
    vec2 height_and_reach = unpackHalf2x16(place.w), turn = unpackHalf2x16(pose.x);
    float height = height_and_reach.x, reach = height_and_reach.y;
    mediump vec2 slope = unpackHalf2x16(pose.z);
    mediump vec4 traits = unpackUnorm4x8(pose.w);

    trn_corner corner = trn_fetch_corner(int(trn_instance & 0xffffu), reach, is_model);
#ifndef TRN_MODEL
    /* A card or a twig that is very near would fill the picture with a few blurred texels, so it
     * draws back to its anchor. */
    vec3 anchor = foot / height + turned(corner.position - corner.from_anchor, turn);
    corner.position -= corner.from_anchor * trn_draw_eye.w *
                       clamp(1.7 - length(anchor) / (corner.size + 1e-3), 0.0, 1.0);
#endif
    vec3 offset = corner.position;
    offset.xz = mat2(turn.x, turn.y, -turn.y, turn.x) * offset.xz;
    mediump float up = clamp(offset.y, 0.0, 1.0);
    if (!is_model) /* roots, low boughs and rocks lie along the ground */
        offset.y += dot(slope, offset.xz) * (1.0 - up) * (1.0 - up);
    mediump vec3 sway =
        find_sway(corner, unpackHalf2x16(pose.y), traits.x, traits.y, trn_camera_time);
    offset = (offset + sway) * height;
    vec3 point = foot + offset;
    gl_Position = trn_camera_clip * vec4(point, 1.0);
    coordinate = corner.coordinate;
#ifdef TRN_MODEL
    dissolve = corner.dissolve;
#elif !defined(TRN_SOLID)
    coordinate.z += clamp(0.8 * reach - 0.05, TRN_SHADING == TRN_SHADING_FULL ? 0.3 : 0.05, 0.4);
#endif
#if TRN_WRITES_MOTION
    uvec2 before = texelFetch(trn_placed, texel + ivec2(0, 3), 0).xy;
    shift = (find_sway(corner, unpackHalf2x16(before.x), unpackUnorm4x8(before.y).x, traits.y,
                       trn_before_time) -
             sway) *
            height;
#endif

    uvec4 air = texelFetch(trn_placed, texel + ivec2(0, 1), 0);
    mediump vec4 own_haze = vec4(unpackHalf2x16(air.x), unpackHalf2x16(air.y));
    mediump vec4 ends = unpackUnorm4x8(air.z), tint = unpackUnorm4x8(air.w);
    mediump vec2 light = mix(ends.xy, ends.zw, up * up * (3.0 - 2.0 * up));
    mediump vec3 normal = turned(corner.normal, turn);
    /* Wood takes only the tint's brightness. */
    mediump vec3 color = corner.color * 2.0 * (corner.translucency > 0.0 ? tint.rgb : tint.ggg);

    /* From near by each point finds its own sun. Further off the object's serves, as for impostors.
     */
    float behind = dot(vec3(0.0, TRN_IMPOSTOR_PIVOT * height, 0.0) - offset, trn_light_sun);
    vec4 ray = vec4(trn_sun_ray(point, foot, slope, min(behind, traits.w * height)),
                    clamp(3.0 - 4.0 * reach, 0.0, 1.0));
#ifdef TRN_SOLID
    /* A trunk's own shadow crosses out the flecks of sun, so it takes those that fall beside it. */
    ray.xy += 0.8 * trn_impostor_right(trn_light_sun).xz;
#endif
#if TRN_PER_PIXEL && defined(TRN_SOLID)
    sun_ray = ray;
    open_sun = traits.z;
#else
    light.x = mix(light.x, traits.z * trn_sun_past_crowns(ray.xyz, 0.5 * trn_crown_radii.x), ray.w);
#endif
    /* An eye that comes close adapts to the dark inside a crown, and to the blue of shade. It also
     * sees the light that leaves pass on, from above and from the sun's side. */
    mediump float adapted = 1.0 - smoothstep(0.15, 0.8, reach);
    mediump float close = min(adapted, clamp(1.3 - 0.045 * length(point), 0.0, 1.0)) *
                          (1.0 - 0.9 * light.x * light.x);
    corner.open = mix(corner.open, 0.85, 0.55 * close);
    if (corner.translucency > 0.0) {
        normal.y = max(normal.y, 1.4 * close - 1.0) + 1e-3;
        mediump float averted = max(0.6 - dot(normal, trn_light_sun), 0.0);
        normal = normalize(normal + trn_light_sun * (0.6 * close * averted));
    }
    if (!is_model)
        color *= 1.0 + mix(vec3(0.3, 0.22, 0.0), vec3(0.45, 0.3, 0.0), sign(corner.translucency)) *
                           (adapted * (1.0 - light.x * light.x));

#if TRN_PER_PIXEL
    position = point;
    color_and_translucency = vec4(color, corner.translucency);
    normal_and_open = vec4(normal, corner.open);
    haze = own_haze;
    daylight = light;
    biome = int(air.w >> 24);
#else
    terrain_surface surface =
        trn_object_surface(point, color, normal, corner.open, corner.translucency, light, 0.6, 0);
    mediump vec3 to_eye = normalize(-point);
    added = own_haze.rgb;
    if (is_model && trn_light_snow > 0.0) { /* its texture must not colour the snow */
        terrain_surface snow = surface;
        snow.albedo = trn_snow_albedo * trn_snow_share(normal.y, light.y * corner.open, 0.6);
        surface.albedo -= snow.albedo;
        added += terrain_default_light(snow, to_eye) * own_haze.a;
    }
#if TRN_DAPPLED
    mediump float fine =
        ray.w * clamp(3.0 - 3.0 * distance(ray.xy, trn_lod_focus.xz) / (trn_crown_radii.x + 1e-3),
                      0.0, 1.0);
    terrain_surface in_sun = surface;
    in_sun.sunlight = fine * traits.z * trn_light_inside(corner.open, dot(normal, trn_light_sun)).x;
    in_sun.occlusion = 0.0;
    sunlit = terrain_default_light(in_sun, to_eye) * own_haze.a;
    dapple = vec3(16.0 * (trn_crown_origin + ray.xy * trn_crown_scale), ray.z);
    surface.sunlight *= 1.0 - fine;
#endif
    lit = terrain_default_light(surface, to_eye) * own_haze.a;
#endif
}
