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

/* Below the horizon the table has the land beyond the view distance, fading smoothly into haze.
 * From the air that would read as the map's edge. This cuts it into ranges, each clearest at its
 * crest, and returns the y at which to read the table. They are a backdrop, not the world's land.
 */
mediump float among_far_ranges(vec3 ray)
{
    const float per_doubling = 1.7; /* ranges, of the distance */
    float range = -per_doubling * log2(trn_air_horizon - ray.y), whole = floor(range);
    mediump float crest = trn_cloud_noise(ray.xz * (0.1 * whole - 0.1) + 0.37 * whole, 0.0);
    crest = clamp(3.0 * crest - 1.0, 0.08, 0.92);
    whole += smoothstep(crest - 0.08, crest + 0.08, range - whole);
    return trn_air_horizon - exp2((range - 2.0 * whole + 0.5) / per_doubling);
}

void main()
{
    vec2 texel = vec2(gl_GlobalInvocationID.xy);
    if (any(greaterThan(texel, trn_sky_last_texel)))
        return;
    vec3 ray = normalize(trn_sky_ray(texel / trn_sky_last_texel));
    vec3 seen = ray;
    float below = trn_air_horizon - ray.y;
    if (below > 0.002 && below < 0.16)
        seen.y = mix(among_far_ranges(ray), ray.y, smoothstep(0.1, 0.16, below));
    mediump vec2 place = trn_table_place(seen);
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
