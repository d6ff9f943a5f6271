#include "field/horizon.h"

#define FIRST_RING 2.0f /* metres */

/* Rises with the true angle, and needs no trigonometry. */
static float bearing_of(float x, float z)
{
    const float share = z / (fabsf(x) + fabsf(z));
    return (2.0f - copysignf(1.0f - share, x)) * (TRN_HORIZON_BEARINGS / 4.0f);
}

/* A float's exponent and first two bits are a logarithm in quarter steps. */
static int ring_of(float distance)
{
    return (trn_float_bits(distance) - trn_float_bits(FIRST_RING)) >> 21;
}

trn_footprint trn_footprint_of(const trn_box *box)
{
    const float x0 = box->low[0], x1 = box->high[0], z0 = box->low[2], z1 = box->high[2];
    const float gap_x = trn_gap(0.0f, x0, x1), gap_z = trn_gap(0.0f, z0, z1);
    const float far_x = trn_max(-x0, x1), far_z = trn_max(-z0, z1);
    trn_footprint print = {.nearest = sqrtf(gap_x * gap_x + gap_z * gap_z),
                           .farthest = sqrtf(far_x * far_x + far_z * far_z)};
    if (print.nearest < FIRST_RING)
        return print;

    /* The two corners on the outline, chosen by index: branches here could not be predicted.
     * Bearings rise from +x toward +z. */
    const float x[2] = {x0, x1}, z[2] = {z0, z1};
    const int east = x0 > 0.0f, south = z0 > 0.0f;
    const int west = x1 < 0.0f, north = z1 < 0.0f;
    print.first = bearing_of(x[south | !(north | east)], z[west | !(east | south)]);
    print.last = bearing_of(x[north | !(south | east)], z[east | !(west | south)]);
    print.last += print.last < print.first ? TRN_HORIZON_BEARINGS : 0.0f;
    return print;
}

void trn_horizon_begin(trn_horizon *horizon)
{
    for (int ring = 0; ring < TRN_HORIZON_RINGS; ring++)
        for (int bearing = 0; bearing < TRN_HORIZON_BEARINGS; bearing++)
            horizon->slopes[ring][bearing] = -INFINITY;
}

void trn_horizon_add(trn_horizon *horizon, trn_footprint print, float bottom)
{
    if (print.nearest < FIRST_RING || ring_of(print.farthest) + 1 >= TRN_HORIZON_RINGS)
        return;
    float *slopes = horizon->slopes[ring_of(print.farthest) + 1];
    const float slope = bottom / (bottom > 0.0f ? print.farthest : print.nearest);
    for (int bearing = (int)print.first + 1; bearing < (int)print.last; bearing++)
        slopes[bearing & (TRN_HORIZON_BEARINGS - 1)] =
            trn_max(slopes[bearing & (TRN_HORIZON_BEARINGS - 1)], slope);
}

void trn_horizon_finish(trn_horizon *horizon)
{
    for (int ring = 1; ring < TRN_HORIZON_RINGS; ring++)
        for (int bearing = 0; bearing < TRN_HORIZON_BEARINGS; bearing++)
            horizon->slopes[ring][bearing] =
                trn_max(horizon->slopes[ring][bearing], horizon->slopes[ring - 1][bearing]);
    horizon->active = true;
}

bool trn_horizon_hides(const trn_horizon *horizon, trn_footprint print, float top)
{
    if (!horizon->active || print.nearest < FIRST_RING)
        return false;
    const int ring = ring_of(print.nearest);
    const float *slopes = horizon->slopes[ring < TRN_HORIZON_RINGS ? ring : TRN_HORIZON_RINGS - 1];
    const float slope = top / (top > 0.0f ? print.nearest : print.farthest);
    for (int bearing = (int)print.first; bearing <= (int)print.last; bearing++)
        if (slopes[bearing & (TRN_HORIZON_BEARINGS - 1)] <= slope)
            return false;
    return true;
}
