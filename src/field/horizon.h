/* Occlusion by hills: for each bearing and distance from the eye, the slope below which all is
 * hidden. It holds for an eye above ground that has no holes or gaps. */
#ifndef TRN_FIELD_HORIZON_H
#define TRN_FIELD_HORIZON_H

#include "scene/camera.h"

enum {
    TRN_HORIZON_BEARINGS = 256,
    TRN_HORIZON_RINGS = 56 /* four for each doubling of distance, from 2 m */
};

typedef struct trn_horizon {
    bool active;
    float slopes[TRN_HORIZON_RINGS][TRN_HORIZON_BEARINGS];
} trn_horizon;

/* Where a box lies on the map, as seen from the eye. */
typedef struct trn_footprint {
    float first, last; /* bearings, rising; the last may pass TRN_HORIZON_BEARINGS */
    float nearest, farthest;
} trn_footprint;

trn_footprint trn_footprint_of(const trn_box *box);

/* Begin, add the ground, finish, and then ask. */
void trn_horizon_begin(trn_horizon *horizon);

/* All below `bottom` is ground there. */
void trn_horizon_add(trn_horizon *horizon, trn_footprint print, float bottom);
void trn_horizon_finish(trn_horizon *horizon);

/* Whether all below `top` is hidden there. False unless the horizon is active. */
bool trn_horizon_hides(const trn_horizon *horizon, trn_footprint print, float top);

#endif
