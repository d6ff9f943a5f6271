/* One view's update in one setup. */
#ifndef TRN_RENDERER_SLOT_H
#define TRN_RENDERER_SLOT_H

#include "renderer/setup.h"

typedef struct trn_slot_order {
    const terrain_view *view;
    const trn_camera *camera;
    trn_moment before; /* the view's previous update */
    trn_budget budget; /* the whole of this setup's */
    bool unseen;       /* as trn_frame's */
} trn_slot_order;

/* The slot whose detail a view would have; NULL if it borrows from one that has none to lend. */
const trn_slot *trn_slot_source(const trn_setup *setup, const terrain_view *view);

/* The view must have a source, and the setup's compute programs must be built. */
terrain_result trn_slot_update(trn_setup *setup, const trn_slot_order *order, terrain_stats *stats,
                               terrain_error *error);

#endif
