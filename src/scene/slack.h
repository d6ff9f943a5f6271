/* How far a camera may move before what was culled for it must be culled again.
 *
 * Culling is most of what an update costs the CPU, and a walking camera hardly moves from one frame
 * to the next. So the view is widened a little, and what it may see is kept for some frames. */
#ifndef TRN_SCENE_SLACK_H
#define TRN_SCENE_SLACK_H

#include "scene/camera.h"

typedef struct trn_slack {
    float across, up; /* metres */
    float turn;       /* radians */
} trn_slack;

/* For a camera that was `before` at its previous update. A camera that stands still needs none, and
 * one that would use it up at once gains nothing from any. */
trn_slack trn_slack_for(const trn_camera *before, const trn_camera *camera, float view_distance);

/* Whether `camera` sees nothing that `anchor` did not, with that slack. Nothing is drawn beyond
 * `view_distance`, so a far plane out there does not count. */
bool trn_slack_holds(trn_slack slack, const trn_camera *anchor, const trn_camera *camera,
                     float view_distance);

/* Whether a point has kept within it. */
bool trn_slack_spans(trn_slack slack, const double from[3], const double to[3]);

/* All places, from the eye, at which a box may lie as the eye moves. With a `sign` of -1, the part
 * that it is sure to fill. */
static inline trn_box trn_slack_spread(trn_slack slack, trn_box box, float sign)
{
    for (int axis = 0; axis < 3; axis++) {
        box.low[axis] -= sign * (axis == 1 ? slack.up : slack.across);
        box.high[axis] += sign * (axis == 1 ? slack.up : slack.across);
    }
    return box;
}

/* Whether the camera may see a box, once spread, as it turns. */
bool trn_slack_sees(trn_slack slack, const trn_camera *camera, const trn_box *box);

#endif
