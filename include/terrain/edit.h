/* Changes to the land at run time. The picture, the grass, queries, rays and colliders all follow.
 * docs/edits.md gives each field's range and default. */
#ifndef TERRAIN_EDIT_H
#define TERRAIN_EDIT_H

#include <terrain/world.h>

#define TERRAIN_MAX_EDITS 1000000
#define TERRAIN_MAX_PATH_STATIONS 65536
#define TERRAIN_MAX_GRASS_MAP_SIDE 8192

typedef enum terrain_edit_kind {
    TERRAIN_EDIT_RAISE,       /* by `height` */
    TERRAIN_EDIT_LOWER,       /* by `height` */
    TERRAIN_EDIT_FLATTEN,     /* to `height`; a line runs from there to `end_height` */
    TERRAIN_EDIT_HOLE,        /* cuts each cell whose middle is in the shape; nothing fades */
    TERRAIN_EDIT_PAINT,       /* with `material` */
    TERRAIN_EDIT_MOW,         /* `strength` is the share of the blades' height that goes */
    TERRAIN_EDIT_CLEAR_GRASS, /* leaves soil */

    /* These have no shape. Each reads only `id`, `x`, `z` and the fields that it names. */
    TERRAIN_EDIT_REMOVE_OBJECT, /* `object`, whose foot is at (x, z) */
    TERRAIN_EDIT_ADD_OBJECT,    /* of `object_kind`, with `scale`, turned by `angle` */
    TERRAIN_EDIT_PATH           /* only listed: see terrain_world_path */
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

    uint64_t object;      /* a terrain_object's ID */
    uint32_t object_kind; /* an index into the world's kinds; it stands while there is that kind */
    float scale;          /* of that kind's own size; 0 counts as 1 */

    float grade_x, grade_z; /* tilt what is flattened: its rise for each metre from (x, z) */
} terrain_edit;

/* A place on the middle of a path's bed. Between two stations the bed is straight. */
typedef struct terrain_path_station {
    double x, z;
    float height;
    float verge; /* how far from the bed's edge the land is its own again */
} terrain_path_station;

/* A road or trail: a smooth curve through points, cut and filled to a grade. */
typedef struct terrain_path {
    uint32_t id; /* among the edits' IDs; 0 asks the world for the next one */
    terrain_material material;
    float width;
    float verge;     /* the narrowest; it widens beside deep cuts and high fills */
    float max_grade; /* rise over run */

    const double *points; /* x and z of each */
    size_t point_count;   /* at least 2 */

    /* The profile. Leave it empty, and the world fits one to the land as it is at that moment. Give
     * the one that terrain_world_path returned, and the path is the same on any machine, whatever
     * edits that one has yet to receive. */
    const terrain_path_station *stations;
    size_t station_count;
} terrain_path;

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

/* A track of soil, 3 m wide, with no points yet. */
TERRAIN_API terrain_path terrain_path_defaults(void);

/* Adds a path as one edit, of the kind TERRAIN_EDIT_PATH. The world copies the arrays. */
TERRAIN_API terrain_result terrain_world_add_path(terrain_world *world, const terrain_path *path,
                                                  uint32_t *id, terrain_error *error);

/* The path with this ID, with its profile. The arrays last while this world holds the path. */
TERRAIN_API terrain_result terrain_world_path(const terrain_world *world, uint32_t id,
                                              terrain_path *path, terrain_error *error);

/* Leaves the world exactly as if the edit had never been made. Later paths keep their profiles. */
TERRAIN_API terrain_result terrain_world_remove_edit(terrain_world *world, uint32_t id,
                                                     terrain_error *error);

TERRAIN_API size_t terrain_world_edit_count(const terrain_world *world);

/* Lists the edits whose IDs are above `after`, in order, and returns how many it wrote. */
TERRAIN_API size_t terrain_world_edits(const terrain_world *world, uint32_t after,
                                       terrain_edit *edits, size_t capacity);

/* Replaces the world's grass map; NULL removes it. World files hold it. */
TERRAIN_API terrain_result terrain_world_set_grass_map(terrain_world *world,
                                                       const terrain_grass_map *map,
                                                       terrain_error *error);

#endif
