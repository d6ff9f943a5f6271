/* Which blades exist. Each square of the lattice hands one of its four children's blades up to the
 * next level, so a blade is the same blade in every tile that has it. */
#include "grass/layout.h"

/* A blade's cell on the finest lattice, and the density above which it appears. */
struct trn_candidate {
    uvec2 cell;
    uint hash;
    float rank;
};

uvec2 trn_favorite_child(uvec2 square, int level)
{
    uint hash = trn_hash_cell(square.x, square.y, uint(level) * 0x9e3779b9u);
    return uvec2(hash >> 31, hash >> 30 & 1u);
}

trn_candidate trn_find_candidate(ivec2 square, int level)
{
    int top = level;
    for (ivec2 own = square; top < TRN_BLADE_TOP_LEVEL; own >>= 1, top++)
        if (trn_favorite_child(uvec2(own >> 1), top + 1) != uvec2(own & 1))
            break;
    uvec2 cell = uvec2(square);
    for (int below = level; below > 0; below--)
        cell = cell * 2u + trn_favorite_child(cell, below);

    uint hash = trn_hash(trn_hash_cell(cell.x, cell.y, 0x68e31da4u));
    float full = TRN_BLADE_CELLS_PER_METER * TRN_BLADE_CELLS_PER_METER / float(1 << 2 * top);
    return trn_candidate(cell, hash, full * mix(0.25, 1.0, trn_hash_unit(hash)));
}

struct trn_clump {
    vec2 outward; /* from its middle, about 0 to 1 */
    uint hash;
};

/* The nearest of four Voronoi points, half a metre apart. */
trn_clump trn_find_clump(uvec2 cell)
{
    uvec2 square = (cell - 8u) >> 4;
    vec2 inside = vec2((cell - 8u) & 15u) / 16.0;
    trn_clump clump = trn_clump(vec2(9.0), 0u);
    for (uint index = 0u; index < 4u; index++) {
        uvec2 corner = uvec2(index & 1u, index >> 1);
        uvec2 own = (square + corner) & 0x0fffffffu;
        uint hash = trn_hash_cell(own.x, own.y, 0xb5297a4du);
        vec2 outward = inside - vec2(corner) - 0.7 * (unpackUnorm2x16(hash) - 0.5);
        if (dot(outward, outward) < dot(clump.outward, clump.outward))
            clump = trn_clump(outward, hash);
    }
    clump.hash = trn_hash(clump.hash);
    return clump;
}
