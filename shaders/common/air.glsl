/* The sky's colour, and the haze and cloud shadows that go with it. */
#include "common/frame.glsl"

/* Without the sun's disc or clouds. Below the horizon it stays the horizon's. */
mediump vec3 trn_sky_color(mediump vec3 direction)
{
    mediump float low = 1.0 / (1.0 + 5.5 * max(direction.y, 0.0));
    low *= low * (2.0 - low);
    mediump float sunward = 0.5 + 0.5 * dot(direction, trn_light_sun);
    mediump float broad = sunward * sunward * sunward;
    mediump float halo = 0.009 / (1.008 - sunward);
    mediump float glow = broad * broad * (0.9 * low * low) + halo * (0.11 + 1.3 * low);
    /* The glow displaces the blue; added on top, it would make purple. */
    return mix(trn_light_zenith, trn_light_horizon, low) / (1.0 + trn_light_glow_dimming * glow) +
           trn_light_glow * glow;
}

/* The light that air adds in front of `position` (rgb), and the share of its own that is left (a).
 * Thin haze is blue; thick haze, and the rim of the view, take the colour of the sky behind. */
mediump vec4 trn_haze(vec3 position)
{
    float away = length(position);
    float rise = clamp(position.y * trn_light_haze_falloff, -20.0, 20.0);
    float thinning = abs(rise) < 0.01 ? 1.0 : (1.0 - exp(-rise)) / rise;
    mediump float rim = smoothstep(0.72, 0.99, length(position.xz) * trn_light_haze_rim);
    mediump float left = exp(-away * thinning * trn_light_haze_density) * (1.0 - rim);
    mediump vec3 sky = trn_sky_color(position / max(away, 1e-6));
    return vec4(sky * (1.0 - left) * mix(vec3(1.0), vec3(0.42, 0.6, 0.9), left), left);
}

/* How much cloud a sample of the noise texture makes, 0 to 1. */
mediump float trn_cloud_density(mediump float noise)
{
    return clamp((noise - trn_light_cloud_threshold) * 6.0, 0.0, 1.0);
}

vec2 trn_cloud_coordinate(vec2 position)
{
    return trn_light_cloud_origin + position * (1.0 / TRN_CLOUD_PERIOD);
}

/* The share of sunlight that passes the clouds. */
mediump float trn_cloud_light(vec3 position)
{
    vec2 coordinate = trn_cloud_coordinate(position.xz) +
                      trn_light_cloud_slant * (trn_light_cloud_height - position.y);
    mediump float noise = textureLod(trn_noise_texture, coordinate, 0.0).g;
    return 1.0 - trn_light_cloud_shadow * trn_cloud_density(noise);
}
