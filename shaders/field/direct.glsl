/* The direct height mode: the ground is evaluated wherever it is asked for. Each function calls the
 * recipe from one place, in a loop, which keeps the shader small and gives neighbouring chunks the
 * same bits for the vertices that they share. The recipe takes nearly all of Mali's registers, so
 * as little as can be is carried across it. */
#include "field/place.glsl"
#include "field/survey.glsl"

/* Of a vertex, and of the ends of the parent's edge that it lies on; only those that count. */
vec3 trn_morph_heights(trn_chunk chunk, ivec2 vertex, float morph)
{
    vec3 heights = vec3(0.0);
    for (int tap = int(morph);
         tap <= int(ceil(morph)) << ((vertex.x | vertex.y) >> chunk.level & 1); tap++) {
        ivec2 odd = vertex & (min(tap, 1) << chunk.level);
        float height =
            trn_vertex_height(vertex + (tap == 1 ? -odd : odd), chunk.level + min(tap, 1));
        heights = mix(heights, vec3(height), lessThanEqual(ivec3(tap), ivec3(0, 1, 2)));
    }
    return heights;
}

/* The weights are worked out again for each vertex, since there is no room to keep them. */
float trn_place_height(trn_place place)
{
    float height = 0.0;
    for (int tap = 0; tap < 6; tap++) {
        trn_triangles found = trn_find_triangles(place);
        int level = place.chunk.level + int(tap >= 3), corner = tap >= 3 ? tap - 3 : tap;
        ivec2 side = corner != 1 ? ivec2(corner >> 1)
                     : tap >= 3  ? found.parent.side
                                 : found.own.side;
        vec3 weights = tap >= 3 ? found.parent.weights : found.own.weights;
        float weight = corner == 0 ? weights.x : corner == 1 ? weights.y : weights.z;
        if (weight != 0.0)
            height += weight * trn_vertex_height(
                                   trn_round_down(place.vertex, level) + (side << level), level);
    }
    return height;
}

/* The normal by finite differences, one cell each way, morphed toward the parent's. */
vec3 trn_direct_normal(trn_chunk chunk, ivec2 vertex, float height, float morph)
{
    uvec2 slopes = uvec2(0u); /* the last four slopes, as halves */
    uint leaning = 0u;        /* the x and z so far */
    for (int tap = morph < 0.999 ? 0 : 4; tap < (morph > 0.001 ? 8 : 4); tap++) {
        int level = chunk.level + (tap >> 2), way = 1 - (tap & 2);
        ivec2 offset = ivec2(~tap & 1, tap & 1) * (way * (1 << level));
        float neighbor = trn_vertex_height(trn_round_down(vertex, level) + offset, level);
        float slope = ldexp((neighbor - height) / trn_world.spacing, -level);
        slopes = slopes >> 16 | uvec2(slopes.y, packHalf2x16(vec2(clamp(slope, -1e4, 1e4), 0.0)))
                                    << 16;
        if ((tap & 3) == 3) {
            vec3 normal = trn_fan_normal(vec4(unpackHalf2x16(slopes.x), unpackHalf2x16(slopes.y)),
                                         vec2(1.0, 0.0), 1.0);
            leaning =
                packSnorm2x16(mix(unpackSnorm2x16(leaning), normal.xz, tap < 4 ? 1.0 : morph));
        }
    }
    vec2 lean = unpackSnorm2x16(leaning);
    return vec3(lean.x, sqrt(max(1.0 - dot(lean, lean), 1e-6)), lean.y);
}

trn_ground trn_ground_at(trn_chunk chunk, ivec2 vertex, vec2 inside, float height, float morph,
                         out int flags)
{
    vec3 normal = trn_direct_normal(chunk, vertex, height, morph);
    vertex = trn_round_down(vertex, chunk.level);
    return trn_survey(vertex, chunk.level, height, normal, 0.0, flags);
}
