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
    vec4 own = vec4(0.0), parent = vec4(0.0);
    int end = morph > 0.0 ? 8 : 4;
    for (int tap = morph < 1.0 ? 0 : 4; tap < end; tap++) {
        int level = chunk.level + (tap >> 2);
        bvec4 chosen = equal(ivec4(tap & 3), ivec4(0, 1, 2, 3));
        ivec2 offset = (ivec2(chosen.xy) - ivec2(chosen.zw)) * (1 << level);
        vec4 rise =
            vec4(chosen) * (trn_vertex_height((vertex & -(1 << level)) + offset, level) - height);
        own += tap < 4 ? rise : vec4(0.0);
        parent += tap < 4 ? vec4(0.0) : rise;
    }
    float run = trn_world.spacing * float(1 << chunk.level);
    return normalize(mix(trn_fan_normal(own, vec2(1.0, 0.0), run),
                         trn_fan_normal(parent, vec2(1.0, 0.0), 2.0 * run), morph));
}

trn_ground trn_ground_at(trn_chunk chunk, ivec2 vertex, vec2 inside, float height, float morph,
                         out int flags)
{
    vertex &= -(1 << chunk.level);
    vec3 normal = trn_direct_normal(chunk, vertex, height, morph);
    trn_ground ground = trn_survey(vertex, chunk.level, height, normal, 0.0, flags);
    flags += trn_edit_hole(trn_edits_at(vertex, chunk.level)) ? TRN_HOLE_FLAG : 0;
    return ground;
}
