/* Lighting and fog, through the game's hooks. */
#include "common/lighting.glsl"
#include "hooks/fog.glsl"
#include "hooks/light.glsl"

/* Linear light at the eye. `haze` is trn_haze's, interpolated. */
mediump vec3 trn_shade(terrain_surface surface, mediump vec3 to_eye, mediump vec4 haze)
{
    return terrain_hook_fog(terrain_hook_light(surface, to_eye), surface.position, haze);
}
