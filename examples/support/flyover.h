/* A camera that flies by itself. It starts gently from wherever it is, steers along low ground,
 * and rises and sinks between the grass and the hilltops. */
#ifndef EXAMPLES_SUPPORT_FLYOVER_H
#define EXAMPLES_SUPPORT_FLYOVER_H

#include "camera.h"

/* Zeroed, it is at rest. */
typedef struct flyover {
    double phase; /* of its rising and sinking, in radians */
    double speed; /* m/s over the ground */
    double climb; /* m/s */
    double turn;  /* degrees a second */
} flyover;

void flyover_advance(flyover *flight, camera *eye, const terrain_world *world, double seconds);

#endif
