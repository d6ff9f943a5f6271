#include "common/passes.glsl"
#include "hooks/blade.glsl"

#define TRN_VARYING in
#include "grass/varyings.glsl"

/* Paints five petals and an eye on a bloom of more than a few pixels. The gaps between petals are
 * given the grass's dark green, since a `discard` would cost every blade its early depth test. */
mediump vec3 with_petals(mediump vec3 plain)
{
#ifndef TRN_STRAIGHT
    mediump float pixel = fwidth(on_bloom.x);
    if (on_bloom.y > -1.01) {
        mediump float away = length(on_bloom) + 1e-3, up = on_bloom.y / away, square = up * up;
        mediump float petal = up * (5.0 + square * (16.0 * square - 20.0)); /* cos(5 * angle) */
        mediump float most = max(max(plain.r, plain.g), plain.b);
        mediump vec3 painted = mix(most * vec3(1.1, 0.9, 0.25), plain * (0.7 + 0.55 * away),
                                   clamp(5.0 * away - 0.9, 0.0, 1.0));
        painted = mix(painted, most * vec3(0.36, 0.47, 0.2),
                      clamp(4.0 * (away - 0.8 - 0.45 * petal), 0.0, 1.0));
        return mix(plain, painted, clamp(1.8 - 2.6 * pixel, 0.0, 1.0));
    }
#endif
    return plain;
}

void main()
{
#if TRN_WRITES_MOTION
    trn_surface_shift = shift;
#endif
#if TRN_BLADES_PER_PIXEL
    terrain_surface surface = terrain_surface(
        trn_game_position(position), with_petals(albedo_and_along.rgb),
        normalize(normal_and_roughness.xyz), normal_and_roughness.w, light.y, light.x, 1.0, biome);
    terrain_hook_blade(surface, albedo_and_along.w);
    trn_write_surface(surface, position, normalize(-position), haze);
#elif TRN_PASS == TRN_PASS_FORWARD
    trn_fragment = vec4(with_petals(color), 1.0);
#endif
}
