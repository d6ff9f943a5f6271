/* Keeps rivers apart. Two that seek the same valley floor would cross, at different levels, and
 * one would run uphill.
 *
 * The straight links between nodes never cross, and keep well clear of other nodes. A reach may
 * take half of the room between its own link and any other river's. Where there is none, as two
 * rivers near their confluence, both lie at its level. */
#ifndef TRN_WORLD_RIVERS_CORRIDOR_H
#define TRN_WORLD_RIVERS_CORRIDOR_H

#include "world/rivers/reach.h"

enum {
    TRN_CORRIDOR_RADIUS = 2, /* cells to the furthest start of a link that a reach could touch */
    TRN_CORRIDOR_SIDE = 2 * TRN_CORRIDOR_RADIUS + 1
};

/* Positions are metres from the reach's origin. */
typedef struct trn_link {
    float from[2], to[2];
    float clearance; /* that the two centre lines need */
} trn_link;

typedef struct trn_corridor {
    int count;
    trn_link others[TRN_CORRIDOR_SIDE * TRN_CORRIDOR_SIDE];
} trn_corridor;

/* Draws a reach's points toward its link, as far as the others leave them no room. */
void trn_corridor_confine(const trn_corridor *corridor, trn_reach *reach);

/* Raises the two counts to the segments at its start and at its end that share their water with
 * another river. */
void trn_corridor_overlaps(const trn_corridor *corridor, const trn_reach *reach, int *head,
                           int *mouth);

#endif
