/* The trees, bushes and rocks that stand in a world. These are the ones that its renderers draw,
 * and they are the same on every processor. docs/objects.md is the guide. */
#ifndef TERRAIN_OBJECTS_H
#define TERRAIN_OBJECTS_H

#include <terrain/object_kinds.h>
#include <terrain/world.h>

/* A region that is listed may cover this many square metres, counting each side as at least 64. */
#define TERRAIN_MAX_OBJECT_AREA 1073741824

/* An object's shape for collisions. */
typedef struct terrain_object_collider {
    terrain_object_shape shape; /* never TERRAIN_OBJECT_SHAPE_OF_FORM */
    double center[3];
    float radius;
    float half_height; /* a sphere's is its radius */
} terrain_object_collider;

typedef struct terrain_object {
    /* Never 0. No edit changes it, nor the weather; settings that place objects anew do. An object
     * that the game added has the ID of the edit that added it. */
    uint64_t id;
    uint32_t kind;      /* an index into terrain_world_config.objects */
    uint32_t variant;   /* which of the kind's four shapes it has */
    double position[3]; /* its foot, on the surface as it is now */
    float rotation;     /* the compass angle that its model's -Z faces, from 0 up to 360 */
    float height;
    terrain_object_collider collider;
} terrain_object;

/* Sets `count` to the number of objects whose feet are in a region, and writes the first `capacity`
 * of them. A region includes its low edges and not its high ones, so pieces add up to the whole.
 * The world remembers what it worked out, so its allocator must be safe on the calling threads. */
TERRAIN_API terrain_result terrain_world_objects(const terrain_world *world, terrain_region region,
                                                 terrain_object *objects, size_t capacity,
                                                 size_t *count, terrain_error *error);

/* Fells an object that a list or a ray gave, by adding an edit: list, save, send and undo it as any
 * other. `edit_id` may be NULL. An object that no longer stands is an error. */
TERRAIN_API terrain_result terrain_world_remove_object(terrain_world *world,
                                                       const terrain_object *object,
                                                       uint32_t *edit_id, terrain_error *error);

/* Adds an object, likewise. It reads `kind`, x and z of `position`, `rotation`, and `height`, where
 * 0 is the kind's average. The object stands wherever there is ground, whatever the rules say. */
TERRAIN_API terrain_result terrain_world_add_object(terrain_world *world,
                                                    const terrain_object *object, uint32_t *edit_id,
                                                    terrain_error *error);

#endif
