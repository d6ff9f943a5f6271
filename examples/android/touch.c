#include "touch.h"

#include <math.h>

#define TAP_TRAVEL 0.02 /* a finger that moves further is dragging */

static double spread(const fingers *pair)
{
    return fmax(hypot(pair->x[1] - pair->x[0], pair->y[1] - pair->y[0]), TAP_TRAVEL);
}

bool touch_follow(touch *self, fingers now, camera *eye)
{
    const fingers last = self->last;
    self->last = now;
    if (last.count == 0)
        self->travel = 0;
    if (now.count == 2)
        self->travel = INFINITY;

    if (now.count == 1 && last.count == 1) { /* the land follows the finger */
        const double across = now.x[0] - last.x[0], down = now.y[0] - last.y[0];
        self->travel += hypot(across, down);
        eye->yaw -= across * eye->fov;
        eye->pitch = fmin(fmax(eye->pitch + down * eye->fov, -90), 90);
    } else if (now.count == 2 && last.count == 2) {
        eye->fov = fmin(fmax(eye->fov * spread(&last) / spread(&now), 20), 90);
    }
    return now.count == 0 && last.count == 1 && self->travel < TAP_TRAVEL;
}
