/* Changes to the land at run time. The picture, the grass, queries, rays and colliders all follow.
 * docs/physics.md gives each field's range and default. */
#ifndef TERRAIN_EDIT_H
#define TERRAIN_EDIT_H

#include <terrain/world.h>

#define TERRAIN_MAX_EDITS 1000000
#define TERRAIN_MAX_GRASS_MAP_SIDE 8192

typedef enum terrain_edit_kind {
    TERRAIN_EDIT_RAISE,      /* by `height` */
    TERRAIN_EDIT_LOWER,      /* by `height` */
    TERRAIN_EDIT_FLATTEN,    /* to `height`; a line runs from there to `end_height` */
    TERRAIN_EDIT_HOLE,       /* cuts each cell whose middle is in the shape; nothing fades */
    TERRAIN_EDIT_PAINT,      /* with `material` */
    TERRAIN_EDIT_MOW,        /* `strength` is the share of the blades' height that goes */
    TERRAIN_EDIT_CLEAR_GRASS /* leaves soil */
} terrain_edit_kind;

typedef enum terrain_edit_shape {
    TERRAIN_SHAPE_DISC, /* `radius` around (x, z) */
    TERRAIN_SHAPE_BOX,  /* `width` by `depth` around (x, z), turned by `angle` */
    TERRAIN_SHAPE_LINE  /* `radius` around the line from (x, z) to (end_x, end_z) */
} terrain_edit_shape;

/* Plain data, without padding. Edits apply in the order of their IDs, so worlds that hold the same
 * edits agree, in whatever order those arrived. */
typedef struct terrain_edit {
    uint32_t id; /* 0 asks the world for the next one */
    terrain_edit_kind kind;
    terrain_edit_shape shape;
    terrain_material material;

    double x, z;
    double end_x, end_z;
    float radius;
    float width, depth; /* along x and z at angle 0 */
    float angle;        /* the compass direction of the depth: 0 is toward -Z and 90 toward +X */
    float falloff;      /* the edit is whole inside its shape, and fades over this much around it */

    float height, end_height;
    float strength; /* 0 to 1 */
} terrain_edit;

/* Where the game lets grass grow. Outside the region it all does. */
typedef struct terrain_grass_map {
    terrain_region region;  /* the first and last samples lie on its edges */
    uint32_t columns, rows; /* 2 to TERRAIN_MAX_GRASS_MAP_SIDE */
    const float *densities; /* 0 to 1, in rows along x, from the lowest z */
} terrain_grass_map;

/* Raises a disc at the origin. */
TERRAIN_API terrain_edit terrain_edit_defaults(void);

/* Writes the edit's ID to `id`, which may be NULL. An ID that is in use is an error. */
TERRAIN_API terrain_result terrain_world_add_edit(terrain_world *world, const terrain_edit *edit,
                                                  uint32_t *id, terrain_error *error);

/* Leaves the world exactly as if the edit had never been made. */
TERRAIN_API terrain_result terrain_world_remove_edit(terrain_world *world, uint32_t id,
                                                     terrain_error *error);

TERRAIN_API size_t terrain_world_edit_count(const terrain_world *world);

/* Lists the edits whose IDs are above `after`, in order, and returns how many it wrote. */
TERRAIN_API size_t terrain_world_edits(const terrain_world *world, uint32_t after,
                                       terrain_edit *edits, size_t capacity);

/* Replaces the world's grass map; NULL removes it. World files do not hold it. */
TERRAIN_API terrain_result terrain_world_set_grass_map(terrain_world *world,
                                                       const terrain_grass_map *map,
                                                       terrain_error *error);

#endif
