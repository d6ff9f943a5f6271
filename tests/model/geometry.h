/* What Mali's geometry pipeline does with one draw. It shades positions in batches of four
 * vertices, culls, shades the varyings of the batches that a surviving triangle uses, and lists
 * each survivor in the tiles that it may touch. */
#ifndef TESTS_MODEL_GEOMETRY_H
#define TESTS_MODEL_GEOMETRY_H

#include <stdbool.h>
#include <stdint.h>

#define GEOMETRY_RESTART UINT32_MAX

typedef struct geometry_draw {
    const uint32_t *indices; /* from 0 to `vertices`, or GEOMETRY_RESTART */
    uint32_t index_count, vertices, instances;
    const float (*positions)[4]; /* in clip space, for each vertex of each instance */
    uint32_t corners;            /* of a primitive: 1, 2 or 3 */
    bool strip;
    int culled_winding; /* 1 to cull anticlockwise triangles, -1 clockwise ones, or 0 */
    float width, height;
} geometry_draw;

typedef struct geometry_counts {
    uint64_t positions, varyings; /* vertices shaded */
    uint64_t triangles, visible;
    uint64_t tile_entries; /* pairs of a visible triangle and a tile of its bounds */
} geometry_counts;

/* Returns false if memory runs out. */
bool geometry_count(const geometry_draw *draw, geometry_counts *counts);

#endif
