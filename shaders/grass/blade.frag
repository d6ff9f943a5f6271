#include "common/passes.glsl"

#define TRN_VARYING in
#include "grass/shading.glsl"

void main()
{
#if TRN_BLADES_PER_PIXEL
    terrain_surface surface =
        trn_blade_surface(position, albedo_and_along, normal_and_roughness, light, biome);
    trn_write_surface(surface, normalize(-position), haze);
#elif TRN_PASS == TRN_PASS_FORWARD
    trn_fragment = vec4(color, 1.0);
#endif
}
