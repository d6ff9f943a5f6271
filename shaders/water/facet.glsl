/* The light from one facet of the water's surface. */
#include "common/output.glsl"
#include "common/surface.glsl"

/* The unit vector from the viewer. */
mediump vec3 trn_water_ray(vec3 place)
{
    return normalize(place - trn_water_viewer);
}

/* Where a facet that leans by `slope` sends a ray (xyz), and the share that it sends (w). Slopes
 * are small, so the normal counts as a unit vector. Of waves too small to see, `roughness`, mostly
 * the sides that face the eye show. */
mediump vec4 trn_bounce(mediump vec3 ray, mediump vec2 slope, mediump float roughness)
{
    mediump float facing = abs(ray.y + dot(ray.xz, slope));
    mediump float lean = roughness * (1.0 - facing);
    mediump vec3 mirrored = ray + 2.0 * facing * vec3(slope.x, 1.0, slope.y);
    mirrored.y = abs(mirrored.y) + 0.5 * lean;
    mediump float grazing = max(1.0 - facing - 0.3 * lean, 0.0);
    grazing *= grazing;
    return vec4(mirrored * inversesqrt(dot(mirrored, mirrored)), 0.04 + 0.8 * grazing * grazing);
}

mediump vec3 trn_mirrored_sky(mediump vec3 mirrored, mediump float roughness,
                              mediump float sunlight)
{
    mediump vec3 miss = mirrored - trn_light_sun;
    mediump float spread = 0.0012 + 0.012 * roughness;
    mediump float glint = spread / (dot(miss, miss) + spread);
    return trn_sky_color(mirrored) + trn_light_sun_color * (24.0 * glint * glint * sunlight);
}

/* The light, and the opacity. `within` is the light from the water itself, already weighted by the
 * share of the bed that it hides, which is its alpha. */
mediump vec4 trn_over_bed(mediump vec4 within, mediump vec3 reflection, mediump float fresnel)
{
    mediump vec4 sum = mix(within, vec4(reflection, 1.0), fresnel);

    /* Blending follows the tone curve, which would leave a bright reflection too dim. */
    return vec4(sum.rgb / max(sum.a, 0.04),
                mix(sum.a, 1.0, min(fresnel * (1.0 + reflection.g), 1.0)));
}

/* From below, the sky shows through a window 97 degrees wide, and the rest mirrors the deep. */
mediump vec4 trn_underside(mediump vec3 ray, mediump vec2 slope)
{
    mediump float facing = abs(ray.y + 2.0 * dot(ray.xz, slope));
    mediump float window = smoothstep(0.6, 0.72, facing);
    mediump vec3 albedo = mix(trn_water_color * (1.5 + 16.0 * facing * facing), vec3(0.8), window);
    return vec4(albedo * trn_light_ambient, 1.0 - 0.6 * window);
}

mediump vec4 trn_finish(mediump vec4 light, vec3 place, mediump vec4 air)
{
    return vec4(trn_encode(terrain_hook_fog(light.rgb, trn_game_position(place), air), 0.0),
                clamp(light.a, 0.0, 1.0)); /* MSAA extrapolates varyings */
}
