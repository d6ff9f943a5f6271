/* What some edits may do to a region, known without looking at any one vertex. Every node of the
 * edits' tree keeps this summary, so that bounds, pages and colliders can skip what is untouched.
 */
#ifndef TRN_WORLD_EDITS_EFFECT_H
#define TRN_WORLD_EDITS_EFFECT_H

#include "base/dialect.h"
#include "kernels/edit.h"
#include "world/grid.h"

enum {
    TRN_EDITED_HEIGHTS = 1,
    TRN_EDITED_COVER = 2,
    TRN_EDITED_HOLES = 4,
    TRN_EDITED_GROUND = TRN_EDITED_HEIGHTS | TRN_EDITED_COVER | TRN_EDITED_HOLES,
    TRN_EDITED_OBJECTS = 8,
    TRN_EDITED_BEDS = 16 /* only asked for: an effect has `beds` instead */
};

#define TRN_UNTOUCHED ((trn_edit_texel){1.0f, 0.0f, 0u, 0u})

/* A height h ends from min(h + shift.low, level.low) up to max(h + shift.high, level.high). */
typedef struct trn_effect {
    unsigned kinds; /* TRN_EDITED_ bits */
    trn_interval shift, level;

    /* The widths of the beds: strips that are levelled outright, where a game may lay a mesh. */
    trn_interval beds;
} trn_effect;

#define TRN_NO_INTERVAL ((trn_interval){INFINITY, -INFINITY})
#define TRN_NO_EFFECT ((trn_effect){.level = TRN_NO_INTERVAL, .beds = TRN_NO_INTERVAL})

/* One or the other. */
static inline trn_effect trn_effect_union(trn_effect a, trn_effect b)
{
    return (trn_effect){a.kinds | b.kinds, trn_interval_union(a.shift, b.shift),
                        trn_interval_union(a.level, b.level), trn_interval_union(a.beds, b.beds)};
}

#endif
