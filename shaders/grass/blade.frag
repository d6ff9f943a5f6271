#include "common/passes.glsl"
#include "hooks/blade.glsl"

#define TRN_VARYING in
#include "grass/varyings.glsl"

void main()
{
#if TRN_WRITES_MOTION
    trn_surface_shift = shift;
#endif
#if TRN_BLADES_PER_PIXEL
    terrain_surface surface = terrain_surface(trn_game_position(position), albedo_and_along.rgb,
                                              normalize(normal_and_roughness.xyz),
                                              normal_and_roughness.w, light.y, light.x, 1.0, biome);
    terrain_hook_blade(surface, albedo_and_along.w);
    trn_write_surface(surface, position, normalize(-position), haze);
#elif TRN_PASS == TRN_PASS_FORWARD
    trn_fragment = vec4(color, 1.0);
#endif
}
