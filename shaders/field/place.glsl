/* A point of the drawn ground, and the vertices that its height is made of. */
#include "field/chunk.glsl"

struct trn_place {
    trn_chunk chunk; /* its slot is -1 beyond the view distance */
    ivec2 vertex;    /* the lowest corner of the grid cell that holds it */
    vec2 inside;     /* that cell, 0 to 1 */
    float height;    /* world y */
    float morph;
};

/* A cell is cut along its diagonal. The triangle that holds a place has the cell's lowest corner,
 * the one that is `side` cells from that, and the highest. */
struct trn_triangle {
    ivec2 side;
    vec3 weights; /* of the heights at those three */
};

trn_triangle trn_own_triangle(trn_place place)
{
    int size = 1 << place.chunk.level;
    vec2 inside = (vec2(place.vertex & (size - 1)) + place.inside) / float(size);
    float most = max(inside.x, inside.y), least = min(inside.x, inside.y);
    return trn_triangle(inside.x >= inside.y ? ivec2(1, 0) : ivec2(0, 1),
                        vec3(1.0 - most, most - least, least));
}

/* Each corner morphs toward the parent's surface, and all three lie in one of its triangles. So a
 * drawn height is a weighted sum of six, three from each level. */
struct trn_triangles {
    trn_triangle own, parent;
    float morph; /* the parent's part of the weights */
};

trn_triangles trn_find_triangles(trn_place place)
{
    trn_chunk chunk = place.chunk;
    trn_triangle own = trn_own_triangle(place);
    ivec2 first = trn_round_down(place.vertex, chunk.level);
    vec3 morphed = own.weights * vec3(trn_morph(chunk, first),
                                      trn_morph(chunk, first + (own.side << chunk.level)),
                                      trn_morph(chunk, first + (1 << chunk.level)));
    float morph = morphed.x + morphed.y + morphed.z;

    /* Where the corners are in the parent's cell, summed by what each has morphed. */
    ivec2 odd = first >> chunk.level & 1;
    vec2 inside = 0.5 * (vec2(odd) * morph + vec2(own.side) * morphed.y + morphed.z);
    float most = max(inside.x, inside.y), least = min(inside.x, inside.y);
    return trn_triangles(
        trn_triangle(own.side, own.weights - morphed),
        trn_triangle(odd.x == odd.y ? own.side : odd, vec3(morph - most, most - least, least)),
        morph);
}
