/* The renderer's insides: the facade that orders the field and the features. */
#ifndef TRN_RENDERER_RENDERER_H
#define TRN_RENDERER_RENDERER_H

#include "field/readback.h"
#include "gpu/guard.h"
#include "renderer/setup.h"

struct terrain_renderer {
    trn_core core;
    terrain_renderer_config config; /* as the game last gave it */

    /* What is drawn, and what will take its place once it has settled; the latter may be NULL. */
    trn_setup *setup, *next;
    trn_setup *retired;     /* what was drawn before. Freeing it takes several updates too */
    uint32_t waiting_slots; /* a bit for each whose latest update the next setup could not follow */

    terrain_stats stats;
    double frame_time;           /* as reported, smoothed */
    trn_world_state *seen_state; /* whose height hook was last taken, or refused; retained */
    trn_readback readback;
};

/* Starts a public call that uses GL; trn_guard_leave ends it. */
static inline void trn_renderer_enter(terrain_renderer *renderer, trn_guard *guard,
                                      trn_guard_scope scope)
{
    trn_guard_enter(guard, &renderer->core.gpu, scope, renderer->config.restore_state);
}

#endif
