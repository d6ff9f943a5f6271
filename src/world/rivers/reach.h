/* A reach: a stretch of river from one node to the next, as a smooth line of short segments.
 * Its level never rises along it. */
#ifndef TRN_WORLD_RIVERS_REACH_H
#define TRN_WORLD_RIVERS_REACH_H

#include "world/rivers/plan.h"

#include "kernels/water.h"

enum {
    TRN_OUTLINE_SEGMENTS = 8, /* one vector of them */
    TRN_OUTLINE_STRIDE = 3,
    TRN_REACH_SEGMENTS = TRN_OUTLINE_STRIDE * TRN_OUTLINE_SEGMENTS,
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
    float x[TRN_REACH_POINTS], z[TRN_REACH_POINTS], level[TRN_REACH_POINTS];
    float pace[TRN_REACH_SEGMENTS]; /* the water's speed, in segments a second */

    float outlined_from; /* the size of cell from which its outline stands for it */
    struct {
        float x[TRN_OUTLINE_SEGMENTS + 1], z[TRN_OUTLINE_SEGMENTS + 1],
            level[TRN_OUTLINE_SEGMENTS + 1];
    } outline; /* every third point */
} trn_reach;

/* Its greatest half width. */
static inline float trn_reach_widest(const trn_reach *reach)
{
    return reach->half_width + trn_max(reach->widening, 0.0f) * TRN_REACH_SEGMENTS;
}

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

/* Of the water at the middle of a channel. */
static inline float trn_channel_depth(const trn_river_plan *plan, float half_width)
{
    return plan->depth * 0.42f * sqrtf(half_width);
}

/* Sets `heading` to the unit vector along (x, z), or along x if that has no length. */
static inline void trn_heading(float x, float z, float heading[2])
{
    const float length = sqrtf(x * x + z * z);
    heading[0] = length > 1e-6f ? x / length : 1.0f;
    heading[1] = length > 1e-6f ? z / length : 0.0f;
}

#endif
