/* Rays against the surface. */
#ifndef TERRAIN_RAY_H
#define TERRAIN_RAY_H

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
    float normal[3]; /* the triangle's, which points up whichever side was hit */
} terrain_ray_hit;

/* Finds where a ray first meets the surface, from either side. It passes through holes, and ignores
 * water and grass. A miss is not an error. */
TERRAIN_API terrain_result terrain_world_cast_ray(const terrain_world *world,
                                                  const terrain_ray *ray, terrain_ray_hit *hit,
                                                  terrain_error *error);

#endif
