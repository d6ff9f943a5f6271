/* Visiting the objects of a world, with their feet on its surface. */
#ifndef TRN_WORLD_OBJECTS_LIST_H
#define TRN_WORLD_OBJECTS_LIST_H

#include <terrain/objects.h>

#include "world/grid.h"

/* No collision shape is wider than this, in metres, however large a game makes an object. */
#define TRN_MOST_SHAPE_RADIUS 32.0f

typedef void trn_object_visitor(const terrain_object *object, void *user);

/* Visits the objects whose feet are in a finite region, tile by tile. */
terrain_result trn_visit_objects(const terrain_world *world, terrain_region region,
                                 trn_object_visitor *visit, void *user, terrain_error *error);

#endif
