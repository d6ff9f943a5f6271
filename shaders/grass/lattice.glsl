/* Which blades exist. Each square of the lattice hands one of its four children's blades up to the
 * next level, so a blade is the same blade in every tile that has it. */
#include "grass/layout.h"

/* The blade of a square. */
struct trn_candidate {
    uint hash;
    float rank; /* the density above which it appears */
};

uvec2 trn_favorite_child(uvec2 square, int level)
{
    uvec2 corner = square << level; /* which wraps at the same place on every level */
    uint hash = trn_hash_cell(corner.x, corner.y, uint(level) * 0x9e3779b9u);
    return uvec2(hash >> 31, hash >> 30 & 1u);
}

/* A blade is named for the largest square that has it. */
trn_candidate trn_find_candidate(ivec2 square, int level)
{
    for (; level < TRN_BLADE_TOP_LEVEL; square >>= 1, level++)
        if (trn_favorite_child(uvec2(square >> 1), level + 1) != uvec2(square & 1))
            break;
    uvec2 corner = uvec2(square) << level;
    uint hash = trn_hash(trn_hash_cell(corner.x, corner.y, uint(level) * 0x68e31da4u));
    float full = ldexp(TRN_BLADE_CELLS_PER_METER * TRN_BLADE_CELLS_PER_METER, -2 * level);
    return trn_candidate(hash, full * mix(0.25, 1.0, trn_hash_unit(hash)));
}

/* Where on the finest lattice a square's blade stands. */
uvec2 trn_find_cell(uvec2 square, int level)
{
    for (; level > 0; level--)
        square = square * 2u + trn_favorite_child(square, level);
    return square;
}

struct trn_clump {
    mediump vec2 outward; /* from its middle, about 0 to 1 */
    uint hash;
};

/* The nearest of four Voronoi points, half a metre apart. */
trn_clump trn_find_clump(uvec2 cell)
{
    uvec2 square = (cell - 8u) >> 4;
    mediump vec2 inside = vec2((cell - 8u) & 15u) / 16.0;
    trn_clump clump = trn_clump(vec2(9.0), 0u);
    for (uint index = 0u; index < 4u; index++) {
        uvec2 corner = uvec2(index & 1u, index >> 1);
        uvec2 own = (square + corner) & 0x0fffffffu;
        uint hash = trn_hash_cell(own.x, own.y, 0xb5297a4du);
        mediump vec2 outward = inside - vec2(corner) - 0.7 * (unpackUnorm4x8(hash).zw - 0.5);
        if (dot(outward, outward) < dot(clump.outward, clump.outward))
            clump = trn_clump(outward, hash);
    }
    clump.hash = trn_hash(clump.hash);
    return clump;
}
