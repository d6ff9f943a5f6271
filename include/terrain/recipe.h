/* The shape of the land: a stack of height layers, and the biomes that vary it.
 * docs/settings.md gives each field's range and default, under the same name. */
#ifndef TERRAIN_RECIPE_H
#define TERRAIN_RECIPE_H

#include <terrain/common.h>
#include <terrain/heightmap.h>

#define TERRAIN_MAX_HEIGHT_LAYERS 12
#define TERRAIN_MAX_OCTAVES 16
#define TERRAIN_MAX_WARP_OCTAVES 4
#define TERRAIN_MAX_FILTERS 4
#define TERRAIN_MAX_BIOMES 16
#define TERRAIN_MAX_EROSION_OCTAVES 8

typedef enum terrain_source {
    TERRAIN_SOURCE_NOISE,
    TERRAIN_SOURCE_HEIGHTMAP,
    TERRAIN_SOURCE_PLATES
} terrain_source;

/* How a layer meets the height of the layers before it, which starts at 0. */
typedef enum terrain_combine {
    TERRAIN_COMBINE_ADD,
    TERRAIN_COMBINE_MULTIPLY,
    TERRAIN_COMBINE_MASK,   /* added in full where that height is mask_high, not at mask_low */
    TERRAIN_COMBINE_REPLACE /* a heightmap that fades at its edge uncovers that height again */
} terrain_combine;

typedef enum terrain_noise {
    TERRAIN_NOISE_SIMPLEX,
    TERRAIN_NOISE_GRADIENT, /* Perlin's */
    TERRAIN_NOISE_VALUE,
    TERRAIN_NOISE_WORLEY,
    TERRAIN_NOISE_FACETS /* angular peaks, between valleys that all join up */
} terrain_noise;

typedef enum terrain_interpolation {
    TERRAIN_INTERPOLATION_COSINE,
    TERRAIN_INTERPOLATION_LINEAR,
    TERRAIN_INTERPOLATION_QUINTIC
} terrain_interpolation;

typedef enum terrain_sum {
    TERRAIN_SUM_FBM,
    TERRAIN_SUM_RIDGED, /* sharp crests, smoother valleys */
    TERRAIN_SUM_BILLOW, /* round tops, sharp creases */
    TERRAIN_SUM_DAMPED  /* fine octaves weaken on steep ground */
} terrain_sum;

typedef enum terrain_filter {
    TERRAIN_FILTER_NONE,
    TERRAIN_FILTER_SIN,
    TERRAIN_FILTER_ABS,
    TERRAIN_FILTER_SQRT, /* keeps the sign: v / sqrt(|v| + 0.01) */
    TERRAIN_FILTER_SIN_ABS,
    TERRAIN_FILTER_TERRACE,
    TERRAIN_FILTER_POWER /* keeps the sign */
} terrain_filter;

/* A layer is offset + amplitude * filters(value). The value is a sum of octaves, of which the first
 * spans -1 to 1; or a heightmap's metres; or the plates' elevation, 0 to 1. */
typedef struct terrain_height_layer {
    terrain_source source;
    terrain_combine combine;
    float amplitude;
    float offset;
    float mask_low, mask_high;
    bool follows_biomes; /* obeys each biome's `octaves` and `sharpness` */

    terrain_noise noise;
    terrain_interpolation interpolation; /* of value noise */
    bool smoothed;                       /* value noise is averaged over its neighbours */
    terrain_sum sum;
    uint32_t seed; /* mixed with the world's seed and the layer's position in the stack */
    float wavelength;
    uint32_t octaves;
    float lacunarity;
    float persistence;
    float damping; /* of TERRAIN_SUM_DAMPED */
    float stretch; /* features are this many times longer along `angle` */
    float angle;

    float warp; /* how far the noise is pushed sideways */
    float warp_wavelength;
    uint32_t warp_octaves;

    terrain_filter filters[TERRAIN_MAX_FILTERS]; /* applied in order */
    float sin_frequency;
    float terrace_steps; /* per unit of value */
    float terrace_sharpness;
    float exponent; /* of TERRAIN_FILTER_POWER */

    terrain_heightmap_layer heightmap;
} terrain_height_layer;

/* The Voronoi cells that each have one biome. */
typedef struct terrain_biome_map {
    uint32_t seed;
    float cell_size;
    float blend; /* the width of a border, as a share of cell_size */
    float warp;  /* how far borders wander, as a share of cell_size */
} terrain_biome_map;

typedef struct terrain_biome {
    char name[32];
    float share; /* of the cells, relative to the other biomes' */

    float height_scale; /* height = layers * height_scale + height_offset */
    float height_offset;
    float octaves;   /* how many of a layer's octaves show */
    float sharpness; /* 0 leaves a layer's value v alone; 1 makes it v * |v| */

    float rock_slope;   /* ground steeper than this is rock */
    float snow_height;  /* snow lies above this */
    float beach_height; /* sand reaches this far above the sea */
    float sand;         /* the share of level ground that is sand, 0 to 1 */
    float ground_tint[3];

    float grass;          /* the share of the remaining ground that is grown over, 0 to 1 */
    uint32_t grass_kinds; /* bit i lets grass kind i grow */
    float dryness;        /* the mean of the patches that decide between kinds, 0 to 1 */
    float grass_tint[3];
} terrain_biome;

/* Branching gullies, cut down the slopes of what the layers and biomes make. They are as deep as
 * the land is steep, so plains are left exactly as they are. All zeros is no erosion. */
typedef struct terrain_erosion_config {
    bool enabled;
    uint32_t seed;     /* mixed with the world's */
    float strength;    /* at 1, the largest gullies' flanks are as steep as the slope they cut */
    float wavelength;  /* from one of the largest gullies to the next */
    uint32_t octaves;  /* each is half as wide as the last, and branches off it */
    float persistence; /* how deep each octave is, relative to the last */
    float branching;   /* at 0 all gullies run straight downhill; at 1, across the larger ones */
    float roughness;   /* lower leaves flanks smooth, between ridges and creases that stay sharp */
    float min_slope;   /* land gentler than this is a plain */
} terrain_erosion_config;

/* Four octaves of simplex noise, added. */
TERRAIN_API terrain_height_layer terrain_height_layer_defaults(void);

/* Temperate grassland that leaves the relief as it is. */
TERRAIN_API terrain_biome terrain_biome_defaults(void);

#endif
