/* Where water runs, from node to node of an endless lattice.
 *
 * A node lies at the lowest of a few places in its cell, so nodes gather on valley floors. They are
 * triangulated, and each drains to its steepest lower neighbour. A node with none, a pit, searches
 * for lower ground nearby and cuts a trench to it over the lowest pass, as in Lindsay's breaching
 * of depressions (2016). Where trenches meet, the lowest wins. A pit with no way out is a sink.
 *
 * Two things always hold. A node's level is above that of the node it drains to, so water never
 * runs uphill or in a circle. And each rule looks a bounded number of cells away, so an answer does
 * not depend on where a search began, though basins and rivers have no bound.
 *
 * Answers are remembered in a window that wraps round. All may stop for want of work allowance, and
 * then return NULL or false; asked again, they go on from what is remembered. */
#ifndef TRN_WORLD_RIVERS_DRAINAGE_H
#define TRN_WORLD_RIVERS_DRAINAGE_H

#include "world/rivers/plan.h"

enum {
    TRN_NODE_BLOCK = 8, /* nodes are placed 8 x 8 at a time */
    TRN_WINDOW_BLOCKS = 32,
    TRN_ESCAPE_STEPS = 42 /* the longest trench; 21 steps fit a word */
};

/* Levels are whole numbers of this many metres, so that "lower" is exact. */
#define TRN_LEVEL_UNIT (1.0f / 1024.0f)

typedef struct trn_node {
    int32_t x, z;     /* its vertex */
    float ground;     /* the smooth land's height there, less its gullies */
    int32_t height;   /* of a stream's surface there, before any trench */
    int32_t level;    /* the same after them; known once it is drained */
    uint16_t count;   /* of the nodes that drain through it, with itself; 0 until it is sized */
    uint8_t chain;    /* the most links in a row that lead to it */
    uint8_t links;    /* a bit for each neighbour that it is joined to; 0 until they are known */
    uint8_t steepest; /* the way down, or TRN_NO_DRAIN */
    uint8_t drain;    /* the way that its water leaves, or TRN_NO_DRAIN; known once it is drained */
    bool sea, searched;
} trn_node;

/* A pit's way out. */
typedef struct trn_escape {
    uint64_t steps[2]; /* three bits each */
    int32_t end;       /* the height that it leads to */
    int16_t length;    /* 0 if there is none */
    int16_t pass;      /* its highest point, in metres above the pit */
} trn_escape;

typedef struct trn_node_block {
    trn_cell place; /* in blocks */
    bool placed, drained;
    trn_node nodes[TRN_NODE_BLOCK * TRN_NODE_BLOCK];
    trn_escape escapes[TRN_NODE_BLOCK * TRN_NODE_BLOCK / 2]; /* one for two nodes along x */
} trn_node_block;

/* Starts zeroed. */
typedef struct trn_drainage {
    const terrain_world *world; /* the caller sets these three before it asks anything */
    const trn_river_plan *plan;
    int allowance; /* of work, in about the time that one height of the land takes */
    trn_node_block blocks[TRN_WINDOW_BLOCKS][TRN_WINDOW_BLOCKS];
} trn_drainage;

/* Takes `work` from the allowance, unless that has run out. */
static inline bool trn_drainage_spend(trn_drainage *drainage, int work)
{
    if (drainage->allowance <= 0)
        return false;
    drainage->allowance -= work;
    return true;
}

/* A node, with more known of it at each of these stages. Nodes stay valid while all that is asked
 * lies within one tile and its margin. A remembered node's neighbours may have been forgotten. */
trn_node *trn_node_placed(trn_drainage *drainage, trn_cell cell);
trn_node *trn_node_linked(trn_drainage *drainage, trn_cell cell);
trn_node *trn_node_drained(trn_drainage *drainage, trn_cell cell);
trn_node *trn_node_sized(trn_drainage *drainage, trn_cell cell);

/* The block that holds a placed node. */
trn_node_block *trn_node_block_of(trn_drainage *drainage, trn_cell cell);

/* Of a linked pit. */
const trn_escape *trn_pit_escape(trn_drainage *drainage, trn_cell pit);

/* How much land drains through a sized node, in nodes. It never falls downstream. */
float trn_node_size(const trn_node *node);

#endif
