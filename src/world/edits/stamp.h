/* One edit, ready to be applied to vertices. */
#ifndef TRN_WORLD_EDITS_STAMP_H
#define TRN_WORLD_EDITS_STAMP_H

#include "base/memory.h"
#include "world/edits/edits.h"

/* Every shape is a turned rectangle with a rounded margin. Lengths are metres. */
typedef struct trn_stamp {
    trn_shared shared;
    terrain_edit edit;
    double center_x, center_z;
    double axis_x, axis_z; /* a unit vector along the length */
    double half_length, half_width;
    double margin; /* the edit is whole this far from the rectangle */
    double reach;  /* and absent beyond this */
} trn_stamp;

/* What several edits may do. A height h ends from min(h + shift.low, level.low) up to
 * max(h + shift.high, level.high). */
typedef struct trn_effect {
    unsigned kinds; /* TRN_EDITED_ bits */
    trn_interval shift, level;
} trn_effect;

#define TRN_NO_EFFECT ((trn_effect){.level = {INFINITY, -INFINITY}})

/* NULL if memory ran out. */
trn_stamp *trn_stamp_create(const terrain_allocator *allocator, const terrain_edit *edit,
                            terrain_error *error);

/* The longer side of all that it touches. */
double trn_stamp_extent(const trn_stamp *stamp);

/* Holds every vertex that it changes. */
trn_rect trn_stamp_rect(const trn_stamp *stamp, double spacing);

/* False only if it changes no vertex in `rect`. */
bool trn_stamp_touches(const trn_stamp *stamp, double spacing, trn_rect rect);

void trn_stamp_apply(const trn_stamp *stamp, double spacing, int32_t x, int32_t z,
                     trn_edit_texel *texel);

/* `effect`, and then the stamp. */
trn_effect trn_effect_then(trn_effect effect, const trn_stamp *stamp);

/* One or the other. */
trn_effect trn_effect_union(trn_effect a, trn_effect b);

#endif
