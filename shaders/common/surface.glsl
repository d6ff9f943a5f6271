/* Lighting and fog, through the game's hooks. */
#include "common/lighting.glsl"
#include "hooks/fog.glsl"
#include "hooks/light.glsl"

/* Linear light at the eye. `haze` is trn_haze's, interpolated. `position`, from the eye, comes
 * apart from the surface's own, since Adreno drops highp on the members of a struct. */
mediump vec3 trn_shade(terrain_surface surface, vec3 position, mediump vec3 to_eye,
                       mediump vec4 haze)
{
    return terrain_hook_fog(terrain_hook_light(surface, to_eye), trn_game_position(position), haze);
}
