/* A decoded heightmap, not yet placed in a world: its samples, their mip levels, and a pyramid of
 * bounds. Immutable once finished, and shared by every layer and state that uses the map. */
#ifndef TRN_WORLD_HEIGHTMAP_SAMPLES_H
#define TRN_WORLD_HEIGHTMAP_SAMPLES_H

#include "world/heightmap/facts.h"
#include "world/heightmap/tiles.h"

enum {
    TRN_SAMPLE_LEVELS = 16,  /* halve the largest map down to one sample, or set down to one tile */
    TRN_BOUND_LEAF_SHIFT = 2 /* the finest bounds cover 4 x 4 samples each */
};

typedef struct trn_bound_plane {
    int columns, rows;
    trn_interval *bounds;
} trn_bound_plane;

typedef struct trn_samples {
    trn_shared shared;
    trn_map_facts facts;
    void *source; /* a shared object that says where they came from; the reader's own */

    int level_count;
    trn_plane levels[TRN_SAMPLE_LEVELS]; /* each covers the same area as the first */
    trn_tiles *tiles; /* unless NULL, it has the levels' values and bounds, and these have none */

    /* Bounds on the control points that a sample contributes to the curve, with clamped edges. The
     * curve over a cell stays inside those of its four corners. */
    int bound_count;
    trn_bound_plane bounds[TRN_SAMPLE_LEVELS];

    trn_interval range;  /* of the samples themselves */
    trn_interval stored; /* of those in the file, before any was smoothed or deepened */
    bool has_sea;
    bool is_island;     /* its sea goes all the way round */
    float surroundings; /* the value that the land settles to beyond them */
    uint64_t hash;
} trn_samples;

/* Without samples yet: give it a plane or tiles, and fill in the rest. */
trn_samples *trn_samples_create(const terrain_allocator *allocator, terrain_error *error);

/* Takes over a plane without voids, whose values are from the same allocator, even if it fails. It
 * sets the range and the hash. */
terrain_result trn_samples_take_plane(trn_samples *samples, trn_plane *plane, terrain_error *error);

/* Takes over a reference to `tiles`, and sets the range. */
void trn_samples_take_tiles(trn_samples *samples, trn_tiles *tiles);

#endif
