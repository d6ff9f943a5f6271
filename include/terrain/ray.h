/* Rays against the surface, and the objects on it. */
#ifndef TERRAIN_RAY_H
#define TERRAIN_RAY_H

#include <terrain/objects.h>
#include <terrain/world.h>

#define TERRAIN_MAX_RAY_LENGTH 1000000

typedef struct terrain_ray {
    double origin[3];
    double direction[3]; /* of any length but 0 */
    double length;       /* 0 to TERRAIN_MAX_RAY_LENGTH */
} terrain_ray;

/* All zero if nothing was hit. */
typedef struct terrain_ray_hit {
    bool found;
    bool from_below;
    double distance;
    double position[3];
    float normal[3];       /* the triangle's, which points up whichever side was hit */
    terrain_object object; /* its `id` is 0 for the ground. Otherwise `normal` is its shape's */
} terrain_ray_hit;

/* Finds where a ray first meets the surface, from either side. It passes through holes, and ignores
 * water, grass and objects. A miss is not an error. */
TERRAIN_API terrain_result terrain_world_cast_ray(const terrain_world *world,
                                                  const terrain_ray *ray, terrain_ray_hit *hit,
                                                  terrain_error *error);

/* The same, but it also meets the collision shapes of objects, unless it starts inside one. Bit i
 * of `kinds` admits kind i, and TERRAIN_ALL_OBJECT_KINDS all. It places the objects along its way,
 * as terrain_world_objects would. */
TERRAIN_API terrain_result terrain_world_cast_ray_with_objects(const terrain_world *world,
                                                               const terrain_ray *ray,
                                                               uint32_t kinds, terrain_ray_hit *hit,
                                                               terrain_error *error);

#endif
