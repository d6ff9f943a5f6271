/* The edge of a flood that spreads from one node, lowest first (Barnes, Lehman and Mulla's
 * priority flood, 2014), and never further than TRN_FLOOD_RADIUS. */
#ifndef TRN_WORLD_RIVERS_FRONTIER_H
#define TRN_WORLD_RIVERS_FRONTIER_H

#include "world/rivers/plan.h"

enum {
    TRN_FLOOD_RADIUS = 15, /* cells. Further would leave fewer sinks, and cost its square */
    TRN_FLOOD_SIDE = 2 * TRN_FLOOD_RADIUS + 1
};

typedef struct trn_frontier {
    trn_cell origin;
    int count;
    int64_t heap[TRN_FLOOD_SIDE * TRN_FLOOD_SIDE]; /* a height, and under it an index into `ways` */
    uint8_t ways[TRN_FLOOD_SIDE * TRN_FLOOD_SIDE]; /* 1 + the way by which each cell was reached */
} trn_frontier;

/* The origin counts as flooded. */
void trn_frontier_begin(trn_frontier *frontier, trn_cell origin);

/* Whether a cell is within the radius, and not yet reached. */
bool trn_frontier_admits(const trn_frontier *frontier, trn_cell cell);

/* Adds an admitted cell, which was reached by `way`. */
void trn_frontier_add(trn_frontier *frontier, trn_cell cell, int way, int32_t height);

/* Takes the lowest cell. False if there is none. */
bool trn_frontier_take(trn_frontier *frontier, trn_cell *cell);

/* By which a cell was reached. */
int trn_frontier_way(const trn_frontier *frontier, trn_cell cell);

#endif
