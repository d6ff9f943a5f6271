/* A reach: a stretch of river from one node to the next, as a smooth line of short segments.
 * Its level never rises along it. */
#ifndef TRN_WORLD_RIVERS_REACH_H
#define TRN_WORLD_RIVERS_REACH_H

#include "world/rivers/plan.h"

#include "kernels/water.h"

enum {
    TRN_RUN_SEGMENTS = 8, /* a run is tested for distance as one, and carved as one vector */
    TRN_REACH_RUNS = 3,
    TRN_REACH_SEGMENTS = TRN_REACH_RUNS * TRN_RUN_SEGMENTS,
    TRN_REACH_POINTS = TRN_REACH_SEGMENTS + 1
};

typedef struct trn_circle {
    float x, z, radius;
} trn_circle;

/* Positions are metres from the origin. */
typedef struct trn_reach {
    int32_t origin_x, origin_z; /* a vertex */
    trn_rect rect;              /* the vertices that it may change */
    float half_width, widening; /* at its start, and the gain with each segment */
    float valley;               /* how far beyond its banks it shapes the land */
    float per_area;             /* 1 over the half area of a mean segment's water */
    float standing[2]; /* the levels of the lakes or sea at its two ends, or TRN_NO_WATER */
    trn_circle runs[TRN_REACH_RUNS]; /* around all that each run may change */
    float x[TRN_REACH_POINTS], z[TRN_REACH_POINTS], level[TRN_REACH_POINTS];
    float pace[TRN_REACH_SEGMENTS]; /* the water's speed, in segments a second */
} trn_reach;

/* Whether it lies in one lake from end to end. */
static inline bool trn_reach_is_still(const trn_reach *reach)
{
    return reach->standing[0] != TRN_NO_WATER && reach->standing[0] == reach->standing[1];
}

/* Whether a point is at the level of the lake or the sea at either end. */
static inline bool trn_reach_stands_at(const trn_reach *reach, int point)
{
    return fabsf(reach->level[point] - reach->standing[0]) < 0.1f ||
           fabsf(reach->level[point] - reach->standing[1]) < 0.1f;
}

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
    const struct trn_corridor *corridor; /* or NULL */
    float wander; /* 1 lets it seek low ground and meander; 0 keeps it to the curve */
    float widest_valley;
    trn_rect confines; /* of its centre line */
} trn_reach_plan;

/* Of the water at the middle of a channel. */
static inline float trn_channel_depth(const trn_river_plan *plan, float half_width)
{
    return plan->depth * 0.42f * sqrtf(half_width);
}

/* Sets `heading` to the unit vector along (x, z), or along x if that has no length. */
void trn_heading(float x, float z, float heading[2]);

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
