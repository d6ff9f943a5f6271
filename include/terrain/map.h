/* Artists' maps: pictures laid over the land, which say what covers it. The top of a picture is
 * north, -Z. Outside a map, the world's own rules hold. docs/maps.md describes them. */
#ifndef TERRAIN_MAP_H
#define TERRAIN_MAP_H

#include <terrain/common.h>

#define TERRAIN_MAX_MAPS 16

/* A map has from 1 to this many columns, and as many rows. */
#define TERRAIN_MAX_MAP_SIDE 8193

typedef enum terrain_map_kind {
    TERRAIN_MAP_SPLAT,  /* each channel is the share of one material */
    TERRAIN_MAP_COLOR,  /* the ground's colour, in sRGB; alpha says how much of it shows */
    TERRAIN_MAP_BIOME,  /* which biome lies where */
    TERRAIN_MAP_GRASS,  /* the density of grass, from black to white */
    TERRAIN_MAP_OBJECTS /* the density of objects */
} terrain_map_kind;

typedef struct terrain_map {
    char file[1024]; /* as a heightmap's `file`, `data` and `data_size` */
    const void *data;
    size_t data_size;

    terrain_map_kind kind;
    uint32_t target; /* the one kind of object that it is for, from 1; 0: all */
    float strength;

    /* The corner with the lowest coordinates, and the size. With a width of 0, the map covers the
     * first heightmap; with a depth of 0, its pixels are square. */
    double x, z, width, depth;
} terrain_map;

TERRAIN_API terrain_map terrain_map_defaults(void);

#endif
