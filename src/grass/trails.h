/* Where bodies have pushed the grass, and how far it has recovered. */
#ifndef TRN_GRASS_TRAILS_H
#define TRN_GRASS_TRAILS_H

#include "scene/camera.h"
#include "grass/layout.h"

typedef struct trn_footstep {
    double position[3]; /* in the world */
    double time;
} trn_footstep;

/* The first step follows the body; the rest are where it was, ever longer ago. */
typedef struct trn_track {
    float radius; /* 0 if there has been no body */
    trn_footstep steps[TRN_TRAIL_POINTS];
} trn_track;

/* The tracks as one view sees them. */
typedef struct trn_trails {
    trn_trail block[TRN_TRAILS];
    trn_box boxes[TRN_TRAILS];
    uint32_t active; /* a bit for each */
} trn_trails;

void trn_tracks_follow(trn_track tracks[TRN_TRAILS], const terrain_view *view, float recovery);

/* `reach` is the length of the longest blade. */
void trn_trails_make(const trn_track tracks[TRN_TRAILS], const trn_camera *camera, double time,
                     float recovery, float reach, trn_trails *trails);

/* A bit for each trail that touches the box's footprint. */
uint32_t trn_trails_touching(const trn_trails *trails, const trn_box *box);

#endif
