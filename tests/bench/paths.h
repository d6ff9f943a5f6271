/* The camera's paths. Each depends on the world alone, so that runs can be compared. */
#ifndef TESTS_BENCH_PATHS_H
#define TESTS_BENCH_PATHS_H

#include "camera.h"

typedef struct path {
    camera_pose start;
    double speed;              /* m/s along -Z */
    double turn;               /* degrees a second */
    double reach;              /* the camera clears the highest ground this far ahead and behind */
    double climb_after, climb; /* seconds, and from then on m/s */
} path;

/* A walk from the origin. */
path path_meadow(void);

/* 100 m/s from the origin. */
path path_flight(void);

/* 30 m/s from the origin, seen from behind a car. */
path path_drive(void);

/* A walk through the densest wood near the origin, which then rises to 400 m. */
path path_forest(const terrain_world *world);

/* A low flight toward the running water that is nearest to the origin. */
path path_river(const terrain_world *world);

/* A slow turn on the highest point within 4 km of the origin each way. */
path path_peak(const terrain_world *world);

/* A slow turn on the dry point of that square that lies deepest below its surroundings. */
path path_valley(const terrain_world *world);

camera path_camera(const path *route, const terrain_world *world, double seconds);

#endif
