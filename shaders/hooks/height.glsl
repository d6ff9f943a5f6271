/* The world's height hook, held to its declared range as the CPU holds its twin. */
#include "hooks/world_height.glsl"

float trn_extra_height(ivec2 vertex)
{
#ifdef TRN_HOOK_RANGE
    vec2 range = uintBitsToFloat(TRN_HOOK_RANGE);
    float term = terrain_hook_height(vertex, trn_world.spacing);
    return term >= range.x ? min(term, range.y) : range.x;
#else
    return 0.0;
#endif
}
