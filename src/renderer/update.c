/* The first half of a frame: choosing what a view needs, and all compute work.
 *
 * An update has two parts. The first may fail, and changes nothing that a draw would show. The
 * second changes the slot, and cannot fail. */
#include "renderer/hooks.h"

#include "world/sky/phase.h"

enum {
    /* A new setup takes over after this many updates even if it has not settled, as it may never
     * for a camera that outruns the streaming. It is 4 s at 60 frames a second. */
    LONGEST_HANDOVER = 240,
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

static const trn_slot *find_source(const trn_setup *setup, const terrain_view *view)
{
    if (view->detail_slot == TERRAIN_OWN_DETAIL || view->detail_slot == view->slot)
        return &setup->slots[view->slot];
    if (view->detail_slot >= setup->config.view_slots)
        return NULL;
    const trn_slot *source = &setup->slots[view->detail_slot];
    return source->updated && source->source == source ? source : NULL;
}

static terrain_result check_slots(const trn_setup *setup, const terrain_view *view,
                                  terrain_error *error)
{
    if (view->slot >= setup->config.view_slots)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "view.slot is %u, but render.view_slots is %u", (unsigned)view->slot,
                        (unsigned)setup->config.view_slots);
    if (!find_source(setup, view))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "view.detail_slot is %u, which has not been updated with its own detail",
                        (unsigned)view->detail_slot);
    return TERRAIN_OK;
}

/* Builds the programs that the view will draw with, about one in each update, so that a loading
 * loop leaves none for the game to meet. A setup that is drawn cannot wait for its compute
 * programs. */
static terrain_result prepare_programs(trn_setup *setup, terrain_pass pass, bool drawn,
                                       int *missing, terrain_error *error)
{
    trn_core *core = setup->core;
    trn_variant variant = trn_core_shaders(core, &setup->config).variant;
    variant.surface_hooks = core->hooks.surface_edition;
    variant.height_hook = core->hooks.height_edition;
    if (core->world->changes.revision != setup->ready_revision ||
        memcmp(&variant, &setup->ready_variant, sizeof variant) != 0)
        setup->ready_passes = 0;
    setup->ready_revision = core->world->changes.revision;
    setup->ready_variant = variant;
    if (setup->ready_passes >> pass & 1)
        return TERRAIN_OK;

    if (drawn)
        TRN_TRY(trn_core_prepare_compute(core, &setup->config, error));
    trn_build_step step = {0};
    TRN_TRY(trn_core_advance(core, &setup->config, 1u << pass, &step, error));
    *missing = step.total - step.ready;
    setup->ready_passes |= *missing ? 0 : 1u << pass;
    return TERRAIN_OK;
}

static terrain_result catch_up(trn_setup *setup, const trn_camera *camera, terrain_error *error)
{
    TRN_TRY(trn_field_follow(&setup->field, camera->place, error));
    for (int i = 0; i < TRN_FEATURE_COUNT; i++)
        if (setup->features[i].gpu && trn_features[i]->prepare)
            TRN_TRY(trn_features[i]->prepare(&setup->features[i], error));
    return TERRAIN_OK;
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

/* `allowed` is the whole of this setup's budget. */
static terrain_result update_slot(trn_setup *setup, const terrain_view *view,
                                  const trn_camera *camera, trn_budget allowed,
                                  terrain_stats *stats, terrain_error *error)
{
    trn_slot *slot = &setup->slots[view->slot];
    slot->before = slot->updated ? trn_moment_of(&slot->selection.camera, slot->view.time)
                                 : trn_moment_of(camera, view->time);
    slot->view = *view;
    slot->source = find_source(setup, view);
    const float last_depth = slot->selection.camera.water_depth;
    slot->selection.camera = *camera;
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
    describe(setup, slot, &frame);
    TRN_TRY(build_field(setup, slot, &frame, error));
    const uint32_t pending = stats->pending_chunks;
    TRN_TRY(update_features(setup, slot, &frame, error));
    setup->features_are_waiting = stats->pending_chunks > pending;
    slot->updates_wanting_turn = budget.wants_turn && !turn ? slot->updates_wanting_turn + 1 : 0;
    slot->incomplete |= setup->features_are_waiting;
    return TERRAIN_OK;
}

/* Once every view that the game is updating is whole in the new setup. */
static bool is_time_to_hand_over(const terrain_renderer *renderer)
{
    const trn_setup *next = renderer->next;
    bool whole = !renderer->waiting_slots;
    for (uint32_t i = 0; i < next->config.view_slots; i++)
        whole &= !next->slots[i].updated || !next->slots[i].incomplete;
    /* The other slots get the rest of the first frame, and so the chance to be seen. */
    return renderer->next_age > TRN_FEATURE_COUNT + (int)next->config.view_slots &&
           (whole || renderer->next_age >= LONGEST_HANDOVER);
}

/* A slot that the game seldom updates must stay drawable, so its latest update is made again in the
 * new setup: first for the slots with their own detail, and then for those that borrow. */
static terrain_result hand_over(terrain_renderer *renderer, trn_budget budget, terrain_error *error)
{
    trn_setup *setup = renderer->setup, *next = renderer->next;
    for (int borrows = 0; borrows < 2; borrows++) {
        for (uint32_t i = 0; i < setup->config.view_slots; i++) {
            const trn_slot *old = &setup->slots[i];
            terrain_view view = old->view;
            view.pusher_count = 0; /* the game's array may be gone */
            terrain_stats unused = {.governor_scale = renderer->stats.governor_scale};
            if (old->updated && (old->source != old) == borrows && find_source(next, &view) &&
                (!next->slots[i].updated || renderer->waiting_slots >> i & 1))
                TRN_TRY(update_slot(next, &view, &old->selection.camera, budget, &unused, error));
        }
    }
    trn_setup_destroy(setup);
    renderer->setup = next;
    renderer->next = NULL;
    return TERRAIN_OK;
}

/* Takes the next setup a step further, and says whether it can follow this view.
 *
 * A driver leaves much of the cost of a texture or a program until its first use. So the setup
 * starts by degrees: its pools in one update, the ground in the next, and then one more feature in
 * each. */
static terrain_result prepare_next(terrain_renderer *renderer, const terrain_view *view,
                                   const trn_camera *camera, bool *follows, terrain_error *error)
{
    trn_setup *next = renderer->next;
    const bool was_built = next->built;
    int missing = 0;
    if (renderer->next_age < 0) /* the call that made it has had this frame's time */
        renderer->next_age = 0;
    else if (!was_built)
        TRN_TRY(trn_setup_build_part(next, error));
    TRN_TRY(prepare_programs(next, view->pass, false, &missing, error));
    const bool ready = was_built && !missing && find_source(next, view);
    *follows = ready && next->field.update > 0;
    next->field.hidden = true;
    next->features_held =
        renderer->next_age < TRN_FEATURE_COUNT ? TRN_FEATURE_COUNT - renderer->next_age : 0;
    return ready ? catch_up(next, camera, error) : TERRAIN_OK;
}

static terrain_result update(terrain_renderer *renderer, const terrain_view *view,
                             const trn_camera *camera, terrain_error *error)
{
    trn_setup *setup = renderer->setup, *next = renderer->next;
    int missing = 0;
    bool both = false;
    TRN_TRY(trn_setup_build(setup, error));
    TRN_TRY(prepare_programs(setup, view->pass, true, &missing, error));
    const terrain_result result =
        next ? prepare_next(renderer, view, camera, &both, error) : TERRAIN_OK;
    if (result != TERRAIN_OK) {
        /* The new settings do not fit, and trying again would fail every update from now on. */
        trn_error_prefix(error, "the renderer keeps its former settings: ");
        trn_setup_destroy(next);
        renderer->next = NULL;
        renderer->config = setup->config;
        return result;
    }
    setup->field.hidden = false;
    TRN_TRY(catch_up(setup, camera, error));

    const terrain_renderer_config *config = &renderer->config;
    const trn_budget budget = {
        .left = config->cpu_budget > 0.0f ? config->cpu_budget / (both ? 2.0 : 1.0) : INFINITY,
        .workers = &config->workers};
    terrain_stats next_stats = {.governor_scale = renderer->stats.governor_scale};
    renderer->stats = next_stats;
    renderer->stats.pending_chunks = (uint32_t)missing + (next != NULL);
    renderer->core.gpu.draws = renderer->core.gpu.dispatches = 0;
    TRN_TRY(update_slot(setup, view, camera, budget, &renderer->stats, error));
    renderer->waiting_slots |= 1u << view->slot;
    if (!both)
        return TERRAIN_OK;

    TRN_TRY(update_slot(next, view, camera, budget, &next_stats, error));
    renderer->next_age++;
    if (next->features_held)
        return TERRAIN_OK;
    renderer->waiting_slots &= ~(1u << view->slot);
    if (!is_time_to_hand_over(renderer))
        return TERRAIN_OK;
    renderer->stats = next_stats;
    return hand_over(renderer, budget, error);
}

terrain_result terrain_renderer_update(terrain_renderer *renderer, const terrain_view *view,
                                       terrain_error *error)
{
    TRN_REQUIRE(renderer, error);
    TRN_REQUIRE(view, error);
    trn_camera camera;
    TRN_TRY(check_slots(renderer->setup, view, error));
    TRN_TRY(trn_camera_make(view, renderer->core.world->state->config.spacing, &camera, error));
    TRN_TRY(trn_renderer_follow_height_hook(renderer, error));

    trn_guard guard;
    trn_renderer_enter(renderer, &guard, TRN_GUARD_COMPUTE);
    const terrain_result result = update(renderer, view, &camera, error);
    trn_guard_leave(&guard, &renderer->core.gpu);
    return result;
}
