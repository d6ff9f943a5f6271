#include "common/air.glsl"
#include "common/output.glsl"

in highp vec3 direction;
layout(location = 0) out mediump vec4 fragment;

/* One flat layer. Its sides toward the sun are bright, and its thick parts grey. */
mediump vec3 add_clouds(mediump vec3 sky, vec3 ray, inout mediump float sunlight)
{
    vec2 coordinate =
        trn_cloud_coordinate(ray.xz * (trn_light_cloud_drawn_height / (max(ray.y, 0.0) + 0.07)));
    mediump float noise = texture(trn_noise_texture, coordinate).g;
    mediump float lit = 0.62;
    if (TRN_SHADING != TRN_SHADING_BAKED) {
        lit += 3.5 * (noise - texture(trn_noise_texture, coordinate + trn_light_sun.xz * 0.012).g);
        mediump float billows = texture(trn_noise_texture, coordinate * 3.0).b - 0.5;
        if (TRN_SHADING == TRN_SHADING_FULL)
            billows += 0.45 * (texture(trn_noise_texture, coordinate * 11.0).a - 0.5);
        noise += 0.17 * billows;
    }
    lit = clamp(lit - 1.6 * (noise - trn_light_cloud_threshold), 0.08, 1.0);
    mediump vec3 cloud = 0.4 * sky + 0.42 * trn_light_ambient + 0.62 * lit * trn_light_sun_color;
    mediump float cover =
        smoothstep(0.0, 1.0, trn_cloud_density(noise)) * clamp(5.0 * ray.y - 0.12, 0.0, 1.0);
    sunlight = 1.0 - cover;
    return mix(sky, cloud, cover);
}

void main()
{
    vec3 ray = normalize(direction);
    mediump float sunlight = 1.0;
    mediump vec3 sky = add_clouds(trn_sky_color(ray), ray, sunlight);

    vec3 miss = ray - trn_light_sun;
    mediump float disc = min(0.00006 / (dot(miss, miss) + 1e-7), clamp(ray.y * 80.0, 0.0, 1.0));
    sky += trn_light_sun_color * (12.0 * disc * disc * sunlight);

    /* Roberts's R2 sequence dithers evenly. */
    mediump float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    fragment = vec4(trn_encode(sky, dither), 1.0);
}
