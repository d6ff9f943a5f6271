/* The surface between its vertices. Every query goes through these, so all give the same bits. */
#ifndef TRN_WORLD_QUERY_TRIANGLE_H
#define TRN_WORLD_QUERY_TRIANGLE_H

#include "world/grid.h"

#include <math.h>

/* The plane of the triangle under a point. */
typedef struct trn_triangle {
    double height;         /* at the point */
    double rise_x, rise_z; /* over one cell */
} trn_triangle;

/* Adds the corners of a point's triangle: the cell's lowest, the one off the diagonal, and the
 * highest. */
static inline void trn_block_add_triangle(trn_block *block, trn_grid_point point)
{
    const int along_x = point.u >= point.v, first = block->count;
    block->x[first] = point.x;
    block->z[first] = point.z;
    block->x[first + 1] = point.x + along_x;
    block->z[first + 1] = point.z + !along_x;
    block->x[first + 2] = point.x + 1;
    block->z[first + 2] = point.z + 1;
    block->count += 3;
}

/* From the heights of those three corners. */
static inline trn_triangle trn_triangle_at(double u, double v, double lowest, double middle,
                                           double highest)
{
    const double rises[2] = {middle - lowest, highest - middle};
    const double rise_x = rises[u < v], rise_z = rises[u >= v];
    return (trn_triangle){lowest + rise_x * u + rise_z * v, rise_x, rise_z};
}

/* From the heights of a cell's corners, which lie in rows `pitch` apart. */
static inline trn_triangle trn_triangle_in_cell(double u, double v, const float *corners,
                                                size_t pitch)
{
    return trn_triangle_at(u, v, corners[0], corners[u >= v ? 1 : pitch], corners[pitch + 1]);
}

static inline void trn_triangle_normal(trn_triangle triangle, double spacing, float normal[3])
{
    const double length = sqrt(triangle.rise_x * triangle.rise_x + spacing * spacing +
                               triangle.rise_z * triangle.rise_z);
    normal[0] = (float)(-triangle.rise_x / length);
    normal[1] = (float)(spacing / length);
    normal[2] = (float)(-triangle.rise_z / length);
}

/* Returns false where there is no answer. */
bool trn_world_triangle(const terrain_world *world, double x, double z, trn_grid_point *point,
                        trn_triangle *triangle);

#endif
