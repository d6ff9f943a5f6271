/* Questions about the surface. They need no OpenGL, work anywhere in the world, and give the same
 * bits on every processor. */
#ifndef TERRAIN_QUERY_H
#define TERRAIN_QUERY_H

#include <terrain/world.h>

#define TERRAIN_NO_BIOME UINT32_MAX

typedef struct terrain_biome_sample {
    uint32_t id;                       /* an index into terrain_world_config.biomes */
    float weights[TERRAIN_MAX_BIOMES]; /* each biome's part in the blend; they sum to 1 */
    double center[2];                  /* x and z of the Voronoi cell's point, before warping */
    double border_distance;            /* to the cell's edge, measured before warping */
} terrain_biome_sample;

/* Where a batch's answers go: arrays with an entry for each point. Any may be NULL. Outside the
 * world, the height and the normal are NaN and the biome's id is TERRAIN_NO_BIOME. */
typedef struct terrain_samples {
    double *heights;
    float *normals; /* three for each point */
    terrain_biome_sample *biomes;
} terrain_samples;

/* Point `row * columns + column` lies at (x + column * step_x, z + row * step_z). */
typedef struct terrain_grid {
    double x, z;
    double step_x, step_z;
    uint32_t columns, rows;
} terrain_grid;

typedef struct terrain_underfoot {
    double height;
    float normal[3];
    uint32_t biome;
    terrain_material material;           /* the one with the largest share */
    float shares[TERRAIN_MAX_MATERIALS]; /* of each material; they sum to 1 */
    float grass_height;                  /* the mean over the ground, where bare counts as 0 */
    float water_depth;                   /* 0 on dry land */
    bool hole;
} terrain_underfoot;

/* The height of the surface, or NaN where there is no answer, as outside the world. Over a hole it
 * is the height of the ground that was cut out. */
TERRAIN_API double terrain_world_height(const terrain_world *world, double x, double z);

/* The unit normal of the surface's triangle. Returns false where there is no answer. */
TERRAIN_API bool terrain_world_normal(const terrain_world *world, double x, double z,
                                      float normal[3]);

/* Returns false where there is no answer. */
TERRAIN_API bool terrain_world_biome(const terrain_world *world, double x, double z,
                                     terrain_biome_sample *sample);

/* Returns false where there is no answer. */
TERRAIN_API bool terrain_world_underfoot(const terrain_world *world, double x, double z,
                                         terrain_underfoot *underfoot);

/* The same bits as the calls for one point, several times as fast. `points` holds x and z for each
 * of `count` points. */
TERRAIN_API terrain_result terrain_world_sample_points(const terrain_world *world,
                                                       const double *points, size_t count,
                                                       const terrain_samples *samples,
                                                       terrain_error *error);

/* Faster still where the points are close enough to share the surface's vertices. */
TERRAIN_API terrain_result terrain_world_sample_grid(const terrain_world *world,
                                                     const terrain_grid *grid,
                                                     const terrain_samples *samples,
                                                     terrain_error *error);

#endif
