/* Sea, lakes and rivers. Water is blended over its bed, which is the ground as that was drawn.
 *
 * The shore is where the water's own opacity reaches 0, not where the depth test happens to turn,
 * so it holds still however coarse depth is far away. */
#include "common/passes.glsl"
#include "water/mirror.glsl"

#define TRN_VARYING in
#include "water/varyings.glsl"

layout(binding = TRN_UNIT_RIPPLES) uniform mediump sampler2D ripple_texture;
layout(binding = TRN_UNIT_MIRROR) uniform mediump sampler2D mirror_texture;

/* Metres over which the texture repeats. */
#define RIPPLE_SIZE 8.0
#define SWELL_SIZE 64.0

/* Seconds for which ripples are carried along. Longer, and a current's shear would smear them. */
#define CARRY_TIME 2.0

/* Two copies drift with the current, and each fades out before it jumps back (Vlachos, 2010).
 * `lag` varies from place to place, so that the water does not pulse as one. */
mediump vec4 carried_ripples(vec2 anchored, mediump float lag)
{
    mediump float phase = fract(fract(trn_camera_time / CARRY_TIME) + lag);
    mediump vec2 travel = drift_and_waves.xy * (CARRY_TIME / RIPPLE_SIZE);
    vec2 place = anchored / RIPPLE_SIZE;
    mediump vec4 first = texture(ripple_texture, place - travel * (phase - 0.5));
    mediump vec4 second =
        texture(ripple_texture, place - travel * (fract(phase + 0.5) - 0.9) + 0.4);
    return mix(first, second, abs(2.0 * phase - 1.0));
}

mediump vec3 reflection(vec3 position, mediump vec3 mirrored, mediump float roughness)
{
    /* Waves too small to see widen the sun's image. */
    mediump vec3 miss = mirrored - trn_light_sun;
    mediump float spread = 0.002 + 0.03 * roughness;
    mediump float glint = spread / (dot(miss, miss) + spread);
    mediump vec3 light =
        trn_sky_color(mirrored) + trn_light_sun_color * (16.0 * glint * glint * sun_and_foam.x);
    if (TRN_SHADING == TRN_SHADING_BAKED || trn_water_mirror_share <= 0.0)
        return light;

    mediump float flat_sine = -position.y * inversesqrt(dot(position, position));
    float row = trn_mirror_row(position.xz * (flat_sine + 0.02) / (mirrored.y + 0.02));
    row = mix(trn_mirror_row(position.xz), row, 0.3);
    mediump vec4 hills = textureLod(
        mirror_texture, vec2(trn_mirror_bearing(mirrored.xz), clamp(row, 0.01, 0.99)), 0.0);
    mediump float hidden =
        clamp(0.5 + (hills.a - mirrored.y) / (0.004 + 0.3 * roughness), 0.0, 1.0);
    return mix(light, hills.rgb, hidden * trn_water_mirror_share);
}

/* From below, the sky shows through a window 97 degrees wide, and the rest mirrors the deep. */
mediump vec4 underside(vec3 position, mediump float facing, mediump float foam)
{
    mediump float window = smoothstep(0.6, 0.72, facing);
    mediump vec3 deep = trn_water_color * trn_light_ambient * (2.0 + 14.0 * facing * facing);
    mediump vec3 light = mix(deep, trn_light_ambient, max(0.6 * window, 0.5 * foam));
    light = terrain_hook_fog(light, trn_game_position(position), haze);
    return vec4(light, 1.0 - 0.75 * window * (1.0 - foam));
}

void main()
{
    vec3 position = position_and_depth.xyz;
    vec2 anchored = position.xz + trn_camera_anchor.xz;
    float laps = trn_camera_time / TRN_TIME_PERIOD;
    mediump vec4 swell = texture(ripple_texture, anchored / SWELL_SIZE + laps * vec2(3.0, 1.0));
    mediump vec4 ripples = carried_ripples(anchored, swell.b);
    mediump vec2 slope =
        (ripples.xy - 0.5) * drift_and_waves.z + (swell.xy - 0.5) * drift_and_waves.w;
    if (TRN_SHADING == TRN_SHADING_FULL) {
        vec2 place = anchored.yx / (4.0 * SWELL_SIZE) - laps * vec2(1.0, 2.0);
        slope += (texture(ripple_texture, place).yx - 0.5) * (0.7 * drift_and_waves.w);
    }
    mediump vec3 normal = normalize(vec3(slope.x, 1.0, slope.y));
    mediump vec3 to_eye = normalize(-position);
    mediump float facing = min(abs(dot(normal, to_eye)), 1.0);

    /* Foam gathers on rapids, and where waves run up the shore. */
    mediump float depth = clamp(position_and_depth.w, 0.0, 1000.0);
    mediump float shore = max(1.0 - (4.0 * depth + 0.8 * swell.x - 0.3), 0.0);
    mediump float froth = sun_and_foam.z + shore * sun_and_foam.w;
    mediump float foam = clamp(3.5 * (ripples.b + froth) - 3.2, 0.0, min(2.0 * froth, 0.9));
#ifdef TRN_RIBBON
    mediump float covered =
        clamp(cover.y + 0.5 - abs(cover.x), 0.0, min(2.6 * cover.y, 1.0)) * cover.z;
    mediump float clear = 0.12; /* what lies under it is not its bed */
#else
    mediump float covered = min(20.0 * depth, 1.0);
    if (!gl_FrontFacing) {
        mediump vec4 seen = underside(position, facing, foam);
        trn_fragment = vec4(trn_encode(seen.rgb, 0.0), seen.a * covered);
        return;
    }
    /* A current carries silt. */
    mediump float murk = trn_water_murk * (2.0 - facing) + 2.5 * min(sun_and_foam.z, 0.2);
    mediump float clear = exp(-depth * murk);
#endif

    /* Of waves too small to see, mostly the sides that face the eye show. */
    mediump float roughness = drift_and_waves.w * (1.0 - facing);
    mediump vec3 mirrored = reflect(-to_eye, normal);
    mirrored.y = abs(mirrored.y) + 0.45 * roughness;
    mediump float grazing = 1.0 - min(facing + 0.4 * roughness, 1.0);
    grazing *= grazing;
    mediump float fresnel = (0.045 + 0.9 * grazing * grazing) * (1.0 - foam);

    /* Shallows lose their red first, and turn turquoise. */
    mediump vec3 albedo = trn_water_color * (1.0 + sqrt(clear) * vec3(3.0, 6.0, 3.5));
    mediump float body = 1.0 - clear, pale = foam;
#ifndef TRN_RIBBON
    if (TRN_SHADING != TRN_SHADING_BAKED) /* ripples gather sunlight on the bed */
        pale += ripples.a * clear * clear * min(depth, 0.3) * sun_and_foam.x * 0.5 * facing;
#endif
    body = mix(body, 1.0, pale);
    terrain_surface surface =
        terrain_surface(trn_game_position(position), mix(albedo, vec3(0.7), pale / (body + 1e-3)),
                        normal, 1.0, sun_and_foam.y, sun_and_foam.x, 0.0, 0);

    body *= 1.0 - fresnel;
    mediump float opacity = body + fresnel;
    mediump vec3 light =
        mix(terrain_hook_light(surface, to_eye),
            reflection(position, normalize(mirrored), roughness), fresnel / opacity);
    light = terrain_hook_fog(light, trn_game_position(position), haze);

    /* Blending follows the tone curve, which would leave a bright reflection too dim. */
    opacity += (1.0 - opacity) * fresnel;
    trn_fragment = vec4(trn_encode(light, 0.0), opacity * covered);
}
