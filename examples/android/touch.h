/* Touch controls: a drag turns the camera, a pinch zooms, and a tap stops or resumes the flight. */
#ifndef EXAMPLES_ANDROID_TOUCH_H
#define EXAMPLES_ANDROID_TOUCH_H

#include "camera.h"

/* Positions are from the top left, in heights of the screen. */
typedef struct fingers {
    uint32_t count; /* 0 to 2 */
    double x[2], y[2];
} fingers;

/* Starts zeroed. */
typedef struct touch {
    fingers last;
    double travel; /* since the first finger came down */
} touch;

/* Takes the fingers that are down after an event. Returns true if that event ended a tap. */
bool touch_follow(touch *self, fingers now, camera *eye);

#endif
