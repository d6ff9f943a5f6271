/* A decoded heightmap, not yet placed in a world: its samples, their mip levels, and a pyramid of
 * bounds. Immutable once finished, and shared by every layer and state that uses the map. */
#ifndef TRN_WORLD_HEIGHTMAP_SAMPLES_H
#define TRN_WORLD_HEIGHTMAP_SAMPLES_H

#include "base/memory.h"
#include "world/grid.h"

enum {
    TRN_SAMPLE_LEVELS = 16,   /* halve the largest map down to one sample */
    TRN_BOUND_LEAF_SHIFT = 2, /* the finest bounds cover 4 x 4 samples each */
    TRN_HIGHEST_LEVEL = 65535 /* white, in the formats that hold levels and not metres */
};

typedef struct trn_plane {
    int columns, rows;
    float *values;
} trn_plane;

typedef struct trn_bound_plane {
    int columns, rows;
    trn_interval *bounds;
} trn_bound_plane;

typedef struct trn_samples {
    trn_shared shared;
    terrain_heightmap_format format;
    void *source; /* a shared object that says where they came from; the reader's own */

    int level_count;
    trn_plane levels[TRN_SAMPLE_LEVELS]; /* each covers the same area as the first */

    /* Bounds on the control points that a sample contributes to the curve, with clamped edges. The
     * curve over a cell stays inside those of its four corners. */
    int bound_count;
    trn_bound_plane bounds[TRN_SAMPLE_LEVELS];

    trn_interval range; /* of the samples themselves */
    uint64_t hash;
} trn_samples;

static inline float *trn_plane_row(const trn_plane *plane, int row)
{
    return plane->values + (size_t)row * (size_t)plane->columns;
}

static inline int trn_index_clamp(int index, int count)
{
    return index < 0 ? 0 : index < count ? index : count - 1;
}

/* The caller fills levels[0], with NaN for a void, and then calls trn_samples_finish. Sizes beyond
 * the limits are refused. */
terrain_result trn_samples_create(const terrain_allocator *allocator, uint64_t columns,
                                  uint64_t rows, trn_samples **samples, terrain_error *error);

terrain_result trn_samples_check_size(uint64_t columns, uint64_t rows, terrain_error *error);

/* Fills the voids and builds everything else. */
terrain_result trn_samples_finish(trn_samples *samples, terrain_error *error);

#endif
