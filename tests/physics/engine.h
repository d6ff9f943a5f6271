/* The little of a physics engine that the tests need. Positions are relative to the scene's origin,
 * since engines work in single precision. */
#ifndef TESTS_PHYSICS_ENGINE_H
#define TESTS_PHYSICS_ENGINE_H

#include <terrain/collider.h>

#define BALL_RADIUS 0.5

enum {
    MAX_BALLS = 200,
    MAX_PATCHES = 64
};

typedef struct engine {
    void *(*create)(bool meshes); /* of triangle meshes, or else of heightfields */
    void (*destroy)(void *scene);

    /* Replaces what is in `slot` by a collider with its origin at (x, 0, z), or by nothing. */
    void (*set_patch)(void *scene, uint32_t slot, const terrain_collider *collider, double x,
                      double z);

    /* Balls are numbered as they are added. They pass through each other. */
    void (*add_ball)(void *scene, const double position[3]);
    void (*get_ball)(void *scene, int ball, double position[3]);
    void (*step)(void *scene, double seconds);

    /* Where the engine's own ray, cast down from `top`, meets a patch; or NaN. */
    double (*ground)(void *scene, double x, double top, double z);
} engine;

TERRAIN_LINKAGE const engine *ode_engine(void);
TERRAIN_LINKAGE const engine *bullet_engine(void);

#endif
