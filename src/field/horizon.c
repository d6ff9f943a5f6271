#include "field/horizon.h"

#define FIRST_RING 2.0f /* metres */

typedef struct footprint {
    float first, last; /* bearings, rising; the last may pass TRN_HORIZON_BEARINGS */
    float nearest, farthest;
} footprint;

/* Rises with the true angle, and needs no trigonometry. */
static float bearing_of(float x, float z)
{
    const float share = z / (fabsf(x) + fabsf(z));
    return (x >= 0.0f ? 1.0f + share : 3.0f - share) * (TRN_HORIZON_BEARINGS / 4.0f);
}

/* A float's exponent and first two bits are a logarithm in quarter steps. */
static int ring_of(float distance)
{
    return (trn_float_bits(distance) - trn_float_bits(FIRST_RING)) >> 21;
}

/* Returns false for a box too near to have one. */
static bool find_footprint(const trn_box *box, footprint *found)
{
    const float x0 = box->low[0], x1 = box->high[0], z0 = box->low[2], z1 = box->high[2];
    const float gap_x = trn_gap(0.0f, x0, x1), gap_z = trn_gap(0.0f, z0, z1);
    const float far_x = trn_max(-x0, x1), far_z = trn_max(-z0, z1);
    found->nearest = sqrtf(gap_x * gap_x + gap_z * gap_z);
    found->farthest = sqrtf(far_x * far_x + far_z * far_z);
    if (found->nearest < FIRST_RING)
        return false;

    /* The two corners on the outline. Bearings rise from +x toward +z. */
    const float middle_x = x0 > 0.0f ? x0 : x1, middle_z = z0 > 0.0f ? z0 : z1;
    found->first = bearing_of(z0 > 0.0f   ? x1
                              : z1 < 0.0f ? x0
                                          : middle_x,
                              x0 > 0.0f   ? z0
                              : x1 < 0.0f ? z1
                                          : middle_z);
    found->last = bearing_of(z0 > 0.0f   ? x0
                             : z1 < 0.0f ? x1
                                         : middle_x,
                             x0 > 0.0f   ? z1
                             : x1 < 0.0f ? z0
                                         : middle_z);
    found->last += found->last < found->first ? TRN_HORIZON_BEARINGS : 0.0f;
    return true;
}

void trn_horizon_begin(trn_horizon *horizon)
{
    for (int ring = 0; ring < TRN_HORIZON_RINGS; ring++)
        for (int bearing = 0; bearing < TRN_HORIZON_BEARINGS; bearing++)
            horizon->slopes[ring][bearing] = -INFINITY;
}

void trn_horizon_add(trn_horizon *horizon, const trn_box *box)
{
    footprint print;
    if (!find_footprint(box, &print) || ring_of(print.farthest) + 1 >= TRN_HORIZON_RINGS)
        return;
    float *slopes = horizon->slopes[ring_of(print.farthest) + 1];
    const float slope = box->low[1] / (box->low[1] > 0.0f ? print.farthest : print.nearest);
    for (int bearing = (int)print.first + 1; bearing < (int)print.last; bearing++)
        slopes[bearing % TRN_HORIZON_BEARINGS] =
            trn_max(slopes[bearing % TRN_HORIZON_BEARINGS], slope);
}

void trn_horizon_finish(trn_horizon *horizon)
{
    for (int ring = 1; ring < TRN_HORIZON_RINGS; ring++)
        for (int bearing = 0; bearing < TRN_HORIZON_BEARINGS; bearing++)
            horizon->slopes[ring][bearing] =
                trn_max(horizon->slopes[ring][bearing], horizon->slopes[ring - 1][bearing]);
    horizon->active = true;
}

bool trn_horizon_hides(const trn_horizon *horizon, const trn_box *box)
{
    footprint print;
    if (!horizon->active || !find_footprint(box, &print))
        return false;
    const int ring = ring_of(print.nearest);
    const float *slopes = horizon->slopes[ring < TRN_HORIZON_RINGS ? ring : TRN_HORIZON_RINGS - 1];
    const float slope = box->high[1] / (box->high[1] > 0.0f ? print.nearest : print.farthest);
    for (int bearing = (int)print.first; bearing <= (int)print.last; bearing++)
        if (slopes[bearing % TRN_HORIZON_BEARINGS] <= slope)
            return false;
    return true;
}
