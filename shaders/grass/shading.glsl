/* A point of a blade, and its surface. The vertex shader lights it, or at full shading and in the
 * G-buffer, the fragment shader. */
#include "common/surface.glsl"
#include "hooks/blade.glsl"

#define TRN_BLADES_PER_PIXEL (TRN_SHADING == TRN_SHADING_FULL || TRN_PASS == TRN_PASS_GBUFFER)

/* Without `centroid`, MSAA would extrapolate a sliver's colours far beyond its edges. */
#if TRN_BLADES_PER_PIXEL
TRN_VARYING highp vec3 position;
centroid TRN_VARYING mediump vec4 albedo_and_along, normal_and_roughness;
centroid TRN_VARYING mediump vec2 light;
flat TRN_VARYING mediump vec4 haze;
flat TRN_VARYING mediump int biome;
#else
centroid TRN_VARYING mediump vec3 color;
#endif

terrain_surface trn_blade_surface(vec3 point, mediump vec4 albedo_along,
                                  mediump vec4 normal_roughness, mediump vec2 daylight,
                                  int own_biome)
{
    terrain_surface surface =
        terrain_surface(trn_game_position(point), albedo_along.rgb, normalize(normal_roughness.xyz),
                        normal_roughness.w, daylight.y, daylight.x, 1.0, own_biome);
    terrain_hook_blade(surface, albedo_along.w);
    return surface;
}
