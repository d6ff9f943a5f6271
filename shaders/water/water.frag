/* Sea, lakes and rivers. Water is blended over its bed, which is the ground as that was drawn.
 *
 * The shore is where the water's own opacity reaches 0, not where the depth test happens to turn,
 * so it holds still however coarse depth is far away. */
#include "water/facet.glsl"
#include "water/mirror.glsl"

#define TRN_VARYING in
#include "water/varyings.glsl"

layout(binding = TRN_UNIT_RIPPLES) uniform mediump sampler2D ripple_texture;
layout(location = 0) out mediump vec4 fragment;

/* Seconds for which ripples are carried along. Longer, and a current's shear would smear them. */
#define CARRY_TIME 2.0

/* At a slant the usual mip level would blur all waves away. The shortest is 7 texels long, so a
 * finer level does not sparkle. */
#define SWELL_BIAS -1.5

mediump vec4 swell_at(vec2 place)
{
    const vec2 tiles = vec2(3.0, 1.0); /* in a period of time */
    return texture(ripple_texture,
                   place / TRN_SWELL_SCALE + tiles * (trn_camera_time / TRN_TIME_PERIOD),
                   SWELL_BIAS);
}

/* Two copies drift with the current, and each fades out before it jumps back (Vlachos, 2010).
 * The beat lags from place to place, so that the water does not pulse as one. */
mediump vec4 ripples_at(vec2 place)
{
    mediump float beat = fract(trn_camera_time / CARRY_TIME + dot(place, vec2(0.125, 0.09375)));
    mediump vec2 phases = fract(beat + vec2(0.0, 0.5)) - 0.5;
    mediump vec2 travel = drift_and_shallows.xy * (CARRY_TIME / TRN_RIPPLE_SIZE);
    return mix(texture(ripple_texture, place - travel * phases.x),
               texture(ripple_texture, place + (0.4 - travel * phases.y)), 2.0 * abs(phases.x));
}

mediump float foam_of(mediump float pattern, mediump float froth)
{
    return clamp(min(2.6 * (pattern + froth) - 2.25, 1.6 * froth), 0.0, 0.9);
}

/* `ragged`, around 1, moves the shore in and out. */
mediump float coverage(mediump float ragged)
{
#ifdef TRN_RIBBON
    return clamp(cover.y - 0.5 - abs(cover.x), 0.0, 1.0) * cover.z;
#else
    return 20.0 * clamp(drift_and_shallows.z * ragged, 0.0, 0.05);
#endif
}

#if TRN_BAKED_WATER
void main()
{
    mediump vec4 swell = swell_at(ripple_place), ripples = ripples_at(ripple_place);
    mediump float lean = 1.6 * (ripples.x + swell.y) - 1.6;
    /* Shallows lie under a bank, which the far side mirrors. */
    mediump float side =
        clamp(0.4 + 1.8 * lean + max(0.7 - 1.4 * drift_and_shallows.z, 0.0), 0.0, 1.0);
    fragment = mix(near_side, far_side, side);
    fragment.rgb = mix(fragment.rgb, land_side.rgb,
                       clamp(0.5 + land_side.w + 3.6 * lean, 0.0, 0.8 + 0.2 * side));
    fragment = mix(fragment, vec4(foam_color, 1.0), foam_of(ripples.b, drift_and_shallows.w));
    /* MSAA extrapolates varyings beyond their range. */
    fragment =
        vec4(max(fragment.rgb, 0.0), clamp(fragment.a, 0.0, 1.0) * coverage(1.25 - 0.55 * side));
}
#else
/* The slope of the ring that a drop has left in each cell of a grid. */
mediump vec2 rain_rings(vec2 place)
{
    const float cells = 16.0;
    mediump vec3 random =
        texelFetch(trn_noise_texture, ivec2(floor(place * cells)) * 47 & 255, 0).bab;
    random = fract(random * vec3(61.0, 53.0, 97.0));
    mediump vec2 offset = fract(place * cells) - 0.35 - 0.3 * random.xy;
    mediump float age = fract(fract(1.5 * trn_camera_time) + random.z), away = length(offset);
    mediump float front = clamp(16.0 * away - 4.6 * age, -1.0, 1.0);
    return offset / (away + 0.01) * (front * (1.0 - front * front) * (1.0 - age));
}

/* One flat layer stands for them: ripples hide the rest. */
mediump vec3 with_clouds(mediump vec3 sky, mediump vec3 mirrored)
{
    float away = (trn_light_cloud_rise + 200.0 - position.y) / (mirrored.y + 0.02);
    mediump float above =
        trn_cloud_noise(trn_cloud_coordinate(position.xz + mirrored.xz * away), 0.0) -
        trn_light_cloud_threshold;
    mediump float thick = clamp(7.0 * above + 0.15, 0.0, min(5.0 * mirrored.y, 0.8));
    return mix(sky, trn_water_cloud_shade + trn_water_cloud_lit * max(0.7 - 2.5 * above, 0.2),
               thick);
}

mediump vec3 with_hills(mediump vec3 sky, mediump vec3 mirrored, mediump float level_sine,
                        mediump float roughness)
{
    /* A facet that sends the ray higher sees what nearer water would. */
    mediump float row = foam_and_row.w - clamp(0.3 * (mirrored.y - level_sine), -0.04, 0.04);
    mediump vec4 hills = trn_fetch_hills(mirrored.xz, row);
    mediump float hidden = clamp(0.5 + (hills.a - mirrored.y) / (0.014 + roughness), 0.0, 1.0);
    /* A current always has some ripples that catch the sky. Without them it would pass for a road.
     */
    hidden *= 1.0 - clamp(2.5 * drift_and_shallows.w, 0.0, 0.35);
    return mix(sky, hills.rgb, hidden * trn_water_mirror_share);
}

void main()
{
    vec2 place = (position.xz + trn_camera_anchor.xz) / TRN_RIPPLE_SIZE;
    mediump vec4 swell = swell_at(place), ripples = ripples_at(place);
    mediump vec2 slope = (ripples.xy - 0.5) * waves.x + (swell.xy - 0.5) * waves.y;
    if (TRN_SHADING == TRN_SHADING_FULL)
        slope += (swell_at(place.yx * -0.25).yx - 0.5) * (0.5 * waves.y);
#ifndef TRN_RIBBON
    if (trn_light_rain > 0.0)
        slope += rain_rings(place) * (trn_light_rain * max(0.7 - 0.03 * length(position), 0.0));
#endif

    /* Foam gathers on rapids, and where waves run up the shore. */
    mediump float depth = drift_and_shallows.z;
    mediump float shore = clamp(1.3 - 4.0 * depth - 0.8 * swell.x, 0.0, 1.0);
    mediump float foam = foam_of(ripples.b, drift_and_shallows.w + shore * waves.w);

    mediump vec3 ray = trn_water_ray(position);
    mediump vec4 light,
        within = vec4(body.rgb * (1.0 + 2.0 * dot(slope, trn_light_sun.xz)), body.a);
#ifndef TRN_RIBBON
    /* Ripples gather sunlight on the bed. */
    within = mix(within, vec4(foam_and_row.rgb * vec3(0.9, 0.85, 0.55), 1.0),
                 ripples.a * (1.0 - body.a) * min(0.4 * depth, 0.07) * waves.z);
#endif
    if (trn_water_submerged != 0) {
        light = trn_underside(ray, slope);
    } else {
        mediump float roughness = max(waves.y, 0.0); /* MSAA extrapolates varyings */
        mediump vec4 bounce = trn_bounce(ray, slope, roughness);
        mediump vec3 reflection =
            with_clouds(trn_mirrored_sky(bounce.xyz, roughness, waves.z), bounce.xyz);
        if (trn_water_mirror_share > 0.0)
            reflection = with_hills(reflection, bounce.xyz, -ray.y, roughness);
        light = trn_over_bed(within, reflection, bounce.w);
    }
    fragment = trn_finish(mix(light, vec4(foam_and_row.rgb, 1.0), foam), position, haze);
    fragment.a *= coverage(1.0);
}
#endif
