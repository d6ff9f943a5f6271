/* The sky once more, with the light of one body added. */
#include "common/output.glsl"
#include "sky/picture.glsl"

#define TRN_VARYING in
#include "sky/bodies.glsl"

layout(location = 0) out mediump vec4 fragment;

/* `on_disc` is within the unit circle. Dust scatters straight back, so the disc has no dark rim. */
mediump float moon_face(mediump vec2 on_disc)
{
    mediump float toward_us = sqrt(max(1.0 - dot(on_disc, on_disc), 0.0));
    mediump float lit = smoothstep(-0.1, 0.2,
                                   dot(vec2(on_disc.x, toward_us), trn_sky_moon_light) +
                                       0.2 * max(trn_sky_moon_light.y, 0.0));
    mediump float seas = textureLod(trn_noise_texture, 0.3 + 0.13 * on_disc, 0.0).g;
    return lit * (0.32 + 0.68 * smoothstep(0.35, 0.65, seas));
}

void main()
{
    mediump vec2 offset = offset_and_up.xy;
    mediump float away = length(offset), pixel = fwidth(offset.x) + 1e-3;
    mediump float fading = max(1.0 - away * away, 0.0);
    mediump float light = fading * fading;
    if (body == TRN_SUN)
        light = clamp((TRN_SUN_DISC - away) / pixel + 0.5, 0.0, 1.0) +
                light * 0.004 / (away * away + 0.01);
    if (body == TRN_MOON)
        light = clamp((TRN_MOON_DISC - away) / pixel + 0.5, 0.0, 1.0) *
                    moon_face(offset / TRN_MOON_DISC) +
                light * light * 0.03 * (1.0 + trn_sky_moon_light.y);

    vec2 place = clamp(trn_sky_place(clip_place.xy / clip_place.z), 0.0, 1.0);
    mediump vec4 sky = trn_magnified_sky(trn_sky_ray(place), trn_sky_coordinate(place));
    light *= sky.a * clamp(300.0 * offset_and_up.z, 0.0, 1.0);
    fragment = vec4(trn_encode(sky.rgb + color * light, trn_dither(gl_FragCoord.xy)), 1.0);
}
