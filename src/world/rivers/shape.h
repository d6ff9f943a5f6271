/* Makes a reach from its two ends. */
#ifndef TRN_WORLD_RIVERS_SHAPE_H
#define TRN_WORLD_RIVERS_SHAPE_H

#include "world/rivers/corridor.h"

/* One end of a reach. */
typedef struct trn_reach_end {
    int32_t x, z;     /* a vertex */
    float heading[2]; /* a unit vector */
    float level, half_width;
    bool standing;  /* in a lake or the sea */
    trn_circle dug; /* around the end: a lake that the land itself does not show; or empty */
} trn_reach_end;

/* What a reach is made from. */
typedef struct trn_reach_plan {
    trn_reach_end from, to;
    const trn_corridor *corridor; /* or NULL */
    float wander; /* 1 lets it seek low ground and meander; 0 keeps it to the curve */
    float widest_valley;
    trn_rect confines; /* of its centre line */
} trn_reach_plan;

/* A Hermite curve from the origin to `end`, with a unit heading at each of the two. */
typedef struct trn_curve {
    float end[2], leaving[2], arriving[2];
} trn_curve;

/* `t` runs from 0 to 1. */
void trn_curve_at(const trn_curve *curve, float t, float point[2], float heading[2]);

/* Costs about one block of the land's heights. */
void trn_reach_shape(const terrain_world *world, const trn_river_plan *plan,
                     const trn_reach_plan *wanted, trn_reach *reach);

#endif
