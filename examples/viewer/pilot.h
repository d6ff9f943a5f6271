/* Who moves the camera, and how. It knows no window. */
#ifndef EXAMPLES_VIEWER_PILOT_H
#define EXAMPLES_VIEWER_PILOT_H

#include "flyover.h"

typedef enum pilot_mode {
    PILOT_FLYOVER,
    PILOT_FLY,
    PILOT_WALK
} pilot_mode;

/* One frame's wishes. Any of them ends a flyover. */
typedef struct pilot_input {
    double right, up, forward; /* -1 to 1 */
    double turn, tilt;         /* degrees, to the right and upward */
    bool hurry;
} pilot_input;

typedef struct pilot {
    camera eye;
    pilot_mode mode;
    double pace; /* multiplies the speed */
    double velocity[3];
    flyover flight;
} pilot;

/* Indexed by pilot_mode; ends with NULL. */
extern const char *const pilot_mode_names[];

pilot pilot_start(camera eye, pilot_mode mode);
void pilot_set_mode(pilot *self, pilot_mode mode);

/* The camera stays above the ground, and inside the world. */
void pilot_advance(pilot *self, const terrain_world *world, pilot_input input, double seconds);

/* Goes to another place, as high above the ground or the water as it was. */
void pilot_jump(pilot *self, const terrain_world *world, double x, double z);

/* The camera's height above the ground or the water. */
double pilot_clearance(const pilot *self, const terrain_world *world);

/* The walker's legs, relative to the eye. The radius is 0 in the air. */
terrain_pusher pilot_pusher(const pilot *self, const terrain_world *world);

#endif
