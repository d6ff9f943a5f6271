/* Heightmaps: layers whose heights come from a grid of samples. Columns run toward +X and rows
 * toward +Z, so the top of a picture, north, is -Z. docs/heightmaps.md describes the formats. */
#ifndef TERRAIN_HEIGHTMAP_H
#define TERRAIN_HEIGHTMAP_H

#include <terrain/common.h>

/* A heightmap has from 2 to this many columns, and as many rows. */
#define TERRAIN_MAX_HEIGHTMAP_SIDE 16385

struct terrain_world;

typedef enum terrain_heightmap_format {
    TERRAIN_HEIGHTMAP_AUTO,        /* by the content, or else by the name's ending */
    TERRAIN_HEIGHTMAP_PNG,         /* levels: the brightness, in 1 to 16 bits */
    TERRAIN_HEIGHTMAP_TERRAIN_RGB, /* metres, in a PNG's colours */
    TERRAIN_HEIGHTMAP_TERRARIUM,   /* metres, in a PNG's colours */
    TERRAIN_HEIGHTMAP_R16,         /* levels: bare uint16_t */
    TERRAIN_HEIGHTMAP_R32,         /* metres: bare float */
    TERRAIN_HEIGHTMAP_PFM,         /* metres: a portable float map */
    TERRAIN_HEIGHTMAP_HGT          /* metres: an SRTM tile */
} terrain_heightmap_format;

typedef enum terrain_byte_order {
    TERRAIN_BYTE_ORDER_AUTO,
    TERRAIN_BYTE_ORDER_LITTLE,
    TERRAIN_BYTE_ORDER_BIG
} terrain_byte_order;

typedef enum terrain_edge {
    TERRAIN_EDGE_CLAMP,  /* the outermost samples go on for ever */
    TERRAIN_EDGE_REPEAT, /* the first column follows the last, one spacing further */
    TERRAIN_EDGE_FADE    /* beyond the map, the layer gives way to the layers before it */
} terrain_edge;

typedef struct terrain_heightmap_layer {
    char file[1024]; /* UTF-8; with `data`, only a name, which may be empty */

    /* The content of a file, used in place of `file` unless NULL. A world copies it; in
     * terrain_world_get_config it is that copy, which lasts while a layer uses it. */
    const void *data;
    size_t data_size;

    terrain_heightmap_format format;
    terrain_byte_order byte_order; /* of bare samples */
    uint32_t columns, rows;        /* of bare samples; 0: from the size, as a square if both are */

    float spacing;                /* between samples; 0: an SRTM tile's own, and otherwise 10 */
    float spacing_z;              /* between rows, where that differs; otherwise 0 */
    float height_min, height_max; /* of the lowest and highest level that the format can hold */
    double origin_x, origin_z;    /* where the map's middle lies */
    terrain_edge edge;
    float fade_width; /* as a share of the map's shorter side */
} terrain_heightmap_layer;

/* A heightmap as it was decoded and placed. Heights are before the layer's amplitude and offset. */
typedef struct terrain_heightmap_info {
    terrain_heightmap_format format;
    uint32_t columns, rows;
    double x, z; /* of the first sample */
    double spacing_x, spacing_z;
    float lowest, highest;
} terrain_heightmap_info;

/* Describes layers[layer]. Returns false if that is not a heightmap. */
TERRAIN_API bool terrain_world_heightmap(const struct terrain_world *world, uint32_t layer,
                                         terrain_heightmap_info *info);

#endif
