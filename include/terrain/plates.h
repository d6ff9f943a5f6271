/* Tectonic plates: the source of a TERRAIN_SOURCE_PLATES layer. They fill a square map, which
 * repeats without a seam. docs/settings.md gives each field's range and default. */
#ifndef TERRAIN_PLATES_H
#define TERRAIN_PLATES_H

#include <terrain/common.h>

#define TERRAIN_MAX_PLATES 256
#define TERRAIN_MAX_PLATE_STEPS 100000

struct terrain_world;

typedef struct terrain_plate {
    double x, z;     /* the point that it grows from: wrapped into the map, to 1/4096 of that */
    float elevation; /* 0 to 1; only the differences between plates count */
    float direction; /* 0 is along -Z, 90 along +X */
    float speed;     /* metres a step; at most 1/512 of the map's size */
    float color[3];  /* for display only */
} terrain_plate;

typedef struct terrain_plates_config {
    uint32_t seed;       /* mixed with the world's seed */
    float size;          /* the side of the map */
    uint32_t resolution; /* cells along that side: 256, 512, 1024 or 2048 */

    uint32_t count; /* of the plates that the seed makes */
    float land;     /* the share of those that are continents */
    float speed;    /* of the fastest of them, in metres a step */

    float warp;                  /* how far borders wander, as a share of a plate's width */
    uint32_t smoothing;          /* passes; each reaches 1/256 of the map */
    float start_low, start_high; /* the part of 0 to 1 that the smoothed plates are remapped to */
    float roughness;             /* relief inside the plates, as a share of that part */

    uint32_t steps;   /* of drift */
    float belt_width; /* of the land that a border deforms */
    float uplift;     /* how fast collisions raise ranges */
    float rifting;    /* how fast parting plates sink a rift */

    uint32_t placed_count; /* 0, or from 2: these plates replace the seed's */
    terrain_plate placed[TERRAIN_MAX_PLATES];
} terrain_plates_config;

/* A view of a world's plates. Cell (column, row) has index row * resolution + column, and lies at
 * (x, z) = (column, row) * size / resolution. */
typedef struct terrain_plate_map {
    double size;
    uint32_t resolution;
    const uint8_t *ids;      /* each cell's index into `plates` */
    const float *elevations; /* each cell's, 0 to 1 */
    uint32_t plate_count;
    const terrain_plate *plates; /* the seed's or the placed ones, with x and z from 0 to size */
} terrain_plate_map;

/* A plate at the origin that stands still. */
TERRAIN_API terrain_plate terrain_plate_defaults(void);

/* The map that the world's heights come from. Its arrays are the world's, and valid until the world
 * next changes. Fails with TERRAIN_ERROR_UNSUPPORTED if the world has no plates layer. */
TERRAIN_API terrain_result terrain_world_plate_map(const struct terrain_world *world,
                                                   terrain_plate_map *map, terrain_error *error);

#endif
