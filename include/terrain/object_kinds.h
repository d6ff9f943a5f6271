/* The kinds of tree, bush and rock that a world has, and where they stand. docs/settings.md gives
 * each field's range and default, under the same name. */
#ifndef TERRAIN_OBJECT_KINDS_H
#define TERRAIN_OBJECT_KINDS_H

#include <terrain/common.h>

#define TERRAIN_MAX_OBJECT_KINDS 16

/* The set in which every kind's bit is 1. */
#define TERRAIN_ALL_OBJECT_KINDS ((1u << TERRAIN_MAX_OBJECT_KINDS) - 1)

/* What the library generates for a kind, and the proportions that go with it. */
typedef enum terrain_object_form {
    TERRAIN_FORM_CONIFER,
    TERRAIN_FORM_BROADLEAF,
    TERRAIN_FORM_BIRCH,
    TERRAIN_FORM_BUSH,
    TERRAIN_FORM_DEAD_TREE,
    TERRAIN_FORM_BOULDER,
    TERRAIN_FORM_PINE,
    TERRAIN_FORM_FERN
} terrain_object_form;

/* What rays and a game's physics meet. */
typedef enum terrain_object_shape {
    TERRAIN_OBJECT_SHAPE_OF_FORM, /* a sphere for boulders, none for bushes, or else the trunk */
    TERRAIN_OBJECT_SHAPE_NONE,
    TERRAIN_OBJECT_SHAPE_CYLINDER, /* upright */
    TERRAIN_OBJECT_SHAPE_SPHERE
} terrain_object_shape;

/* One pattern of woods and open country, which all kinds share. */
typedef struct terrain_woods_config {
    uint32_t seed;
    float size;     /* of the broadest woods and clearings */
    float coverage; /* the share of the land that is wooded where trees can grow, 0 to 1 */
} terrain_woods_config;

typedef struct terrain_object_kind {
    char name[32];

    terrain_object_form form;
    uint32_t seed;        /* chooses its variants */
    float height;         /* of an average one; 0 for the form's own */
    float size_variation; /* 0: all alike; 0.5: from half to one and a half times as tall */
    float width;          /* scales the form's width */
    float foliage;        /* scales the number of its leaves */
    float leaf_color[3];  /* black for the form's own */
    float bark_color[3];  /* or stone's; black for the form's own */
    float color_variation;
    float stiffness; /* 1 does not move in the wind */

    float density;                     /* a hectare, where it thrives */
    float in_woods, at_edges, in_open; /* the share of that density in each, 0 to 1 */
    float grouping;                    /* 0: mixed evenly with the others; 1: in its own stands */
    float below_cliffs;                /* 0: anywhere; 1: only where steep rock stands above */
    float clearance;                   /* the radius that it keeps for itself; 0 for the form's */
    uint32_t biomes;                   /* bit i admits biome i */
    float altitude_min, altitude_max;
    float slope_min, slope_max;
    float dryness_min, dryness_max; /* 0 is wet and lush, and 1 dry */
    float shore_height;             /* it keeps this far above water */

    terrain_object_shape shape;
    float shape_radius; /* for an average one; 0 for the form's own */
} terrain_object_kind;

/* Conifers that fill the woods. */
TERRAIN_API terrain_object_kind terrain_object_kind_defaults(void);

#endif
