/* A tile: all the rivers and lakes that reach a square of the lattice, ready to be carved.
 * Neighbouring tiles overlap in their margins, and hold the same bits there. */
#ifndef TRN_WORLD_RIVERS_TILE_H
#define TRN_WORLD_RIVERS_TILE_H

#include "world/rivers/drainage.h"
#include "world/rivers/reach.h"

enum {
    TRN_TILE_CELLS = 16,
    TRN_TILE_MARGIN = 2, /* a node changes the land no further off than this many cells */
    TRN_TILE_SIDE = TRN_TILE_CELLS + 2 * TRN_TILE_MARGIN,
    TRN_TILE_NODES = TRN_TILE_SIDE * TRN_TILE_SIDE,
    TRN_NEAR_SIDE = 2 * TRN_TILE_MARGIN + 1,

    /* A reach takes its headings from the nodes before and after its own two. */
    TRN_SURVEY_MARGIN = TRN_TILE_MARGIN + 2,
    TRN_SURVEY_SIDE = TRN_TILE_CELLS + 2 * TRN_SURVEY_MARGIN,

    TRN_NO_REACH = UINT16_MAX,
    TRN_NEAR_LAKE = 1 << TRN_NEAR_SIDE * TRN_NEAR_SIDE
};

typedef struct trn_tile_node {
    int32_t x, z;
    float lake_level; /* TRN_NO_WATER unless it is flooded */
    uint16_t reach;   /* that starts here, in the store; or TRN_NO_REACH */
    bool dug;
} trn_tile_node;

typedef struct trn_tile {
    trn_cell corner; /* of its own cells */
    trn_tile_node nodes[TRN_TILE_NODES];

    /* For each cell, a bit for each of the 5 x 5 nodes around it whose reach may change it, row by
     * row; and TRN_NEAR_LAKE if one of them is flooded. */
    uint32_t near[TRN_TILE_CELLS][TRN_TILE_CELLS];
} trn_tile;

/* The reaches of all tiles. */
typedef struct trn_reach_store {
    trn_reach *reaches;
    uint16_t *free;
    int free_count;
} trn_reach_store;

/* A tile while it is made. */
typedef struct trn_tile_job {
    trn_tile *tile;
    int stage, step;
    int32_t levels[TRN_SURVEY_SIDE][TRN_SURVEY_SIDE]; /* of the nodes, as lakes raise them */
    uint8_t flags[TRN_SURVEY_SIDE][TRN_SURVEY_SIDE];
} trn_tile_job;

/* Tiles start at these cells, so that a tile's survey covers whole blocks of nodes. */
static inline trn_cell trn_tile_corner(trn_cell cell)
{
    const int32_t x = (cell.x - TRN_SURVEY_MARGIN) & (TRN_TILE_CELLS - 1);
    const int32_t z = (cell.z - TRN_SURVEY_MARGIN) & (TRN_TILE_CELLS - 1);
    return (trn_cell){cell.x - x, cell.z - z};
}

/* The first of the 5 x 5 nodes around one of a tile's own cells. */
static inline const trn_tile_node *trn_tile_near_nodes(const trn_tile *tile, trn_cell cell)
{
    return &tile->nodes[(cell.z - tile->corner.z) * TRN_TILE_SIDE + (cell.x - tile->corner.x)];
}

/* The store must have TRN_TILE_NODES reaches free. */
void trn_tile_begin(trn_tile_job *job, trn_tile *tile, trn_cell corner);

/* Works for the drainage's allowance. Returns true once the tile is whole. */
bool trn_tile_advance(trn_tile_job *job, trn_drainage *drainage, trn_reach_store *store);

/* Gives a tile's reaches back to the store. */
void trn_tile_clear(trn_tile *tile, trn_reach_store *store);

#endif
