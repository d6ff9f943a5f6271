/* The quadtree of resident chunks, in a pool of fixed size. A chunk's index is its slot in the
 * GPU's cache. Its four quarters are patches: each is drawn, or is covered by one child.
 *
 * A parent is resident whenever a child is, so there is always something to draw. A view pins the
 * chunks that it uses, ancestors included, and only an unpinned leaf is ever evicted. */
#ifndef TRN_FIELD_TREE_H
#define TRN_FIELD_TREE_H

#include "world/world.h"

enum {
    TRN_NO_CHUNK = -1,
    TRN_MAX_LEVEL = 21,
    TRN_MOST_ROOTS = 9, /* that one view uses */
    TRN_UNSEEN = 255    /* the blend of a chunk that is still exactly its parent */
};

typedef struct trn_chunk {
    int32_t x, z; /* its lowest vertex */
    int16_t parent, children[4];
    uint8_t level;
    uint8_t pins;    /* a bit for each view slot that uses it */
    uint8_t blend;   /* falls from TRN_UNSEEN to 0 as a late chunk blends in */
    uint8_t crosses; /* in its normals */
    bool shown;      /* it was pinned when this update began */
    bool holed;

    /* A bit for each quarter whose extent is known: see extents.h. */
    uint8_t known_heights, known_water;

    /* What has changed since it was built: TRN_CHANGE_HEIGHTS, TRN_CHANGE_COVER, both or nothing.
     * The chunk counts as stale only once a view would show that part of it. */
    trn_change changed;
    uint64_t stale_since; /* an update, or 0 */
    uint64_t last_used;
} trn_chunk;

typedef struct trn_tree {
    int cells; /* along a chunk */
    int top;   /* the roots' level */
    int capacity, resident;
    trn_chunk *chunks;
} trn_tree;

terrain_result trn_tree_create(trn_tree *tree, int cells, int capacity,
                               const terrain_allocator *allocator, terrain_error *error);
void trn_tree_destroy(trn_tree *tree, const terrain_allocator *allocator);

/* The logarithm of a chunk's cells. */
static inline int trn_tree_shift(const trn_tree *tree)
{
    return tree->cells == 16 ? 4 : 5;
}

/* The vertices of a chunk's quarter. Bit 0 of `quarter` is the side along x, and bit 1 along z. */
static inline trn_rect trn_quarter_rect(const trn_tree *tree, const trn_chunk *chunk, int quarter)
{
    const int32_t half = tree->cells / 2 << chunk->level;
    const int32_t x = chunk->x + (quarter & 1) * half, z = chunk->z + (quarter >> 1) * half;
    return (trn_rect){x, z, x + half, z + half};
}

/* The child that the view with `pin` draws in place of a quarter, or TRN_NO_CHUNK. */
static inline int trn_drawn_child(const trn_tree *tree, const trn_chunk *chunk, int quarter,
                                  uint8_t pin)
{
    const int child = chunk->children[quarter];
    const bool drawn = child != TRN_NO_CHUNK && tree->chunks[child].pins & pin &&
                       tree->chunks[child].blend != TRN_UNSEEN;
    return drawn ? child : TRN_NO_CHUNK;
}

static inline bool trn_chunk_is_leaf(const trn_chunk *chunk)
{
    return (chunk->children[0] & chunk->children[1] & chunk->children[2] & chunk->children[3]) < 0;
}

/* Whether a view is waiting for its new heights. */
static inline bool trn_chunk_is_misshapen(const trn_chunk *chunk)
{
    return chunk->stale_since && trn_change_touches(chunk->changed, TRN_CHANGE_HEIGHTS);
}

/* Forgets every chunk, and sets the roots' level. */
void trn_tree_reset(trn_tree *tree, int top);

/* The slot of a child of `parent`, or of a root if that is TRN_NO_CHUNK; or TRN_NO_CHUNK. */
int trn_tree_find(const trn_tree *tree, int parent, int32_t x, int32_t z);

/* Adds a chunk, in place of the longest unused if need be. Returns TRN_NO_CHUNK if all are
 * pinned. */
int trn_tree_insert(trn_tree *tree, int parent, int32_t x, int32_t z, int level);

/* Notes a change to the world in the chunks that it reaches. */
void trn_tree_invalidate(trn_tree *tree, trn_change change);

/* Asserts all that the top of this file says. */
void trn_tree_validate(const trn_tree *tree);

/* The vertices of a chunk, with `border` more cells all round. */
trn_rect trn_tree_rect(const trn_tree *tree, int32_t x, int32_t z, int level, int border);

/* The shortest reach that leaves room to morph: see focus.h. */
static inline float trn_least_reach(int chunk_cells)
{
    return 2.0f * (float)chunk_cells;
}

/* How many chunks one view may use. */
int trn_tree_need(int cells, float reach, float view_distance);

/* The lowest level at which nine chunks cover a view distance, given in grid steps. */
int trn_tree_top(int cells, float view_distance);

#endif
