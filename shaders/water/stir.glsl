/* How wind, current and light meet the water at a vertex. */
#include "common/daylight.glsl"
#include "water/facet.glsl"
#include "water/mirror.glsl"

#define TRN_VARYING out
#include "water/varyings.glsl"

/* The slopes of ripples and of swell. Gusts roughen a lake in patches, and leave mirrors between.
 */
mediump vec2 trn_wave_slopes(vec2 place, float cell, mediump float speed, mediump float open)
{
    float texels = cell * trn_wind_cells_per_meter * float(TRN_NOISE_SIZE / TRN_WIND_PERIOD);
    mediump float gust = trn_fetch_wind(place, log2(texels)).gust;
    mediump float wind = min(0.2 * length(trn_wind_velocity), 1.8);
    mediump float blown = wind * mix(0.03 + 0.3 * gust * gust, 0.28 + 0.2 * gust, open);
    mediump float stirred = 0.012 + 0.24 * min(speed, 2.6) + 0.1 * trn_light_rain;
    return vec2(blown + stirred, mix(0.3, 0.8, open) * blown + 0.35 * stirred);
}

#if TRN_BAKED_WATER
/* With no table of hills, a low ray meets dark land as far as the sky is hidden. */
mediump vec4 trn_side_color(vec3 place, mediump float lean, mediump float roughness,
                            mediump vec4 within, mediump vec2 daylight, mediump vec4 air)
{
    mediump vec3 ray = trn_water_ray(place);
    if (trn_water_submerged != 0)
        return trn_finish(trn_underside(ray, lean * ray.xz), place, air);
    mediump vec4 bounce = trn_bounce(ray, lean * ray.xz, roughness);
    within.rgb *= 1.0 - 2.5 * lean;
    mediump float hidden = clamp(0.45 + 3.0 * (1.0 - daylight.y) - 2.5 * bounce.y, 0.0, 0.6);
    mediump vec3 sky = trn_mirrored_sky(bounce.xyz, 1.0 + roughness, 0.15 * daylight.x);
    return trn_finish(trn_over_bed(within, mix(sky, trn_light_bounce, hidden), bounce.w), place,
                      air);
}
#endif

/* Sets the varyings that all water shares. `cell` is the metres between vertices, and `open` is 1
 * on the sea, where the wind has room to raise waves. */
void trn_stir(vec3 place, float depth, mediump vec2 flow, float cell, mediump float open)
{
    mediump float speed = length(flow);
    mediump vec2 slopes = trn_wave_slopes(place.xz, cell, speed, open);
    mediump float froth = 0.17 * min(speed, 1.0) + 0.33 * smoothstep(1.4, 3.6, speed);
    mediump float surf = mix(0.15 + 0.5 * min(slopes.x, 0.5), 0.8, open);
    drift_and_shallows = vec4(flow + 0.05 * trn_wind_velocity / (1.0 + 4.0 * speed),
                              clamp(depth, -8000.0, 8000.0), froth);

    /* Shallows lose their red first, and a current carries silt. */
    mediump vec3 to_eye = -trn_water_ray(place);
    mediump float murk = trn_water_murk * (2.0 - abs(to_eye.y)) + 0.3 * min(speed, 1.0);

    /* From afar fresh water shows as the broad light of the sky on it, and not by its bed. */
    mediump float far = smoothstep(80.0, 1400.0, trn_detail_distance(place)) * (1.0 - open);
    mediump float clear = exp(-max(depth, 0.0) * murk) * (1.0 - 0.9 * far);
    mediump vec3 albedo = trn_water_color * (1.0 + sqrt(clear) * vec3(3.0, 6.0, 3.5));
#ifdef TRN_RIBBON
    albedo = mix(albedo, vec3(0.035, 0.03, 0.02), 0.8 * clear); /* the bed that it does not have */
    clear = 0.08;
#endif
    albedo += vec3(0.04, 0.085, 0.14) * (far * (0.4 + 0.6 * min(2.5 * speed, 1.0)));
    mediump vec2 daylight = trn_daylight(place);
    terrain_surface surface = terrain_surface(trn_game_position(place), albedo, vec3(0.0, 1.0, 0.0),
                                              1.0, daylight.y, daylight.x, 0.0, 0);
    mediump vec4 within = vec4(terrain_hook_light(surface, to_eye), 1.0) * (1.0 - clear);
    surface.albedo = vec3(0.7);
    mediump vec3 foam = terrain_hook_light(surface, to_eye);
    mediump vec4 air = trn_haze(place);

#if TRN_BAKED_WATER
    mediump float lean = 0.25 * (slopes.x + slopes.y);
    ripple_place = (place.xz + trn_camera_anchor.xz) / TRN_RIPPLE_SIZE;
    near_side = trn_side_color(place, -lean, slopes.y, within, daylight, air);
    far_side = trn_side_color(place, min(lean, abs(to_eye.y)), slopes.y, within, daylight, air);
    foam_color = trn_finish(vec4(foam, 1.0), place, air).rgb;
    drift_and_shallows.w += surf * clamp(1.0 - 4.0 * depth, 0.0, 0.8) / (1.0 + 0.1 * cell);
#else
    position = place;
    haze = air;
    body = within;
    foam_and_row = vec4(foam, trn_mirror_row(place.xz));
    waves = vec4(slopes, daylight.x, surf);
#endif
}
