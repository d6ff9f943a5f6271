/* Updates one view in one setup: shares out the CPU's time, chooses what to build and to draw, and
 * runs the field's and the features' compute work. */
#include "renderer/slot.h"

#include "world/sky/phase.h"

enum {
    /* A feature with a long piece of work gets a turn, but at most one update in this many. */
    TURN_PERIOD = 3
};

/* Of the CPU's budget: what the ground leaves to features that are waiting, and what they get even
 * when the ground has overshot, so that neither can starve the other. */
#define FEATURES_SHARE 0.4
#define FEATURES_LEAST_SHARE 0.1

/* What the ground leaves on a feature's turn; and what a long piece needs in any other update. */
#define TURN_SHARE 0.9
#define LONG_PIECE_SHARE 0.6

/* Of the ground's part: what chunks leave to shadows, and to extents, while those are waiting.
 * Nothing is left to them, or to features, while whole parts of the land are missing. */
#define LATER_SHARE 0.2

const trn_slot *trn_slot_source(const trn_setup *setup, const terrain_view *view)
{
    if (view->detail_slot == TERRAIN_OWN_DETAIL || view->detail_slot == view->slot)
        return &setup->slots[view->slot];
    if (view->detail_slot >= setup->config.view_slots)
        return NULL;
    const trn_slot *source = &setup->slots[view->detail_slot];
    return source->updated && source->source == source ? source : NULL;
}

/* Chooses the chunks and shadow tiles to build, and the patches to draw. */
static void plan(trn_setup *setup, trn_slot *slot, trn_budget *budget, terrain_stats *stats)
{
    trn_selection *selection = &slot->selection;
    const double later = selection->streaming.bare ? 0.0 : LATER_SHARE;
    const double for_extents = trn_budget_hold_back(budget, selection->unmeasured ? later : 0);
    const double for_shadows = trn_budget_hold_back(budget, slot->shadows.pending ? later : 0);
    if (slot->source == slot)
        trn_selection_stream(selection, &setup->field, &slot->view, stats->governor_scale, budget);
    else
        trn_selection_borrow(selection, &slot->source->selection);
    if (!trn_config_has_ground(&setup->config))
        return;
    budget->left += for_shadows;
    if (slot->source == slot)
        trn_shadows_plan(&slot->shadows, &setup->field, &selection->focus, budget);
    budget->left += for_extents;
    trn_selection_cull(selection, budget);
    trn_pages_upload(&setup->field.pages);

    const trn_shadows *shadows = &slot->source->shadows;
    stats->pending_chunks +=
        (uint32_t)(selection->streaming.pending + selection->unmeasured + shadows->pending);
    stats->built_chunks = (uint32_t)selection->streaming.built;
    stats->resident_chunks = (uint32_t)setup->field.tree.resident;
    slot->incomplete = selection->streaming.behind || shadows->missing;
}

static void describe(const trn_setup *setup, trn_slot *slot, const trn_frame *frame)
{
    const trn_core *core = setup->core;
    const float spacing = setup->field.spacing;
    const double time = slot->view.time;
    trn_view_values *values = slot->values;
    memset(values, 0, core->value_offsets[TRN_FEATURE_COUNT]);
    trn_camera_describe(frame->camera, spacing, trn_world_phase(core->world, time).clock,
                        &values->camera);
    trn_selection_describe(&slot->selection, &setup->field, &values->lod);
    trn_shadows_describe(&slot->source->shadows, frame->camera, spacing, &values->shadow);
    trn_wind_describe(core->world, frame->camera, time, &values->wind);
    if (setup->config.motion_vectors)
        trn_before_describe(core->world, frame->camera, &slot->before, &values->before);
    trn_light_describe(core->world, &setup->config, frame->camera, time, &values->light);
    for (int i = 0; i < TRN_FEATURE_COUNT; i++)
        if (setup->features[i].gpu && trn_features[i]->describe)
            trn_features[i]->describe(&setup->features[i], frame,
                                      (char *)values + core->value_offsets[i]);
    slot->block_is_current = false;
}

static terrain_result build_field(trn_setup *setup, trn_slot *slot, const trn_frame *frame,
                                  terrain_error *error)
{
    trn_slot_bind(setup, slot);
    trn_jobs *jobs = &slot->selection.jobs;
    const int count = jobs->count;
    TRN_TRY(trn_cache_build(&setup->field.cache, jobs, &setup->shaders, error));
    for (int i = 0; count && i < TRN_FEATURE_COUNT; i++)
        if (setup->features[i].gpu && trn_features[i]->build_chunks)
            TRN_TRY(trn_features[i]->build_chunks(&setup->features[i], frame, count, error));
    return trn_shadows_build(&slot->shadows, &setup->shaders, error);
}

static terrain_result update_features(trn_setup *setup, trn_slot *slot, const trn_frame *frame,
                                      terrain_error *error)
{
    const int count = TRN_FEATURE_COUNT - setup->features_held;
    /* Each may have used the shared units as its own, or made a texture on unit 0. */
    for (int i = 0; i < count; i++) {
        if (setup->features[i].gpu && trn_features[i]->update_shared) {
            TRN_TRY(trn_features[i]->update_shared(&setup->features[i], frame, error));
            trn_slot_bind(setup, slot);
        }
    }
    for (int i = 0; i < count; i++) {
        if (setup->features[i].gpu && trn_features[i]->update) {
            trn_field_bind_pages(&setup->field);
            TRN_TRY(trn_features[i]->update(&setup->features[i], frame, error));
        }
    }
    return TERRAIN_OK;
}

/* A mirrored eye below the water draws its reflection, and is not in it. While asking would mean
 * routing rivers, the last answer stands. */
static float find_water_depth(const trn_setup *setup, const trn_slot *slot, float last)
{
    const trn_camera *camera = &slot->selection.camera;
    if (!camera->perspective || camera->mirrored)
        return 0.0f;
    if (trn_config_has_ground(&setup->config) && !slot->selection.focus.eye_is_surveyed)
        return last;
    float depth;
    return trn_is_under_water(setup->core->world, camera->eye, &depth) ? depth : 0.0f;
}

terrain_result trn_slot_update(trn_setup *setup, const trn_slot_order *order, terrain_stats *stats,
                               terrain_error *error)
{
    const terrain_view *view = order->view;
    const trn_budget allowed = order->budget;
    trn_slot *slot = &setup->slots[view->slot];
    slot->before = order->before;
    slot->view = *view;
    slot->source = trn_slot_source(setup, view);
    const float last_depth = slot->selection.camera.water_depth;
    slot->selection.camera = *order->camera;
    slot->updated = true;

    trn_budget budget = allowed;
    const bool shares = setup->features_are_waiting && !slot->selection.streaming.bare;
    const bool turn = slot->updates_wanting_turn >= TURN_PERIOD - 1;
    const double share = shares ? FEATURES_SHARE : 0.0;
    const double reserved = trn_budget_hold_back(&budget, turn ? TURN_SHARE : share);
    plan(setup, slot, &budget, stats);
    budget.left = fmax(budget.left + reserved, FEATURES_LEAST_SHARE * allowed.left);
    budget.long_piece = LONG_PIECE_SHARE * allowed.left;
    budget.has_turn = turn;

    slot->selection.camera.water_depth = find_water_depth(setup, slot, last_depth);
    trn_frame frame = trn_slot_frame(slot, view, stats);
    frame.budget = &budget;
    frame.shared = slot->shared;
    frame.unseen = order->unseen;
    describe(setup, slot, &frame);
    TRN_TRY(build_field(setup, slot, &frame, error));
    const uint32_t pending = stats->pending_chunks;
    TRN_TRY(update_features(setup, slot, &frame, error));
    setup->features_are_waiting = stats->pending_chunks > pending;
    slot->updates_wanting_turn = budget.wants_turn && !turn ? slot->updates_wanting_turn + 1 : 0;
    slot->incomplete |= setup->features_are_waiting;
    return TERRAIN_OK;
}
