/* What covers the land, materials and grass, and through its includes what surrounds it.
 * docs/settings.md gives each field's range and default, under the same name. */
#ifndef TERRAIN_SCENERY_H
#define TERRAIN_SCENERY_H

#include <terrain/common.h>
#include <terrain/sky.h>
#include <terrain/water.h>

#define TERRAIN_MAX_GRASS_KINDS 8

typedef enum terrain_material {
    TERRAIN_MATERIAL_GRASS,
    TERRAIN_MATERIAL_ROCK,
    TERRAIN_MATERIAL_SAND,
    TERRAIN_MATERIAL_SNOW,
    TERRAIN_MATERIAL_SOIL,
    TERRAIN_MATERIAL_COUNT /* not a material; it grows if one is added */
} terrain_material;

/* Grown-over ground takes its colour from the grass kinds on it. */
typedef struct terrain_ground_config {
    float rock_color[3];
    float sand_color[3];
    float snow_color[3];
    float soil_color[3];
    float patch_size; /* of the dry and lush patches */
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

/* Green meadow grass that grows anywhere. */
TERRAIN_API terrain_grass_kind terrain_grass_kind_defaults(void);

#endif
