/* A path's stations, ready to be asked what they do to a place. Immutable.
 *
 * The straight segments between stations sit in a balanced tree of boxes, in their order along the
 * path, so a place costs about the same beside 50 m of path as beside 50 km. */
#ifndef TRN_WORLD_EDITS_RIBBON_H
#define TRN_WORLD_EDITS_RIBBON_H

#include <terrain/edit.h>

#include "base/memory.h"
#include "world/edits/effect.h"

/* In metres. */
typedef struct trn_area {
    double min_x, min_z, max_x, max_z;
} trn_area;

typedef struct trn_ribbon {
    trn_shared shared;
    terrain_path path; /* whose arrays it owns */
    struct trn_ribbon_box *boxes;
} trn_ribbon;

typedef struct trn_ribbon_sample {
    float presence; /* 1 on the bed, and falling to 0 across the verge */
    float level;    /* the bed's height, carried on to the sides */
    float outside;  /* the distance beyond the bed's edge; negative on the bed */
} trn_ribbon_sample;

/* Copies a path that has its stations. NULL if memory ran out. */
trn_ribbon *trn_ribbon_create(const terrain_allocator *allocator, const terrain_path *path,
                              terrain_error *error);

/* Holds all that it touches. */
trn_area trn_ribbon_area(const trn_ribbon *ribbon);

/* Bounds its levels within `area`. Empty, with low above high, only if it is absent there. */
trn_interval trn_ribbon_levels(const trn_ribbon *ribbon, trn_area area);

/* Where the presence is 0, nothing else is set. */
trn_ribbon_sample trn_ribbon_at(const trn_ribbon *ribbon, double x, double z);

#endif
