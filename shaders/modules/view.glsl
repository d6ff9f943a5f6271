/* The bound view, for the modules that need a renderer. */
#include "common/frame.glsl"

/* In the game's space. */
vec3 terrain_eye()
{
    return trn_view.game_eye.xyz;
}
