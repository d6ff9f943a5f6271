/* Touch controls. A finger takes its part from where it lands: on a button it presses it, on the
 * left third of the screen it is a stick that moves the camera, and elsewhere it looks around.
 * Positions are as in overlay.h. */
#ifndef EXAMPLES_ANDROID_TOUCH_H
#define EXAMPLES_ANDROID_TOUCH_H

#include "menu.h"
#include "pilot.h"

typedef enum touch_action {
    TOUCH_DOWN,
    TOUCH_MOVE,
    TOUCH_UP,
    TOUCH_CANCEL /* of all fingers */
} touch_action;

typedef struct touch_event {
    touch_action action;
    int32_t finger; /* the same for as long as it is down */
    double x, y;
} touch_event;

typedef struct touch_grip {
    bool held;
    touch_event first, last;
} touch_grip;

/* Starts zeroed. */
typedef struct touch {
    touch_grip press, stick, look;
    double across, down; /* that the looking finger has moved since the last frame */
} touch;

/* Returns the button that the event taps, or BUTTON_COUNT. */
button touch_follow(touch *self, touch_event event, double screen_width);

/* What the fingers have asked of the camera since the last call. */
pilot_input touch_take_input(touch *self, double field_of_view);

/* Shows the stick while it is held. */
void touch_draw(const touch *self, overlay *screen);

#endif
