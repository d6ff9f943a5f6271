/* How much of the sun and of the sky a place on the ground sees. */
#include "common/air.glsl"

/* The root of the sine of the horizon toward the sun (r), and the open share of the sky (g). */
layout(binding = TRN_UNIT_SHADOWS) uniform mediump sampler2DArray trn_shadow_map;

mediump vec2 trn_blend_cascade(mediump vec2 coarser, int index, vec2 position, float away)
{
    mediump float share = clamp(4.0 - 4.0 * away / (trn_shadow_radii[index] + 1e-6), 0.0, 1.0);
    vec3 coordinate = vec3(trn_shadow_origins[index] + position * trn_shadow_scales[index], index);
    return mix(coarser, textureLod(trn_shadow_map, coordinate, 0.0).rg, share);
}

/* x: the sun, past hills and clouds; y: the sky. */
mediump vec2 trn_daylight(vec3 position)
{
    mediump vec2 seen = vec2(0.0, 1.0);
    if (TRN_SHADOWS != 0) {
        float away = length(position.xz - trn_lod_focus.xz) + 1.0;
        seen =
            trn_blend_cascade(trn_blend_cascade(seen, 1, position.xz, away), 0, position.xz, away);
    }
    mediump float sun = smoothstep(-0.05, 0.02, trn_light_sun.y - seen.x * seen.x);
    return vec2(sun * trn_cloud_light(position), seen.y);
}
