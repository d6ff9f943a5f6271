/* A ball in ODE, on ground that follows it through the endless world. */
#ifndef EXAMPLES_GAME_PHYSICS_H
#define EXAMPLES_GAME_PHYSICS_H

#include <terrain/terrain.h>

#include <ode/ode.h>

#define BALL_RADIUS 0.6

enum {
    PATCH_CELLS = 32,
    PATCH_VERTICES = (PATCH_CELLS + 1) * (PATCH_CELLS + 1),
    PATCH_SLOTS = 32
};

/* ODE reads a mesh from the game's memory. */
typedef struct patch {
    dGeomID geom; /* NULL for an empty slot */
    dTriMeshDataID mesh;
    float positions[3 * PATCH_VERTICES];
    uint32_t indices[6 * PATCH_CELLS * PATCH_CELLS];
} patch;

typedef struct physics {
    dWorldID world;
    dJointGroupID contacts;
    dBodyID ball;
    dGeomID sphere, trunk; /* the one trunk stands in for each tree in turn */
    terrain_collider_cache *cache;
    patch *patches; /* by the cache's slots */
} physics;

terrain_result physics_open(physics *self, const double ball[3], terrain_error *error);

/* Also accepts a zeroed one, and one that failed to open. */
void physics_close(physics *self);

terrain_result physics_step(physics *self, const terrain_world *world,
                            const terrain_placement *trees, size_t tree_count, double seconds,
                            terrain_error *error);

#endif
