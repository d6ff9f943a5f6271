/* Balls in ODE, on ground that follows them through the endless world. */
#ifndef EXAMPLES_GAME_PHYSICS_H
#define EXAMPLES_GAME_PHYSICS_H

#include <terrain/terrain.h>

#include <ode/ode.h>

#define BALL_RADIUS 0.6
#define FLOAT_RADIUS 0.3

enum {
    PATCH_CELLS = 32,
    PATCH_VERTICES = (PATCH_CELLS + 1) * (PATCH_CELLS + 1),
    MAX_BALLS = 9,
    PATCH_SLOTS = 8 * MAX_BALLS /* each needs 4 at most, and the rest save making them again */
};

/* ODE reads a mesh from the game's memory. */
typedef struct patch {
    dGeomID geom; /* NULL for an empty slot */
    dTriMeshDataID mesh;
    float positions[3 * PATCH_VERTICES];
    uint32_t indices[6 * PATCH_CELLS * PATCH_CELLS];
} patch;

typedef struct ball {
    dBodyID body;
    dGeomID sphere;
    double radius;
    double drifted; /* metres that it has gone downstream */
} ball;

typedef struct physics {
    dWorldID world;
    dJointGroupID contacts;
    ball balls[MAX_BALLS]; /* the player's, and then the floats */
    int ball_count;
    dGeomID trunk, boulder; /* these stand in for each object in turn */
    terrain_collider_cache *cache;
    patch *patches; /* by the cache's slots */
} physics;

terrain_result physics_open(physics *self, const double start[3], terrain_error *error);

/* Also accepts a zeroed one, and one that failed to open. */
void physics_close(physics *self);

/* Puts ball `index` at a place. It is a new float if `index` is the count of them. */
void physics_throw(physics *self, int index, const double place[3], const double velocity[3]);

/* The balls meet the ground, the water, the world's objects, the game's `trees` and each other. */
terrain_result physics_step(physics *self, const terrain_world *world,
                            const terrain_placement *trees, size_t tree_count, double seconds,
                            terrain_error *error);

#endif
