#include "grass/trails.h"

_Static_assert(TRN_TRAILS == TERRAIN_MAX_PUSHERS, "each pusher has a trail");

/* A body that moves further than this between frames was put there, and leaves no trail. */
#define LONGEST_STRIDE 25.0

static void follow(trn_track *track, trn_footstep step, float radius, float recovery)
{
    trn_footstep *steps = track->steps;
    const double stride =
        hypot(step.position[0] - steps[0].position[0], step.position[2] - steps[0].position[2]);
    const double pause = step.time - steps[0].time;
    if (track->radius == 0.0f || stride > LONGEST_STRIDE || pause < 0.0 || pause > recovery)
        for (int i = 0; i < TRN_TRAIL_POINTS; i++)
            steps[i] = step;
    /* By the time a step is dropped, the one before it has recovered too. */
    if (step.time - steps[1].time >= recovery / (TRN_TRAIL_POINTS - 3))
        memmove(&steps[1], &steps[0], (TRN_TRAIL_POINTS - 1) * sizeof *steps);
    steps[0] = step;
    track->radius = radius;
}

void trn_tracks_follow(trn_track tracks[TRN_TRAILS], const terrain_view *view, float recovery)
{
    for (uint32_t i = 0; i < view->pusher_count; i++) {
        const terrain_pusher *pusher = &view->pushers[i];
        trn_footstep step = {.time = view->time};
        for (int axis = 0; axis < 3; axis++)
            step.position[axis] = view->origin[axis] + pusher->position[axis];
        if (pusher->radius > 0.0f)
            follow(&tracks[i], step, pusher->radius, recovery);
    }
}

void trn_trails_make(const trn_track tracks[TRN_TRAILS], const trn_camera *camera, double time,
                     float recovery, float reach, trn_trails *trails)
{
    trails->active = 0;
    for (int i = 0; i < TRN_TRAILS; i++) {
        const trn_track *track = &tracks[i];
        if (track->radius == 0.0f || fabs(time - track->steps[0].time) >= recovery)
            continue;
        trails->active |= 1u << i;
        trails->block[i].radius[0] = track->radius;
        trn_box *box = &trails->boxes[i];
        *box = (trn_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
        for (int step = 0; step < TRN_TRAIL_POINTS; step++) {
            float *point = trails->block[i].points[step];
            for (int axis = 0; axis < 3; axis++) {
                point[axis] = (float)(track->steps[step].position[axis] - camera->eye[axis]);
                box->low[axis] = trn_min(box->low[axis], point[axis] - track->radius - reach);
                box->high[axis] = trn_max(box->high[axis], point[axis] + track->radius + reach);
            }
            point[3] = 1.0f - (float)(time - track->steps[step].time) / recovery;
        }
    }
}

uint32_t trn_trails_touching(const trn_trails *trails, const trn_box *box)
{
    uint32_t touching = 0;
    for (int i = 0; i < TRN_TRAILS && trails->active >> i; i++) {
        const trn_box *own = &trails->boxes[i];
        if (trails->active >> i & 1 && own->low[0] < box->high[0] && box->low[0] < own->high[0] &&
            own->low[2] < box->high[2] && box->low[2] < own->high[2])
            touching |= 1u << i;
    }
    return touching;
}
