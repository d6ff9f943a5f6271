/* The shore is where the water's own opacity reaches 0, not where the depth test happens to turn,
 * so it holds still however coarse depth is far away. */
#include "common/passes.glsl"

in highp vec4 position_and_depth;
in mediump vec4 haze;
in mediump float sunlight;

/* Two slopes, from noise that repeats every `size` metres and scrolls `laps` times a period. */
mediump vec2 ripples(vec2 anchored, float size, vec2 laps)
{
    vec2 scrolled = anchored / size + laps * (trn_camera_time / TRN_TIME_PERIOD);
    return texture(trn_noise_texture, scrolled).ba - 0.5;
}

void main()
{
    vec3 position = position_and_depth.xyz;
    vec2 anchored = position.xz + trn_camera_anchor.xz;
    mediump vec2 slope =
        ripples(anchored, 16.0, vec2(5.0, 2.0)) + ripples(anchored, 64.0, vec2(-2.0, 1.0));
    if (TRN_SHADING != TRN_SHADING_BAKED)
        slope += 0.5 * ripples(anchored, 1024.0, vec2(0.0));
    mediump float speed = length(trn_wind_velocity);
    mediump vec3 normal = normalize(vec3(slope.x, 9.0 / min(1.0 + 0.4 * speed, 5.0), slope.y));

    mediump vec3 to_eye = normalize(-position);
    mediump vec3 mirrored = reflect(-to_eye, normal);
    mirrored.y = abs(mirrored.y) + 0.06; /* ripples show mostly the sides that face the viewer */
    mirrored = normalize(mirrored);
    mediump float grazing = 1.0 - min(abs(dot(normal, to_eye)), 1.0);
    mediump float fresnel = 0.025 + 0.7 * grazing * grazing * grazing * grazing * grazing;
    vec3 miss = mirrored - trn_light_sun;
    mediump float glint = 0.006 / (dot(miss, miss) + 0.006);
    mediump vec3 reflection =
        trn_sky_color(mirrored) + trn_light_sun_color * (14.0 * glint * glint * sunlight);

    /* Shallows lose their red first, and turn turquoise. */
    float depth = max(position_and_depth.w, 0.0);
    mediump float clear = exp(-depth * trn_sea_murk * (1.0 + grazing));
    mediump vec3 albedo = trn_sea_color * (1.0 + sqrt(clear) * vec3(3.0, 6.0, 3.5));
    mediump float foam = (1.0 - smoothstep(0.02, 0.2, depth + 0.35 * slope.x)) * 0.5;
    terrain_surface surface =
        terrain_surface(trn_game_position(position), mix(albedo, vec3(0.8), foam), normal, 1.0, 1.0,
                        sunlight, 0.0, 0);

    mediump float body = max(1.0 - clear, foam) * (1.0 - fresnel);
    mediump float opacity = body + fresnel;
    mediump vec3 light =
        (terrain_hook_light(surface, to_eye) * body + reflection * fresnel) / opacity;
    light = terrain_hook_fog(light, trn_game_position(position), haze);
    trn_fragment = vec4(trn_encode(light, 0.0), opacity * min(depth * 20.0, 1.0));
}
