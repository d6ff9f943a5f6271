/* The direct height mode: the ground is evaluated wherever it is asked for. Each function calls the
 * recipe from one place, in a loop, which keeps the shader small and gives neighbouring chunks the
 * same bits for the vertices that they share. */
#include "field/chunk.glsl"
#include "field/survey.glsl"

/* Of a vertex, and of the ends of the parent's edge that it lies on; only those that count. */
vec3 trn_morph_heights(trn_chunk chunk, ivec2 vertex, float morph)
{
    ivec2 odd = vertex & (1 << chunk.level);
    int end = morph <= 0.0 ? 1 : odd == ivec2(0) ? 2 : 3;
    vec3 heights = vec3(0.0);
    for (int tap = morph < 1.0 ? 0 : 1; tap < end; tap++) {
        ivec2 offset = tap == 0 ? ivec2(0) : tap == 1 ? -odd : odd;
        float height = trn_vertex_height(vertex + offset, chunk.level + min(tap, 1));
        heights = mix(heights, vec3(height), lessThanEqual(ivec3(tap), ivec3(0, 1, 2)));
    }
    return heights;
}

/* The normal by finite differences, one cell each way, morphed toward the parent's. */
vec3 trn_direct_normal(trn_chunk chunk, ivec2 vertex, float height, float morph)
{
    vec4 rises = vec4(0.0);
    vec3 sum = vec3(0.0);
    for (int tap = morph < 1.0 ? 0 : 4; tap < (morph > 0.0 ? 8 : 4); tap++) {
        int level = chunk.level + (tap >> 2), way = 1 - (tap & 2);
        ivec2 offset = ivec2(~tap & 1, tap & 1) * (way * (1 << level));
        float neighbor = trn_vertex_height(trn_round_down(vertex, level) + offset, level);
        rises = vec4(rises.yzw, neighbor - height);
        if ((tap & 3) == 3)
            sum += trn_fan_normal(rises, vec2(1.0, 0.0), trn_world.spacing * float(1 << level)) *
                   (tap < 4 ? 1.0 - morph : morph);
    }
    return normalize(sum);
}

trn_ground trn_ground_at(trn_chunk chunk, ivec2 vertex, vec2 inside, float height, float morph,
                         out int flags)
{
    vertex = trn_round_down(vertex, chunk.level);
    vec3 normal = trn_direct_normal(chunk, vertex, height, morph);
    trn_ground ground = trn_survey(vertex, chunk.level, height, normal, 0.0, flags);
    flags += trn_edit_hole(trn_edits_at(vertex, chunk.level)) ? TRN_HOLE_FLAG : 0;
    return ground;
}
