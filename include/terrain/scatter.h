/* Places for things that the game draws itself. For those that the library draws, see objects.h. */
#ifndef TERRAIN_SCATTER_H
#define TERRAIN_SCATTER_H

#include <terrain/world.h>

/* A region's width and depth in spacings, multiplied, may reach this. */
#define TERRAIN_MAX_SCATTER_CELLS 16777216

#define TERRAIN_MAX_AVOIDED_SCATTERS 16

/* One kind of object. The filters look at the land without its edits, so that no edit adds or
 * removes an object unless `avoid_edits` asks for it. Their ranges include both ends. What avoids
 * something only loses objects: the others keep their places and IDs. */
typedef struct terrain_scatter_config {
    uint32_t seed;   /* mixed with the world's */
    float spacing;   /* no two objects are closer than this; 0.25 to 100,000 */
    float density;   /* the share of places that are taken, 0 to 1 */
    uint32_t biomes; /* bit i admits biome i */
    float slope_min, slope_max;
    float height_min, height_max;
    float scale_min, scale_max;

    bool avoid_water;            /* none stands under the sea, a lake or a river */
    bool avoid_edits;            /* none stands on a hole, a path or cleared ground */
    float clearance;             /* what is avoided below stays this far away; 0 to 64 */
    uint32_t avoid_object_kinds; /* bit i: the feet of the world's own objects of kind i */
    /* Other scatters to keep clear of: at most TERRAIN_MAX_AVOIDED_SCATTERS. Their own lists of
     * scatters to avoid are not followed. */
    const struct terrain_scatter_config *avoid_scatters;
    uint32_t avoid_scatter_count;
} terrain_scatter_config;

typedef struct terrain_placement {
    uint64_t id;        /* unique among the objects of one seed and spacing */
    double position[3]; /* on the surface as it is now */
    float normal[3];
    float rotation; /* about Y, from 0 up to 360 */
    float scale;
    uint32_t biome;
    bool hole; /* the ground under it is cut out */
} terrain_placement;

/* Objects at least 10 m apart, wherever the slope is 30 degrees or less. */
TERRAIN_API terrain_scatter_config terrain_scatter_defaults(void);

/* Sets `count` to the number of objects in a region, and writes the first `capacity` of them. A
 * region includes its low edges and not its high ones, so pieces add up to the whole. */
TERRAIN_API terrain_result terrain_world_scatter(const terrain_world *world,
                                                 const terrain_scatter_config *config,
                                                 terrain_region region,
                                                 terrain_placement *placements, size_t capacity,
                                                 size_t *count, terrain_error *error);

#endif
