#include "scene/slack.h"

/* A walk crosses this in ten frames. More would lift the horizon's nearest hills too little, and
 * widen the frustum by more than the 2 degrees that it costs now. */
static const trn_slack usual = {0.25f, 0.1f, 0.035f};

bool trn_slack_spans(trn_slack slack, const double from[3], const double to[3])
{
    return fabs(to[0] - from[0]) <= slack.across && fabs(to[1] - from[1]) <= slack.up &&
           fabs(to[2] - from[2]) <= slack.across;
}

bool trn_slack_holds(trn_slack slack, const trn_camera *anchor, const trn_camera *camera,
                     float view_distance)
{
    if (!trn_slack_spans(slack, anchor->eye, camera->eye) ||
        anchor->perspective != camera->perspective)
        return false;
    const float beyond = 2.0f * (view_distance + fabsf((float)camera->eye[1]));
    for (int i = 0; i < 6; i++) {
        const float *was = anchor->planes[i], *is = camera->planes[i];
        if (was[3] > beyond && is[3] > beyond)
            continue;
        const vec3 turned = {is[0] - was[0], is[1] - was[1], is[2] - was[2]};
        if (fabsf(is[3] - was[3]) > slack.turn || /* a metre's worth of it: see trn_slack_sees */
            turned[0] * turned[0] + turned[1] * turned[1] + turned[2] * turned[2] >
                slack.turn * slack.turn)
            return false;
    }
    return true;
}

trn_slack trn_slack_for(const trn_camera *before, const trn_camera *camera, float view_distance)
{
    const trn_slack none = {0}, step = {usual.across / 3, usual.up / 3, usual.turn / 3};
    const bool slow = trn_slack_holds(step, before, camera, view_distance);
    return slow && !trn_slack_holds(none, before, camera, view_distance) ? usual : none;
}

bool trn_slack_sees(trn_slack slack, const trn_camera *camera, const trn_box *box)
{
    float squared = 0.0f;
    for (int axis = 0; axis < 3; axis++) {
        const float farthest = trn_max(-box->low[axis], box->high[axis]);
        squared += farthest * farthest;
    }
    return trn_camera_sees_within(camera, box, slack.turn * (sqrtf(squared) + 1.0f));
}
