#include "flyover.h"

#include <math.h>

#define LONGEST_STEP 0.05 /* seconds; the springs below are stable up to ten times that */
#define LOOK_AHEAD 5.0    /* seconds of flight that the camera climbs for */
#define LOWEST 2.2        /* metres above the ground, at the bottom of a swoop */
#define HIGHEST 70.0
#define SWOOP_PERIOD 90.0
#define STRONGEST_PULL 10.0 /* m/s^2 */

static double clamp(double value, double low, double high)
{
    return fmin(fmax(value, low), high);
}

/* Moves `value` toward `target`, most of the way in `lag` seconds. */
static void follow(double *value, double target, double lag, double seconds)
{
    *value += (target - *value) * (1 - exp(-seconds / lag));
}

static double floor_toward(const camera *eye, const terrain_world *world, double turn,
                           double distance)
{
    const double yaw = (eye->yaw + turn) * RADIANS;
    return camera_floor(world, eye->position[0] + sin(yaw) * distance,
                        eye->position[2] - cos(yaw) * distance);
}

/* Degrees a second: toward the lower side, and in slow curves where the land is level. */
static double wanted_turn(const flyover *flight, const camera *eye, const terrain_world *world)
{
    const double distance = 120 + flight->speed * 8;
    const double left = floor_toward(eye, world, -25, distance);
    const double right = floor_toward(eye, world, 25, distance);
    return clamp((left - right) / distance * 25, -5, 5) + 1.5 * sin(flight->phase * 2.2);
}

/* The height from which a steady climb passes `clearance` above all the ground ahead. */
static double wanted_height(const flyover *flight, const camera *eye, const terrain_world *world,
                            double clearance)
{
    double height = -INFINITY;
    for (int i = 0; i <= 8; i++) {
        const double distance = flight->speed * LOOK_AHEAD * i / 8;
        height = fmax(height, floor_toward(eye, world, 0, distance) - 0.1 * distance);
    }
    return height + clearance;
}

static void step(flyover *flight, camera *eye, const terrain_world *world, double seconds)
{
    const double above = eye->position[1] - floor_toward(eye, world, 0, 0);
    const double turn = wanted_turn(flight, eye, world);
    if (isnan(above) || isnan(floor_toward(eye, world, 0, 1000))) {
        eye->yaw += 30 * seconds; /* the world ends ahead */
        return;
    }
    if (flight->phase == 0) /* join the swoop at this height */
        flight->phase =
            asin(sqrt(log(clamp(above, LOWEST, HIGHEST) / LOWEST) / log(HIGHEST / LOWEST)));
    flight->phase += 180 * RADIANS * seconds / SWOOP_PERIOD;
    const double swoop = pow(sin(flight->phase), 2);
    const double clearance = LOWEST * pow(HIGHEST / LOWEST, swoop);

    /* The ground streams past at much the same rate from any height. A cliff ahead slows it. */
    const double shortfall = wanted_height(flight, eye, world, clearance) - eye->position[1];
    follow(&flight->speed, fmin(2.5 + 0.55 * above, 45) / (1 + fmax(shortfall, 0) / 20), 2,
           seconds);
    follow(&flight->turn, turn, 3, seconds);

    /* A critically damped spring, of limited strength. */
    const double rate = 1.2;
    const double pull = rate * rate * fmax(shortfall, -20 - above / 4) - 2 * rate * flight->climb;
    flight->climb += clamp(pull, -STRONGEST_PULL, STRONGEST_PULL) * seconds;

    eye->yaw = fmod(eye->yaw + flight->turn * seconds, 360);
    eye->position[0] += sin(eye->yaw * RADIANS) * flight->speed * seconds;
    eye->position[2] -= cos(eye->yaw * RADIANS) * flight->speed * seconds;
    eye->position[1] =
        fmax(eye->position[1] + flight->climb * seconds, floor_toward(eye, world, 0, 0) + 1);

    const double distance = 150 + 5 * above;
    const double rise = floor_toward(eye, world, 0, distance) - eye->position[1];
    follow(&eye->pitch, clamp(atan2(rise, distance) / RADIANS * 0.6 - 3, -20, 12), 3, seconds);
}

void flyover_advance(flyover *flight, camera *eye, const terrain_world *world, double seconds)
{
    const int steps = (int)ceil(clamp(seconds, 0, 1) / LONGEST_STEP);
    for (int i = 0; i < steps; i++)
        step(flight, eye, world, fmin(seconds, 1) / steps);
}
