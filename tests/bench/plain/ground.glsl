/* Stands in for field/direct.glsl: five taps of the recipe for a vertex, and no morph. */
#include "field/place.glsl"
#include "field/survey.glsl"

vec3 trn_morph_heights(trn_chunk chunk, ivec2 vertex, float morph)
{
    return vec3(trn_vertex_height(vertex, chunk.level));
}

float trn_place_height(trn_place place)
{
    return trn_vertex_height(trn_round_down(place.vertex, place.chunk.level), place.chunk.level);
}

trn_ground trn_ground_at(trn_chunk chunk, ivec2 vertex, vec2 inside, float height, float morph,
                         out int flags)
{
    vec4 rises = vec4(0.0);
    for (int tap = 0; tap < 4; tap++) {
        bvec4 chosen = equal(ivec4(tap), ivec4(0, 1, 2, 3));
        ivec2 offset = (ivec2(chosen.xy) - ivec2(chosen.zw)) * (1 << chunk.level);
        rises += vec4(chosen) * (trn_vertex_height(vertex + offset, chunk.level) - height);
    }
    vec3 normal =
        trn_fan_normal(rises, vec2(1.0, 0.0), trn_world.spacing * float(1 << chunk.level));
    return trn_survey(vertex, chunk.level, height, normal, 0.0, flags);
}
