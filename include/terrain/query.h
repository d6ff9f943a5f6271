/* Questions about the surface. They need no OpenGL, work anywhere in the world, and give the same
 * bits on every processor. */
#ifndef TERRAIN_QUERY_H
#define TERRAIN_QUERY_H

#include <terrain/world.h>

typedef struct terrain_biome_sample {
    uint32_t id;                       /* an index into terrain_world_config.biomes */
    float weights[TERRAIN_MAX_BIOMES]; /* each biome's part in the blend; they sum to 1 */
    double center[2];                  /* x and z of the Voronoi cell's point, before warping */
    double border_distance;            /* to the cell's edge, measured before warping */
} terrain_biome_sample;

/* The height of the surface, or NaN where there is no answer, as outside the world. */
TERRAIN_API double terrain_world_height(const terrain_world *world, double x, double z);

/* The unit normal of the surface's triangle. Returns false where there is no answer. */
TERRAIN_API bool terrain_world_normal(const terrain_world *world, double x, double z,
                                      float normal[3]);

/* Returns false where there is no answer. */
TERRAIN_API bool terrain_world_biome(const terrain_world *world, double x, double z,
                                     terrain_biome_sample *sample);

#endif
