/* How much of the sun and of the sky a place sees. */
#include "common/air.glsl"

/* The root of the sine of the horizon toward the sun (r), and the open share of the sky (g). Then
 * the height at which the shadow ends, in whole metres: its low byte (b) and the next (a). */
layout(binding = TRN_UNIT_SHADOWS) uniform mediump sampler2DArray trn_shadow_map;

#include "common/crowns.glsl"

mediump float trn_cascade_share(int index, vec2 position)
{
    float away = length(position - trn_lod_focus.xz) + 1.0;
    return clamp(4.0 - 4.0 * away / (trn_shadow_radii[index] + 1e-6), 0.0, 1.0);
}

vec3 trn_cascade_coordinate(int index, vec2 position)
{
    return vec3(trn_shadow_origins[index] + position * trn_shadow_scales[index], index);
}

/* For the ground at `position`: the share of the sun that passes the hills, and of the sky. */
mediump vec2 trn_past_hills(vec2 position)
{
    mediump vec2 seen = vec2(0.0, 1.0);
    for (int index = 1; TRN_SHADOWS != 0 && index >= 0; index--)
        seen =
            mix(seen, textureLod(trn_shadow_map, trn_cascade_coordinate(index, position), 0.0).rg,
                trn_cascade_share(index, position));
    return vec2(trn_past_horizon(trn_light_sun.y - seen.x * seen.x), seen.y);
}

/* Metres from the top of the hills' shadow up to `position`, or from the ground where that is lit.
 * Sixteen bits of height repeat, so it is right from 8 km below to 56 km above. */
float trn_above_shadow(int index, vec3 position)
{
    vec3 coordinate = trn_cascade_coordinate(index, position.xz);
    vec4 low = round(255.0 * textureGather(trn_shadow_map, coordinate, 2));
    vec4 high = round(255.0 * textureGather(trn_shadow_map, coordinate, 3));
    vec4 gaps = mod(trn_camera_offset.y + position.y + 8192.0 - low - 256.0 * high, 65536.0);

    /* The gather rounds to 1/256 of a texel before it chooses its four. */
    vec2 share =
        fract(coordinate.xy * vec2(textureSize(trn_shadow_map, 0).xy) + (1.0 / 512.0 - 0.5));
    vec2 rows = mix(gaps.wx, gaps.zy, share.x);
    return mix(rows.x, rows.y, share.y) - 8192.0;
}

/* For a place on the ground. x: the sun, past hills and clouds; y: the sky. */
mediump vec2 trn_open_daylight(vec3 position)
{
    return trn_past_hills(position.xz) * vec2(trn_cloud_light(position), 1.0);
}

/* And past trees and rocks. */
mediump vec2 trn_daylight(vec3 position)
{
    return trn_open_daylight(position) * trn_crown_light(position);
}

/* trn_open_daylight at any height, for four more fetches. `clearance` is about how far the place is
 * above the ground, or above the hills' shadow. */
mediump vec2 trn_daylight_above(vec3 position, out float clearance)
{
    mediump vec2 seen = trn_past_hills(position.xz);
    clearance = 0.0;
    if (TRN_SHADOWS != 0 && trn_cascade_share(1, position.xz) > 0.0) {
        /* The map's land is smoother than the real one, by up to a part of a texel. */
        mediump float fine = trn_cascade_share(0, position.xz);
        float texel = 1.0 / (float(textureSize(trn_shadow_map, 0).x) *
                             mix(trn_shadow_scales[1], trn_shadow_scales[0], fine));
        float gap = mix(trn_above_shadow(1, position), trn_above_shadow(0, position), fine);
        clearance = max(gap - 0.2 * texel, 0.0);
        seen.x =
            mix(seen.x, trn_past_horizon(trn_light_sun.y), trn_ease(clearance / (0.6 * texel)));
        seen.y = mix(seen.y, 1.0, trn_ease(clearance / (16.0 * texel)));
    }
    return seen * vec2(trn_cloud_light(position), 1.0);
}

mediump vec2 trn_daylight_above(vec3 position)
{
    float clearance;
    return trn_daylight_above(position, clearance);
}

/* trn_daylight at any height. A place has the shade of the ground that it would itself shade,
 * unless what casts that shade stands between the two. */
mediump vec2 trn_daylight_anywhere(vec3 position)
{
    const float highest_crown = 30.0;
    float clearance;
    mediump vec2 seen = trn_daylight_above(position, clearance);
    float along = min(clearance / max(trn_light_sun.y, 0.1), 2.0 * TRN_CROWN_DEPTH);
    mediump vec3 crowns = trn_fetch_crowns(position.xz - trn_light_sun.xz * along, 0.0);
    return seen *
           mix(crowns.rg, vec2(1.0),
               clamp(vec2((along - crowns.b * TRN_CROWN_DEPTH) / 3.0, clearance / highest_crown),
                     0.0, 1.0));
}
