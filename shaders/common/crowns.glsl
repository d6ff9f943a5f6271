/* The shade of trees and rocks, in three cascades that wrap around the focus. They lie on the
 * ground, so the ground and its grass read them where they stand. objects/crowns.comp fills them.
 * This is a part of daylight.glsl, which declares their texture.
 */
#include "common/frame.glsl"

#define TRN_CROWN_DEPTH 128.0

/* The share of the sun that arrives (r), and of the sky (g). b is how far toward the sun the
 * farthest thing in its way stands, in TRN_CROWN_DEPTH metres. `position` is x and z from the eye,
 * and the cascade is no finer than that at `least` metres from the focus. */
mediump vec3 trn_fetch_crowns(vec2 position, float least)
{
    const mediump vec3 open = vec3(1.0, 1.0, 0.0);
    float away = max(length(position - trn_lod_focus.xz), least);
    if (TRN_SHADOWS != TRN_SHADOWS_OF_CROWNS || away >= trn_crown_radii.z)
        return open;
    bvec2 within = lessThan(vec2(away), trn_crown_radii.xy);
    vec3 cascade = within.x   ? vec3(16.0, TRN_FIRST_CROWN_LAYER, trn_crown_radii.x)
                   : within.y ? vec3(4.0, TRN_FIRST_CROWN_LAYER + 1, trn_crown_radii.y)
                              : vec3(1.0, TRN_FIRST_CROWN_LAYER + 2, trn_crown_radii.z);
    vec2 at = (trn_crown_origin + position * trn_crown_scale) * cascade.x;
    mediump vec3 own = textureLod(trn_shadow_map, vec3(at, cascade.y), 0.0).rgb;
    mediump vec3 next = textureLod(trn_shadow_map, vec3(0.25 * at, cascade.y + 1.0), 0.0).rgb;
    return mix(within.y ? next : open, own, min(3.0 - 3.0 * away / cascade.z, 1.0));
}

/* For a point on the ground. x: the sun; y: the sky. */
mediump vec2 trn_crown_light(vec3 position)
{
    return trn_fetch_crowns(position.xz, 0.0).rg;
}
