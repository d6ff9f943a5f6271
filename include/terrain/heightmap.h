/* Heightmaps: layers whose heights come from a grid of samples. Columns run toward +X and rows
 * toward +Z, so the top of a picture, north, is -Z. docs/heightmaps.md describes the formats. */
#ifndef TERRAIN_HEIGHTMAP_H
#define TERRAIN_HEIGHTMAP_H

#include <terrain/common.h>

/* A heightmap has from 2 to this many columns, and as many rows. A set of tiles may have more. */
#define TERRAIN_MAX_HEIGHTMAP_SIDE 16385

struct terrain_world;

typedef enum terrain_heightmap_format {
    TERRAIN_HEIGHTMAP_AUTO,        /* by the content, or else by the name's ending */
    TERRAIN_HEIGHTMAP_PNG,         /* levels: the brightness, in 1 to 16 bits */
    TERRAIN_HEIGHTMAP_TERRAIN_RGB, /* metres, in a picture's colours */
    TERRAIN_HEIGHTMAP_TERRARIUM,   /* metres, in a picture's colours */
    TERRAIN_HEIGHTMAP_R16,         /* levels: bare uint16_t */
    TERRAIN_HEIGHTMAP_R32,         /* metres: bare float */
    TERRAIN_HEIGHTMAP_PFM,         /* metres: a portable float map */
    TERRAIN_HEIGHTMAP_HGT,         /* metres: an SRTM tile */
    TERRAIN_HEIGHTMAP_R8,          /* levels: bare uint8_t */
    TERRAIN_HEIGHTMAP_S16,         /* metres: bare int16_t */
    TERRAIN_HEIGHTMAP_PGM,         /* levels: a binary portable grey map */
    TERRAIN_HEIGHTMAP_ASC,         /* metres: an ESRI ASCII grid */
    TERRAIN_HEIGHTMAP_TILES,       /* a set of tiles, packed by terrain_world_save_tiles */

    /* These need terrain::import. */
    TERRAIN_HEIGHTMAP_TIFF,   /* metres; levels if it has unsigned samples and no place on Earth */
    TERRAIN_HEIGHTMAP_EXR,    /* metres */
    TERRAIN_HEIGHTMAP_WEBP,   /* levels */
    TERRAIN_HEIGHTMAP_PICTURE /* levels: BMP, TGA, JPEG or PPM */
} terrain_heightmap_format;

typedef enum terrain_byte_order {
    TERRAIN_BYTE_ORDER_AUTO,
    TERRAIN_BYTE_ORDER_LITTLE,
    TERRAIN_BYTE_ORDER_BIG
} terrain_byte_order;

typedef enum terrain_edge {
    TERRAIN_EDGE_CLAMP,  /* the outermost samples go on for ever */
    TERRAIN_EDGE_REPEAT, /* the first column follows the last, one spacing further */
    TERRAIN_EDGE_FADE,   /* beyond the map, the layer gives way to the layers before it */
    TERRAIN_EDGE_SETTLE /* the land goes on, and sinks into its sea or a plain as high as its rim */
} terrain_edge;

/* What a sample's value is. */
typedef enum terrain_height_unit {
    TERRAIN_UNIT_AUTO, /* as the file says, or as its format has it */
    TERRAIN_UNIT_METERS,
    TERRAIN_UNIT_FEET,
    TERRAIN_UNIT_LEVELS /* from height_min to height_max; for floats, those are 0 and 1 */
} terrain_height_unit;

/* Which way the y in tiles' names runs. AUTO goes by how their edges fit, here and below. */
typedef enum terrain_tile_rows {
    TERRAIN_TILE_ROWS_AUTO,
    TERRAIN_TILE_ROWS_SOUTHWARD,
    TERRAIN_TILE_ROWS_NORTHWARD
} terrain_tile_rows;

/* Whether a tile's last column and row are also its neighbours' first. */
typedef enum terrain_tile_edges {
    TERRAIN_TILE_EDGES_AUTO,
    TERRAIN_TILE_EDGES_SHARED,
    TERRAIN_TILE_EDGES_SEPARATE
} terrain_tile_edges;

typedef struct terrain_heightmap_layer {
    /* UTF-8; with `data`, only a name, which may be empty. A folder, or a name with a * in it, is a
     * set of tiles. */
    char file[1024];

    /* The content of a file, used in place of `file` unless NULL. A world copies it; in
     * terrain_world_get_config it is that copy, which lasts while a layer uses it. */
    const void *data;
    size_t data_size;

    terrain_heightmap_format format;
    terrain_byte_order byte_order; /* of bare samples */
    uint32_t columns, rows;        /* of bare samples; 0: from the size, as a square if both are */

    float spacing;                /* between samples; 0: the file's own, and otherwise 10 */
    float spacing_z;              /* between rows, where that differs; otherwise 0 */
    float height_min, height_max; /* of the lowest and highest level that the format can hold */
    double origin_x, origin_z;    /* where the map's middle lies */
    terrain_edge edge;
    float fade_width; /* as a share of the map's shorter side */

    /* Corrects what 1.0 misread, such as no-data marks and signed samples. True by default, but
     * false in a world file of format 1, which keeps its heights. */
    bool corrections;
    terrain_height_unit unit;
    double nodata;   /* with `corrections`, samples of this value in the file are voids */
    bool smooth;     /* evens out the terraces of 8-bit levels, within their rounding */
    float sea_depth; /* a sea that is stored as 0 gets a floor this deep */

    terrain_tile_rows tile_rows;
    terrain_tile_edges tile_edges;
    uint32_t tile_memory; /* in MB, for the tiles in use; 0 is 32 */
} terrain_heightmap_layer;

/* A heightmap as it was decoded and placed. Heights are before the layer's amplitude and offset. */
typedef struct terrain_heightmap_info {
    terrain_heightmap_format format;
    uint32_t columns, rows;
    double x, z; /* of the first sample */
    double spacing_x, spacing_z;
    float lowest, highest;
    bool has_sea;   /* much of it lies flat at a value of 0, or below 0 m */
    bool in_levels; /* its heights come from height_min and height_max */

    /* Its coordinate system on Earth, or 0: 4326 for degrees, 3857 for Web Mercator, or a UTM
     * zone's on WGS 84. Then in that system's units, its first sample and the steps to the next. */
    uint32_t epsg;
    double east, north, step_east, step_south;
} terrain_heightmap_info;

/* Describes layers[layer]. Returns false if that is not a heightmap. */
TERRAIN_API bool terrain_world_heightmap(const struct terrain_world *world, uint32_t layer,
                                         terrain_heightmap_info *info);

/* From degrees of latitude and longitude to a world position, and back, by the first heightmap that
 * has a place on Earth. False if none has. The position may lie outside the map. */
TERRAIN_API bool terrain_world_from_degrees(const struct terrain_world *world, double latitude,
                                            double longitude, double *x, double *z);
TERRAIN_API bool terrain_world_to_degrees(const struct terrain_world *world, double x, double z,
                                          double *latitude, double *longitude);

#endif
