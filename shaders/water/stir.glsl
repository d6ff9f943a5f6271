/* How wind, current and light meet the water at a vertex. */
#include "common/daylight.glsl"
#include "field/drawn.glsl"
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
/* The colour of the side of a ripple that leans by `lean`, which is below 0 toward the eye. That
 * side looks higher, and so finds less of the banks. */
mediump vec4 trn_side_color(vec3 place, mediump float lean, mediump float roughness,
                            mediump float land_is_near, mediump vec4 within, mediump vec2 daylight,
                            mediump vec4 air)
{
    mediump vec3 ray = trn_water_ray(place);
    if (trn_water_submerged != 0)
        return trn_finish(trn_underside(ray, lean * ray.xz), place, air);

    mediump vec4 bounce = trn_bounce(ray, 0.4 * lean * ray.xz, roughness);
    mediump float banks = max(clamp(0.2 + 2.0 * (1.0 - daylight.y) - 2.5 * bounce.y, 0.0, 0.4),
                              land_is_near * (lean < 0.0 ? 0.15 : 0.8));
    mediump vec3 reflection = mix(trn_mirrored_sky(bounce.xyz, 1.0 + roughness, 0.15 * daylight.x),
                                  vec3(0.3, 0.32, 0.22) * trn_light_bounce, banks);

    /* At night the eye picks out the moon on the steepest ripples, wherever it stands. */
    reflection += trn_light_sun_color * vec3(0.7, 1.0, 1.4) *
                  (trn_light_colorless * daylight.x * max(-2.5 * lean, 0.0));
    within.rgb *= (1.0 - 3.2 * lean) * (1.0 - 0.6 * banks);
    bounce.w = max(bounce.w, 0.3 * land_is_near + 0.15 * trn_light_rain);
    return trn_finish(trn_over_bed(within, reflection, bounce.w), place, air);
}

/* See land_side. A current always has some ripples that catch the sky. */
mediump vec4 trn_land_color(vec3 place, mediump float roughness, mediump float speed,
                            mediump vec4 within, mediump vec4 air)
{
    if (trn_water_mirror_share == 0.0 || trn_water_submerged != 0)
        return vec4(0.0, 0.0, 0.0, -TRN_FAR_FROM_SKYLINE);
    mediump vec3 ray = trn_water_ray(place);
    mediump vec4 hills = trn_fetch_hills(ray.xz, trn_mirror_row(place.xz));
    mediump vec4 bounce = trn_bounce(ray, vec2(0.0), roughness);
    mediump float below = (hills.a * trn_water_mirror_share - bounce.y) / (0.012 + 0.2 * roughness);
    return vec4(
        trn_finish(trn_over_bed(within, hills.rgb, bounce.w), place, air).rgb,
        clamp(below, -TRN_FAR_FROM_SKYLINE, max(TRN_FAR_FROM_SKYLINE * (1.0 - 4.0 * speed), 0.15)));
}
#endif

/* 1 for an eye so high above a place that it takes in a whole net of streams. */
mediump float trn_aloft(vec3 place)
{
    return clamp((-place.y - 700.0) / 900.0, 0.0, 1.0);
}

/* What far fresh water adds to its albedo: the broad light of the sky, wherever wind or current
 * ruffles it, and the bed through the first few metres. A stream lies dark between its banks,
 * except from high above. */
mediump vec3 trn_far_sheen(vec3 place, float cell, float depth, mediump float speed)
{
    const mediump vec3 sky = vec3(0.05, 0.08, 0.115);
#ifdef TRN_RIBBON
    return sky * max(clamp(0.8 * depth - 0.32, 0.0, 0.8), 1.4 * trn_aloft(place));
#else
    const float tile = TRN_ANCHOR_PERIOD;
    mediump float breeze =
        textureLod(trn_noise_texture, (place.xz + trn_camera_anchor.xz) / vec2(tile, 0.5 * tile),
                   log2(cell * float(TRN_NOISE_SIZE) / tile))
            .b;
    mediump float ruffled = max(0.55 * smoothstep(0.47, 0.6, breeze), 0.6 * min(2.5 * speed, 1.0));
    mediump float shallow = exp2(-1.7 * max(depth, 0.0) * min(trn_water_murk, 1.0));
    return sky * ruffled + vec3(0.03, 0.045, 0.015) * shallow;
#endif
}

/* Sets the varyings that all water shares. `cell` is the metres between vertices, and `open` is 1
 * on the sea, where the wind has room to raise waves. */
void trn_stir(vec3 place, float depth, mediump vec2 flow, float cell, mediump float open)
{
    mediump vec3 to_eye = -trn_water_ray(place);
    mediump float speed = length(flow);
    mediump vec2 slopes = trn_wave_slopes(place.xz, cell, speed, open);
    mediump float froth = 0.17 * min(speed, 1.0) + 0.33 * smoothstep(1.4, 3.6, speed);
    mediump float surf = mix(0.15 + 0.5 * min(slopes.x, 0.5), 0.8, open);
    drift_and_shallows = vec4(flow + 0.05 * trn_wind_velocity / (1.0 + 4.0 * speed),
                              clamp(depth, -8000.0, 8000.0), froth);

    /* Shallows lose their red first, and a current carries silt. */
    mediump float murk = trn_water_murk * (2.0 - abs(to_eye.y)) + 0.3 * min(speed, 1.0);

    /* From afar a river shows as the broad light of the sky on it, and not by its bed. */
    mediump float far = smoothstep(80.0, 1400.0, trn_detail_distance(place)) * (1.0 - open);
    drift_and_shallows.w *= 1.0 - 0.6 * far; /* or rapids would be a white scratch */
    mediump float clear = exp(-max(depth, 0.0) * murk) * (1.0 - far * min(0.55 + 2.0 * speed, 0.9));

    /* It takes a high sun to light up the shallows. */
    mediump float glow = mix(0.3, 1.0,
                             clamp(4.0 * trn_light_sun.y, 0.0, 1.0) *
                                 (1.0 - max(trn_light_rain, trn_light_colorless)));
    mediump vec3 albedo = trn_water_color * (1.0 + glow * sqrt(clear) * vec3(3.0, 6.0, 3.5));
#ifdef TRN_RIBBON
    albedo = mix(albedo, vec3(0.035, 0.03, 0.02), 0.8 * clear); /* the bed that it does not have */
    clear = 0.08;
#endif
    albedo += far * glow * trn_far_sheen(place, cell, depth, speed);
    mediump vec2 daylight = trn_daylight(place);
    terrain_surface surface = terrain_surface(trn_game_position(place), albedo, vec3(0.0, 1.0, 0.0),
                                              1.0, daylight.y, daylight.x, 0.0, 0);
    mediump vec4 within = vec4(terrain_hook_light(surface, to_eye), 1.0) * (1.0 - clear);
    surface.albedo = vec3(0.7 - 0.6 * trn_light_colorless); /* or at night it would glow */
    mediump vec3 foam = terrain_hook_light(surface, to_eye);
    mediump vec4 air = trn_haze(place);

#if TRN_BAKED_WATER
    /* Shallows or a current say that a bank is near. */
    mediump float land_is_near = clamp(max(1.5 - 0.7 * depth, min(4.0 * speed, 0.9)), 0.0, 1.0) *
                                 (1.0 - open) * (1.0 - far) * clamp(1.5 - 3.0 * to_eye.y, 0.0, 1.0);
#ifdef TRN_RIBBON
    land_is_near = max(land_is_near, 1.0 - trn_aloft(place));
#else
    /* A far shore is a few straight edges, so it fades out through deeper and deeper water. */
    drift_and_shallows.z /= 1.0 + clamp(trn_detail_distance(place) - 300.0, 0.0, 1600.0) *
                                      (1.0 - open) * (0.006 - min(0.01 * speed, 0.005));
#endif
    ripple_place = (place.xz + trn_camera_anchor.xz) / TRN_RIPPLE_SIZE;
    mediump float lean = 0.03 + 0.2 * (slopes.x + slopes.y);
    near_side = trn_side_color(place, -lean, slopes.y, land_is_near, within, daylight, air);
    far_side = trn_side_color(place, min(lean, 0.3 * abs(to_eye.y)), slopes.y, land_is_near, within,
                              daylight, air);
    land_side = trn_land_color(place, slopes.y, speed, within, air);
    /* A current breaks up the hills' image, and two whole tones would look like camouflage. */
    land_side.rgb = mix(land_side.rgb, near_side.rgb, min(1.5 * speed, 0.3));
    /* From afar its ripples would be stripes, so they give way to their mean. */
    mediump float even = clamp(5.0 * far - 0.3, 0.0, 0.8) * min(6.0 * speed, 1.0);
    mediump vec3 mean = mix(near_side.rgb, far_side.rgb, 0.8);
    near_side.rgb = mix(near_side.rgb, mean, even);
    far_side.rgb = mix(far_side.rgb, mean, even);
    land_side.rgb = mix(land_side.rgb, mean, 0.5 * even);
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
