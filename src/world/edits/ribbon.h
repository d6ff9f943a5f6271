/* A path's stations, ready to be asked what they do to a place. Immutable.
 *
 * The straight segments between stations sit in a balanced tree of boxes, in their order along the
 * path, so a place costs about the same beside 50 m of path as beside 50 km. */
#ifndef TRN_WORLD_EDITS_RIBBON_H
#define TRN_WORLD_EDITS_RIBBON_H

#include <terrain/edit.h>

#include "base/memory.h"
#include "world/edits/effect.h"

/* In metres beyond the bed's edge: as far as a path changes what covers the ground. */
#define TRN_PATH_SHOULDER 1.5f

/* In metres. */
typedef struct trn_area {
    double min_x, min_z, max_x, max_z;
} trn_area;

typedef struct trn_ribbon {
    trn_shared shared;
    terrain_path path; /* whose arrays it owns */
    struct trn_ribbon_box *boxes;
} trn_ribbon;

/* The segments that matter to one area. */
typedef struct trn_ribbon_part {
    const trn_ribbon *ribbon;
    size_t box; /* 0 if there are none */
    bool verges;
} trn_ribbon_part;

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

/* Without `verges` the part is only for the bed and its shoulders, and leaves out the dozens of
 * distant segments that move a bed by next to nothing. */
trn_ribbon_part trn_ribbon_near(const trn_ribbon *ribbon, trn_area area, bool verges);

/* At a place in the part's area. Where the presence is 0, nothing else is set. */
trn_ribbon_sample trn_ribbon_at(trn_ribbon_part part, double x, double z);

#endif
