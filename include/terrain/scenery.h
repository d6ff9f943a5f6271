/* What covers the land, materials and grass, and through its includes what surrounds it.
 * docs/settings.md gives each field's range and default, under the same name. */
#ifndef TERRAIN_SCENERY_H
#define TERRAIN_SCENERY_H

#include <terrain/common.h>
#include <terrain/sky.h>
#include <terrain/water.h>

#define TERRAIN_MAX_GRASS_KINDS 8
#define TERRAIN_MAX_MATERIALS 16 /* the built-in ones and the game's own together */
#define TERRAIN_MAX_OWN_MATERIALS 11
#define TERRAIN_MAX_MAPS 12
#define TERRAIN_MAX_MAP_SIDE 8192

typedef enum terrain_material {
    TERRAIN_MATERIAL_GRASS,
    TERRAIN_MATERIAL_ROCK,
    TERRAIN_MATERIAL_SAND,
    TERRAIN_MATERIAL_SNOW,
    TERRAIN_MATERIAL_SOIL,
    TERRAIN_MATERIAL_COUNT, /* of the built-in materials */

    /* terrain_world_config.materials[i] is TERRAIN_MATERIAL_OWN + i. */
    TERRAIN_MATERIAL_OWN = TERRAIN_MATERIAL_COUNT,
    TERRAIN_MATERIAL_NONE = TERRAIN_MAX_MATERIALS /* for a splat map's unused channels */
} terrain_material;

/* The built-in detail that a material is drawn with, until the game gives it pictures. */
typedef enum terrain_pattern {
    TERRAIN_PATTERN_EARTH,
    TERRAIN_PATTERN_RIPPLES,
    TERRAIN_PATTERN_GRAVEL,
    TERRAIN_PATTERN_LEAVES,
    TERRAIN_PATTERN_COBBLES,
    TERRAIN_PATTERN_PLAIN
} terrain_pattern;

/* A material of the game's own, which edits, paths and splat maps can lay. No grass grows on it. */
typedef struct terrain_material_config {
    char name[32];
    float color[3];
    terrain_pattern pattern;
    float roughness;
} terrain_material_config;

typedef enum terrain_map_kind {
    TERRAIN_MAP_SPLAT,  /* each channel is the share of one of `materials` */
    TERRAIN_MAP_COLOR,  /* the ground's sRGB colour; alpha lets the materials' own show through */
    TERRAIN_MAP_BIOMES, /* whose materials and grass lie here; see `biome_colors` */
    TERRAIN_MAP_GRASS,  /* red, or grey, is the share of the grass that grows */
    TERRAIN_MAP_OBJECTS /* the same for `object_kinds` */
} terrain_map_kind;

/* An artist's picture, laid over a part of the world with its top toward -Z. It moves no height,
 * and edits lie on top of it. docs/materials.md describes each kind. */
typedef struct terrain_map {
    terrain_map_kind kind;
    char file[1024]; /* UTF-8; with `data`, only a name, which may be empty */

    /* The content of a file, used in place of `file` unless NULL, as for a heightmap. */
    const void *data;
    size_t data_size;

    double origin_x, origin_z; /* where its middle lies */
    double width, depth;       /* both 0: it lies exactly on the first heightmap layer */
    float strength;            /* 0 to 1 */

    terrain_material materials[4]; /* of red, green, blue and alpha */
    char biome_colors[128];        /* as "2e8b57 f4d35e"; empty: red is the biome's index */
    uint32_t object_kinds;         /* bit i: it thins kind i */
} terrain_map;

/* Grown-over ground takes its colour from the grass kinds on it. */
typedef struct terrain_ground_config {
    float rock_color[3];
    float sand_color[3];
    float snow_color[3];
    float soil_color[3];
    float patch_size; /* of the dry and lush patches */
    float strata;     /* how plainly cliffs show level beds, as sandstone does, 0 to 1 */
} terrain_ground_config;

typedef struct terrain_grass_kind {
    char name[32];
    float density; /* the share of blades that it claims where it thrives, 0 to 1 */
    float height;
    float width;
    float tilt;      /* from upright, in still air */
    float bend;      /* 0 is straight, 1 fully arched */
    float stiffness; /* 0 lies down in a gust, 1 does not move */
    float clumping;  /* 0: each blade for itself; 1: a clump shares height, facing and kind */
    float root_color[3];
    float tip_color[3];
    float head_size; /* a flower or seed head, in blade widths; 0 for none */
    float head_color[3];

    float dryness_min, dryness_max; /* the patches that it grows in, 0 (lush) to 1 (dry) */
    float altitude_min, altitude_max;
    float slope_max;
    float shore_height; /* it keeps this far above the sea */
} terrain_grass_kind;

/* Brown earth. */
TERRAIN_API terrain_material_config terrain_material_defaults(void);

/* A splat map of grass, rock and sand on the first heightmap, without a file. */
TERRAIN_API terrain_map terrain_map_defaults(void);

/* Green meadow grass that grows anywhere. */
TERRAIN_API terrain_grass_kind terrain_grass_kind_defaults(void);

#endif
