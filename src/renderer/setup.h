/* A setup: all that is built for one config. It is the field, each view's share of it, and each
 * feature's state. A change of config that the setup does not suit makes another. */
#ifndef TRN_RENDERER_SETUP_H
#define TRN_RENDERER_SETUP_H

#include "field/selection.h"
#include "renderer/core.h"

typedef struct trn_slot trn_slot;

/* What one view owns. */
struct trn_slot {
    bool updated;
    bool incomplete;          /* something that it should show is missing, and not merely stale */
    int updates_wanting_turn; /* in a row: see trn_budget.wants_turn */
    terrain_view view;        /* as it was updated */
    trn_moment before;        /* its previous update; at the first, that one */
    const trn_slot *source;   /* of its detail and shadows: itself, unless it borrows */
    trn_selection selection;
    trn_shadows shadows;
    const trn_texture *shared[TRN_TEXTURE_UNITS]; /* see trn_feature.update_shared */

    trn_view_values *values; /* followed by the features' */
    void *packed_values;     /* the same as a block, for a game's modules */
    trn_stream values_block;
    bool block_is_current;
};

typedef struct trn_setup {
    trn_core *core;
    terrain_renderer_config config;
    bool built;
    int age, grown_age, most_chunks; /* while it waits to be drawn: see update.c */
    int parts; /* that are built: the field, then each slot, then each feature */

    trn_shaders shaders;
    trn_field field;
    trn_context features[TRN_FEATURE_COUNT]; /* one that is off has no gpu */
    int features_held;                       /* the last so many are not updated yet */
    bool features_are_waiting;               /* the last update left them work to do */

    /* The passes whose programs were all found built, and for which world and variant. */
    uint32_t ready_passes;
    uint64_t ready_revision;
    trn_variant ready_variant;

    trn_slot slots[];
} trn_setup;

/* All that follow need a TRN_GUARD_COMPUTE, but for the two checks and the binding. */

/* It builds the field alone, which holds most of the memory. */
terrain_result trn_setup_create(trn_core *core, const terrain_renderer_config *config,
                                trn_setup **setup, terrain_error *error);
void trn_setup_destroy(trn_setup *setup); /* accepts NULL */

/* Frees one more part of a setup that will not be used again: the field, and then each feature.
 * With the last it destroys the setup, and sets the pointer to NULL. */
void trn_setup_dismantle(trn_setup **setup);

/* Frees all but the config, and builds it again. Building one that is built does nothing. */
void trn_setup_release(trn_setup *setup);
terrain_result trn_setup_build(trn_setup *setup, terrain_error *error);

/* Builds one more part. Each costs the driver up to a millisecond, so a setup that is not needed
 * yet is built over several updates. After a failure it starts again from the first. */
terrain_result trn_setup_build_part(trn_setup *setup, terrain_error *error);

/* Has the driver make ready the program and the memory that its first chunks will need. */
terrain_result trn_setup_rehearse(trn_setup *setup, terrain_error *error);

/* Whether it can take on `config` without being rebuilt. */
bool trn_setup_suits(const trn_setup *setup, const terrain_renderer_config *config);

/* Takes on as much of a config that it does not suit as it can, while it stands in for another. */
void trn_setup_take_switches(trn_setup *setup, const terrain_renderer_config *config);

/* Fails for a config of the sky alone, which holds no ground. */
terrain_result trn_config_check_ground(const terrain_renderer_config *config, terrain_error *error);

/* Binds all that a slot's shaders have in common. */
void trn_slot_bind(trn_setup *setup, const trn_slot *slot);

/* Binds only the textures that modules get too, moved up to unit `first`. */
void trn_slot_bind_shared(trn_setup *setup, const trn_slot *slot, GLuint first);

/* What a feature is told of a slot. */
trn_frame trn_slot_frame(const trn_slot *slot, const terrain_view *view, terrain_stats *stats);

#endif
