/* The lake that stands in a pit of the lattice: in every sink, and in some of the hollows that a
 * river passes through.
 *
 * A lake floods the nodes around its pit, lowest first, and stays under the pass that it would
 * spill over. Its nodes rise to its level, and so does all that drains into them from below that
 * level, so water still never runs uphill. Where that land itself lies lower, it floods too. */
#ifndef TRN_WORLD_RIVERS_LAKES_H
#define TRN_WORLD_RIVERS_LAKES_H

#include "world/rivers/drainage.h"

enum {
    TRN_LAKE_RADIUS = 7, /* cells from its pit to the furthest node that it raises */
    TRN_LAKE_SIDE = 2 * TRN_LAKE_RADIUS + 1
};

typedef enum trn_lake_part {
    TRN_LAKE_UNTOUCHED,
    TRN_LAKE_RAISED, /* dry land, but a river there is at the lake's level */
    TRN_LAKE_FLOODED
} trn_lake_part;

typedef struct trn_lake {
    bool exists;
    bool dug; /* its pit gets a bowl, so that there is water at the end of every river */
    int32_t level;
    uint8_t parts[TRN_LAKE_SIDE][TRN_LAKE_SIDE]; /* by z and x, with the pit in the middle */
} trn_lake;

/* Of any cell; most have none. False if the allowance ran out. */
bool trn_lake_find(trn_drainage *drainage, trn_cell pit, trn_lake *lake);

#endif
