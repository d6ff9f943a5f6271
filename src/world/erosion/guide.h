/* The guide: the smooth shape of the land, which tells erosion which way is down.
 *
 * The recipe is sampled at nodes, the vertices of one coarse level, and a cubic B-spline through
 * the 4 x 4 nodes around a vertex gives a slope without kinks. That works alike for noise,
 * heightmaps and plates, needs no derivative of any layer, and lets a block's vertices share the
 * cost of their nodes. Only the CPU does this; the GPU reads the result from pages.
 *
 * These are kernels, so that the evaluator can vectorise them, but they are C alone. */
#ifndef TRN_WORLD_EROSION_GUIDE_H
#define TRN_WORLD_EROSION_GUIDE_H

#include "base/dialect.h"
#include "kernels/erosion.h"
#include "world/grid.h"

enum {
    TRN_GUIDE_SIDE = 4 /* nodes; a vertex lies in the cell between the second and the third */
};

/* The nodes around each vertex of a block. */
typedef struct trn_block_nodes {
    float heights[TRN_GUIDE_SIDE][TRN_GUIDE_SIDE][TRN_BLOCK_SIZE]; /* by row, then column */
    float u[TRN_BLOCK_SIZE], v[TRN_BLOCK_SIZE];                    /* in the middle cell, 0 to 1 */
    bool
        in_one_cell; /* then only the first vertex has its heights, which are all the others' too */
} trn_block_nodes;

/* trn_guide, for each vertex of a block. */
typedef struct trn_block_guides {
    float slope_x[TRN_BLOCK_SIZE], slope_z[TRN_BLOCK_SIZE];
    float crest[TRN_BLOCK_SIZE], vigor[TRN_BLOCK_SIZE];
} trn_block_guides;

/* B-spline weights along one axis. Each degree weighs the differences of the one above it. */
typedef struct trn_spline {
    float cubic[4], quadratic[3], linear[2];
} trn_spline;

TRN_KERNEL trn_spline trn_spline_at(float t)
{
    const float s = 1.0f - t;
    return (trn_spline){{s * s * s * (1.0f / 6.0f), 2.0f / 3.0f - t * t * (1.0f - 0.5f * t),
                         2.0f / 3.0f - s * s * (1.0f - 0.5f * s), t * t * t * (1.0f / 6.0f)},
                        {0.5f * s * s, 0.5f + s * t, 0.5f * t * t},
                        {s, t}};
}

/* How rugged the land is, as a slope. Unlike the slope itself, it does not vanish on a summit or in
 * a valley's bottom. Its arguments are rises over one cell of nodes, which is `run` long. */
TRN_KERNEL float trn_ruggedness(float mean_rise_squared, float bend, float run)
{
    return trn_sqrt(mean_rise_squared + 0.5f * bend * bend) / run + 1e-6f;
}

/* It rises with the ruggedness, so gullies are as steep as the slopes that they cut, but levels off
 * on cliffs. It is exactly 0 up to `min_slope`. */
TRN_KERNEL float trn_vigor(float ruggedness, float min_slope)
{
    const float onset = trn_ease((ruggedness - min_slope) / (2.0f * min_slope + 0.05f));
    return onset * ruggedness / trn_sqrt(1.0f + 2.0f * ruggedness * ruggedness);
}

/* The guide at vertex `lane` of a block, from the heights around vertex `i`. All sums are of
 * differences, so high land loses no bits. */
TRN_KERNEL trn_guide trn_guide_from(const trn_block_nodes *nodes, int lane, int i, float run,
                                    float min_slope)
{
    const trn_spline x = trn_spline_at(nodes->u[lane]), z = trn_spline_at(nodes->v[lane]);
    float east[4][3], south[4][3]; /* the rises along each row, and along each column */
    float rise_x = 0.0f, rise_z = 0.0f, bend = 0.0f, squares = 0.0f;
    TRN_UNROLL
    for (int line = 0; line < 4; line++) {
        float along_x = 0.0f, along_z = 0.0f;
        TRN_UNROLL
        for (int k = 0; k < 3; k++) {
            east[line][k] = nodes->heights[line][k + 1][i] - nodes->heights[line][k][i];
            south[line][k] = nodes->heights[k + 1][line][i] - nodes->heights[k][line][i];
            along_x += x.quadratic[k] * east[line][k];
            along_z += z.quadratic[k] * south[line][k];
        }
        rise_x += z.cubic[line] * along_x;
        rise_z += x.cubic[line] * along_z;
        TRN_UNROLL
        for (int k = 0; k < 2; k++)
            bend += z.cubic[line] * x.linear[k] * (east[line][k + 1] - east[line][k]) +
                    x.cubic[line] * z.linear[k] * (south[line][k + 1] - south[line][k]);
    }
    TRN_UNROLL
    for (int cell = 0; cell < 9; cell++) {
        const int row = cell / 3, column = cell % 3;
        const float across = east[row][column] + east[row + 1][column];
        const float down = south[column][row] + south[column + 1][row];
        squares += x.quadratic[column] * z.quadratic[row] * (across * across + down * down);
    }
    const float ruggedness = trn_ruggedness(0.25f * squares, bend, run);
    const float scale = 1.0f / (ruggedness * run), crest = -2.0f * bend * scale;
    return (trn_guide){rise_x * scale, rise_z * scale, crest / trn_sqrt(1.0f + crest * crest),
                       trn_vigor(ruggedness, min_slope)};
}

#endif
