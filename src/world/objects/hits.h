/* Rays against the collision shapes of objects. */
#ifndef TRN_WORLD_OBJECTS_HITS_H
#define TRN_WORLD_OBJECTS_HITS_H

#include <terrain/ray.h>

/* Replaces `hit`, which is the ground's, if the ray meets an object sooner. `direction` is the
 * ray's, of length 1, and `stretch` the distances between which it is over the world. */
terrain_result trn_hit_objects(const terrain_world *world, const terrain_ray *ray, uint32_t kinds,
                               const double direction[3], const double stretch[2],
                               terrain_ray_hit *hit, terrain_error *error);

#endif
