#include "pilot.h"

#include <math.h>

#define WALKING_SPEED 2.2 /* m/s */
#define HURRY 4.0
#define INERTIA 0.12         /* seconds to gather most of the speed, or to lose it */
#define LOWEST_CLEARANCE 0.3 /* keeps the near plane out of the ground */

const char *const pilot_mode_names[] = {"flyover", "fly", "walk", NULL};

pilot pilot_start(camera eye, pilot_mode mode)
{
    return (pilot){.eye = eye, .mode = mode, .pace = 1};
}

void pilot_set_mode(pilot *self, pilot_mode mode)
{
    *self = (pilot){.eye = self->eye, .mode = mode, .pace = self->pace};
}

double pilot_clearance(const pilot *self, const terrain_world *world)
{
    const double *position = self->eye.position;
    return position[1] - camera_floor(world, position[0], position[2]);
}

static void wanted_velocity(const pilot *self, const terrain_world *world, pilot_input input,
                            double velocity[3])
{
    const bool walking = self->mode == PILOT_WALK;
    camera ahead = self->eye, beside = {.yaw = self->eye.yaw + 90};
    if (walking)
        ahead.pitch = input.up = 0;
    double forward[3], right[3];
    camera_direction(&ahead, 0, 0, 1, forward);
    camera_direction(&beside, 0, 0, 1, right);

    /* A flyer's speed grows with its height, so that 30 km is half a minute from the grass. */
    double speed = walking ? WALKING_SPEED : 6 + 0.5 * fmax(pilot_clearance(self, world), 0);
    speed *= self->pace * (input.hurry ? HURRY : 1) / fmax(hypot(input.right, input.forward), 1);
    for (int i = 0; i < 3; i++)
        velocity[i] = (forward[i] * input.forward + right[i] * input.right) * speed;
    velocity[1] += input.up * speed;
}

static void steer(pilot *self, const terrain_world *world, pilot_input input, double seconds)
{
    camera *eye = &self->eye;
    eye->yaw = fmod(eye->yaw + input.turn, 360);
    eye->pitch = fmin(fmax(eye->pitch + input.tilt, -90), 90);

    const double clearance = pilot_clearance(self, world);
    const double blend = 1 - exp(-seconds / INERTIA);
    double wanted[3], next[3];
    wanted_velocity(self, world, input, wanted);
    for (int i = 0; i < 3; i++) {
        self->velocity[i] += (wanted[i] - self->velocity[i]) * blend;
        next[i] = eye->position[i] + self->velocity[i] * seconds;
    }
    const double floor = camera_floor(world, next[0], next[2]);
    if (isnan(floor))
        return;
    if (self->mode == PILOT_WALK)
        next[1] = floor + clearance + (CAMERA_EYE_HEIGHT - clearance) * blend;
    const double ground = terrain_world_height(world, next[0], next[2]);
    eye->position[0] = next[0];
    eye->position[1] =
        fmin(fmax(next[1], ground + LOWEST_CLEARANCE), ground + CAMERA_MAX_CLEARANCE);
    eye->position[2] = next[2];
}

void pilot_advance(pilot *self, const terrain_world *world, pilot_input input, double seconds)
{
    const bool touched = input.right != 0 || input.up != 0 || input.forward != 0 ||
                         input.turn != 0 || input.tilt != 0;
    if (self->mode == PILOT_FLYOVER && touched)
        pilot_set_mode(self, PILOT_FLY);
    if (self->mode == PILOT_FLYOVER)
        flyover_advance(&self->flight, &self->eye, world, seconds);
    else
        steer(self, world, input, seconds);
}

void pilot_jump(pilot *self, const terrain_world *world, double x, double z)
{
    const double y = camera_floor(world, x, z) + pilot_clearance(self, world);
    if (isnan(y))
        return;
    self->eye.position[0] = x;
    self->eye.position[1] = y;
    self->eye.position[2] = z;
}

terrain_pusher pilot_pusher(const pilot *self, const terrain_world *world)
{
    if (self->mode != PILOT_WALK)
        return (terrain_pusher){0};
    return (terrain_pusher){.position = {0, 0.4f - (float)pilot_clearance(self, world), 0},
                            .radius = 0.7f};
}
