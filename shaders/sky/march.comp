/* Fills the coarse picture of the sky: its colour with the clouds, and in alpha the share of the
 * sun, moon and stars that shows. */
#define TRN_FROM_BELOW true
#include "common/clouds.glsl"
#include "common/sky_buffer.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(rgba16f, binding = 0) writeonly uniform mediump image2D picture;

/* A mottled band around the stars' sphere, with a lane of dust along its middle. */
mediump vec3 milky_way(vec3 ray)
{
    vec3 fixed_ray = ray * mat3(trn_sky_star_axes[0], trn_sky_star_axes[1], trn_sky_star_axes[2]);
    vec3 galactic = fixed_ray * mat3(0.0, 0.6, 0.8, 0.6, 0.64, -0.48, -0.8, 0.48, -0.36);
    mediump float mottle = trn_cloud_noise(0.6 * galactic.xy + 0.7 * galactic.zz, 0.0);
    mediump float across = galactic.z + 0.3 * (mottle - 0.5);
    mediump float band =
        exp(-30.0 * galactic.z * galactic.z) * (1.0 - 0.7 * exp(-900.0 * across * across));
    return vec3(0.03, 0.031, 0.04) * (band * mottle * mottle * clamp(3.0 * ray.y, 0.0, 1.0));
}

void main()
{
    vec2 texel = vec2(gl_GlobalInvocationID.xy);
    if (any(greaterThan(texel, trn_sky_last_texel)))
        return;
    vec3 ray = normalize(trn_sky_ray(texel / trn_sky_last_texel));
    mediump vec2 place = trn_table_place(ray);
    mediump vec4 sky = trn_read_table(place, TRN_TABLE_SKY);
    mediump float bodies = trn_read_table(place, TRN_TABLE_HAZE).a;
    if (trn_sky_stars > 0.0)
        sky.rgb += milky_way(ray) * (trn_sky_stars * bodies);
    if (trn_sky_clouds > 0.0 && ray.y > 0.0) {
        mediump float clearness;
        mediump vec4 clouds = trn_march_clouds(ray, clearness);
        clouds.a *= trn_sky_clouds;
        sky.rgb = mix(sky.rgb, clouds.rgb, clouds.a * clearness * sky.a);
        mediump float open = 1.0 - clouds.a * min(4.0 * clearness, 1.0);
        bodies *= open * open;
    }
    imageStore(picture, ivec2(texel), vec4(sky.rgb, bodies));
}
