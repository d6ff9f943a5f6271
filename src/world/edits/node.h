/* A node of the edits' tree, which tree.h describes. */
#ifndef TRN_WORLD_EDITS_NODE_H
#define TRN_WORLD_EDITS_NODE_H

#include "world/edits/stamp.h"

enum {
    TRN_TILE_SIZE = 16, /* vertices along the smallest leaf, and along a memo */

    /* A leaf may be built upon, and is worth a memo, from this many edits. */
    TRN_LEAST_STRATUM = 16
};

#define TRN_ROOT_SQUARE ((trn_rect){-(1 << 30), -(1 << 30), (1 << 30) - 1, (1 << 30) - 1})

/* A stratum's texels, with all below it, at the vertices of `level` in `square`. It is
 * made a few stamps at a time, by whichever thread holds `busy`, and read only once it is whole. */
typedef struct trn_memo {
    struct trn_memo *next;
    trn_rect square;
    int level;
    atomic_bool busy;
    atomic_size_t applied; /* how many of the stratum's own stamps are in it */
    trn_edit_texel texels[];
} trn_memo;

typedef struct trn_edit_node trn_edit_node;

struct trn_edit_node {
    trn_shared shared;
    trn_effect effect;
    trn_edit_node *children[4];
    trn_edit_texel *tile; /* or NULL */
    trn_edit_node *below; /* the leaf of the earlier stamps, or NULL; tiled if this one is */

    /* The one thing that changes in a finished node: memos are added, and never removed. */
    _Atomic(trn_memo *) memos;

    uint32_t crowd;      /* how many of its stamps, and of those below, count toward CROWD */
    uint32_t depth;      /* the most stamps that a vertex in it has to apply one by one */
    size_t count;        /* 0 for a node that is split */
    trn_stamp *stamps[]; /* in the order of their IDs */
};

static inline trn_memo *trn_first_memo(const trn_edit_node *stratum)
{
    return atomic_load_explicit(&((trn_edit_node *)stratum)->memos, memory_order_acquire);
}

static inline bool trn_memo_is_whole(const trn_memo *memo, const trn_edit_node *stratum)
{
    return atomic_load_explicit(&((trn_memo *)memo)->applied, memory_order_acquire) ==
           stratum->count;
}

static inline int32_t trn_half_of(trn_rect square)
{
    return (square.max_x - square.min_x) / 2 + 1;
}

static inline trn_rect trn_quarter_of(trn_rect square, int quarter)
{
    const int32_t half = trn_half_of(square);
    const int32_t x = square.min_x + (quarter & 1) * half, z = square.min_z + (quarter >> 1) * half;
    return (trn_rect){x, z, x + half - 1, z + half - 1};
}

/* How many vertices of `level` lie along a square whose corner is one of them. */
static inline int trn_tile_side(trn_rect square, int level)
{
    return ((square.max_x - square.min_x) >> level) + 1;
}

/* Fills `block` with the next of those vertices, in rows, after the first `done`. */
static inline trn_vertices trn_tile_vertices(trn_rect square, int level, int done, trn_block *block,
                                             trn_edit_texel *tile)
{
    const int side = trn_tile_side(square, level), left = side * side - done;
    block->count = left < TRN_BLOCK_SIZE ? left : TRN_BLOCK_SIZE;
    for (int i = 0; i < block->count; i++) {
        block->x[i] = square.min_x + ((done + i) % side << level);
        block->z[i] = square.min_z + ((done + i) / side << level);
    }
    return (trn_vertices){block->x, block->z, tile + done, block->count};
}

#endif
