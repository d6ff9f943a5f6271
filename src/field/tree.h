/* The quadtree of resident chunks, in a pool of fixed size. A chunk's index is its slot in the
 * GPU's cache. Its four quarters are patches: each is drawn, or is covered by one child. */
#ifndef TRN_FIELD_TREE_H
#define TRN_FIELD_TREE_H

#include "world/world.h"

enum {
    TRN_NO_CHUNK = -1,
    TRN_MAX_LEVEL = 21,
    TRN_CHUNK_BLOCK_SHIFT = 2,
    TRN_CHUNK_BLOCKS =
        1 << TRN_CHUNK_BLOCK_SHIFT /* a chunk's heights are bounded in 4 x 4 blocks */
};

typedef struct trn_chunk {
    int32_t x, z; /* its lowest vertex */
    int16_t parent, children[4];
    uint8_t level;
    uint8_t pins;    /* a bit for each view slot that uses it */
    uint8_t blend;   /* 255 to 0 as it blends in */
    uint8_t crosses; /* in its normals */
    bool shown, measured, holed;
    uint64_t stale_since; /* the update that outdated it, or 0 */
    uint64_t last_used;
} trn_chunk;

typedef trn_interval trn_chunk_bounds[TRN_CHUNK_BLOCKS][TRN_CHUNK_BLOCKS];

typedef struct trn_tree {
    int cells; /* along a chunk */
    int top;   /* the roots' level */
    int capacity, resident;
    trn_chunk *chunks;
    trn_chunk_bounds *bounds;
} trn_tree;

terrain_result trn_tree_create(trn_tree *tree, int cells, int capacity,
                               const terrain_allocator *allocator, terrain_error *error);
void trn_tree_destroy(trn_tree *tree, const terrain_allocator *allocator);

/* The logarithm of a chunk's cells. */
static inline int trn_tree_shift(const trn_tree *tree)
{
    return tree->cells == 16 ? 4 : 5;
}

/* Forgets every chunk, and sets the roots' level. */
void trn_tree_reset(trn_tree *tree, int top);

/* The slot of the root at (x, z), or TRN_NO_CHUNK. */
int trn_tree_find_root(const trn_tree *tree, int32_t x, int32_t z);

/* Adds a chunk, in place of the longest unused if need be. Returns TRN_NO_CHUNK if all
 * are pinned. */
int trn_tree_insert(trn_tree *tree, int parent, int32_t x, int32_t z, int level);

/* Marks the chunks that a change to the world outdates. */
void trn_tree_invalidate(trn_tree *tree, trn_change change, uint64_t update);

/* Bounds the chunk as drawn: each vertex lies between its own height and its parent's. */
void trn_tree_measure(trn_tree *tree, int slot, const terrain_world *world);

/* The vertices of a chunk, with `border` more cells all round. */
trn_rect trn_tree_rect(const trn_tree *tree, int32_t x, int32_t z, int level, int border);

/* How many chunks one view may use. */
int trn_tree_need(int cells, float reach, float view_distance);

/* The lowest level at which nine chunks cover a view distance, given in grid steps. */
int trn_tree_top(int cells, float view_distance);

#endif
