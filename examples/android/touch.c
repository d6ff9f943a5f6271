#include "touch.h"

#include <math.h>

#define STICK_REACH 0.12 /* for full speed; twice as far hurries */
#define KNOB 0.06

static bool follow(touch_grip *grip, touch_event event)
{
    if (!grip->held || grip->first.finger != event.finger)
        return false;
    grip->last = event;
    grip->held = event.action != TOUCH_UP;
    return true;
}

button touch_follow(touch *self, touch_event event, double screen_width)
{
    const button under = menu_button_at(screen_width, event.x, event.y);
    const touch_event looked = self->look.last;
    if (event.action == TOUCH_CANCEL) {
        *self = (touch){0};
    } else if (event.action == TOUCH_DOWN) {
        touch_grip *grip = under != BUTTON_COUNT        ? &self->press
                           : event.x < screen_width / 3 ? &self->stick
                                                        : &self->look;
        if (!grip->held)
            *grip = (touch_grip){true, event, event};
    } else if (follow(&self->look, event)) {
        self->across += event.x - looked.x;
        self->down += event.y - looked.y;
    } else if (follow(&self->press, event)) {
        const touch_event first = self->press.first;
        if (event.action == TOUCH_UP && under == menu_button_at(screen_width, first.x, first.y))
            return under;
    } else {
        follow(&self->stick, event);
    }
    return BUTTON_COUNT;
}

pilot_input touch_take_input(touch *self, double field_of_view)
{
    pilot_input input = {.turn = self->across * field_of_view * 2,
                         .tilt = -self->down * field_of_view * 2};
    self->across = self->down = 0;
    if (self->stick.held) {
        const double right = (self->stick.last.x - self->stick.first.x) / STICK_REACH;
        const double forward = (self->stick.first.y - self->stick.last.y) / STICK_REACH;
        const double push = hypot(right, forward);
        input.right = right / fmax(push, 1);
        input.forward = forward / fmax(push, 1);
        input.hurry = push > 2;
    }
    return input;
}

static box around(touch_event point, double side)
{
    return (box){point.x - side / 2, point.y - side / 2, side, side};
}

void touch_draw(const touch *self, overlay *screen)
{
    if (!self->stick.held)
        return;
    overlay_fill(screen, around(self->stick.first, KNOB / 3), OVERLAY_PALE);
    overlay_fill(screen, around(self->stick.last, KNOB), OVERLAY_PALE);
}
