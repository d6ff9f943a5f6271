/* The first half of a frame: choosing what a view needs, and all compute work.
 *
 * An update has two parts. The first may fail, and changes nothing that a draw would show. The
 * second, in slot.c, changes the slot, and cannot fail. After a change of quality, updates also
 * bring the next setup along beside the one that is drawn, until it can take over. */
#include "renderer/hooks.h"
#include "renderer/slot.h"

/* The steps in which a new setup starts, an update each. A driver leaves much of the cost of a
 * texture or a program until its first use, so those are spread out. */
enum {
    AGE_CREATED,  /* the call that made it has had this frame's time */
    AGE_BUILDING, /* its parts and programs, and then its pools */
    AGE_REHEARSING,
    AGE_GROUND, /* from here it follows the views, with one more feature in each update */
    AGE_WHOLE = AGE_GROUND + TRN_FEATURE_COUNT
};

/* A camera that outruns the streaming never lets a new setup settle. So it also takes over once its
 * ground has stopped growing by this factor in so many updates, which is 3 s at 60 a second. */
#define GROWTH 1.03
#define PATIENCE 180

/* Of the CPU's budget, for the next setup and for the one that is drawn. The rest stands for what a
 * second update costs outside any budget. While features start, and at the first draws, the
 * driver has the time instead. */
#define NEXT_SHARE 0.3
#define STARTING_SHARE 0.05
#define DRAWN_SHARE 0.45

static terrain_result check_slots(const trn_setup *setup, const terrain_view *view,
                                  terrain_error *error)
{
    if (view->slot >= setup->config.view_slots)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "view.slot is %u, but render.view_slots is %u", (unsigned)view->slot,
                        (unsigned)setup->config.view_slots);
    if (!trn_slot_source(setup, view))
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

static void note_growth(trn_setup *next)
{
    int chunks = 0;
    for (uint32_t i = 0; i < next->config.view_slots; i++)
        chunks += next->slots[i].selection.streaming.used;
    if (chunks > GROWTH * next->most_chunks) {
        next->most_chunks = chunks;
        next->grown_age = next->age;
    }
}

/* Once every view that the game is updating is whole in the new setup. */
static bool is_time_to_hand_over(const terrain_renderer *renderer)
{
    const trn_setup *next = renderer->next;
    bool whole = !renderer->waiting_slots;
    for (uint32_t i = 0; i < next->config.view_slots; i++)
        whole &= !next->slots[i].updated || !next->slots[i].incomplete;
    /* The other slots get the rest of the first frame, and so the chance to be seen. */
    return next->age > AGE_WHOLE + (int)next->config.view_slots &&
           (whole || next->age - next->grown_age >= PATIENCE);
}

static bool borrows(const terrain_view *view)
{
    return view->detail_slot != TERRAIN_OWN_DETAIL && view->detail_slot != view->slot;
}

/* Carries out `order` in the new setup. Every other slot must stay drawable, so its latest update
 * is made again there: first for the slots with their own detail, and then for those that borrow.
 */
static terrain_result hand_over(terrain_renderer *renderer, trn_slot_order order,
                                terrain_error *error)
{
    trn_setup *setup = renderer->setup, *next = renderer->next;
    order.budget.left *= STARTING_SHARE;
    for (int borrowing = 0; borrowing < 2; borrowing++) {
        for (uint32_t i = 0; i < setup->config.view_slots; i++) {
            const trn_slot *old = &setup->slots[i];
            terrain_view view = old->view;
            view.pusher_count = 0; /* the game's array may be gone */
            const trn_slot_order again = {&view, &old->selection.camera, old->before, order.budget,
                                          .unseen = false};
            terrain_stats unused = {.governor_scale = renderer->stats.governor_scale};
            const bool asked = i == order.view->slot;
            const trn_slot_order *own = asked ? &order : &again;
            if ((asked || old->updated) && borrows(own->view) == borrowing &&
                trn_slot_source(next, own->view))
                TRN_TRY(trn_slot_update(next, own, asked ? &renderer->stats : &unused, error));
        }
    }
    trn_setup_destroy(renderer->retired);
    renderer->retired = setup;
    renderer->setup = next;
    renderer->next = NULL;
    return TERRAIN_OK;
}

/* Takes the next setup a step further, and says whether it can follow this view. */
static terrain_result prepare_next(trn_setup *next, const terrain_view *view,
                                   const trn_camera *camera, bool *follows, terrain_error *error)
{
    const bool was_built = next->built;
    int missing = 0;
    if (!was_built && next->age != AGE_CREATED)
        TRN_TRY(trn_setup_build_part(next, error));
    TRN_TRY(prepare_programs(next, view->pass, false, &missing, error));
    next->age += next->age == AGE_CREATED;
    if (!was_built || missing || !trn_slot_source(next, view))
        return TERRAIN_OK;

    next->field.hidden = true;
    next->features_held = next->age < AGE_WHOLE ? AGE_WHOLE - next->age : 0;
    TRN_TRY(catch_up(next, camera, error));
    if (next->age == AGE_REHEARSING)
        TRN_TRY(trn_setup_rehearse(next, error));
    *follows = next->age >= AGE_GROUND;
    next->age++;
    return TERRAIN_OK;
}

static trn_slot_order make_order(const terrain_renderer *renderer, const terrain_view *view,
                                 const trn_camera *camera)
{
    const terrain_renderer_config *config = &renderer->config;
    const trn_slot *slot = &renderer->setup->slots[view->slot];
    return (trn_slot_order){.view = view,
                            .camera = camera,
                            .before = slot->updated
                                          ? trn_moment_of(&slot->selection.camera, slot->view.time)
                                          : trn_moment_of(camera, view->time),
                            .budget = {config->cpu_budget > 0.0f ? config->cpu_budget : INFINITY,
                                       .workers = &config->workers}};
}

static terrain_result update_both(terrain_renderer *renderer, trn_slot_order order,
                                  terrain_error *error)
{
    const double whole = order.budget.left;
    order.budget.left = DRAWN_SHARE * whole;
    TRN_TRY(trn_slot_update(renderer->setup, &order, &renderer->stats, error));
    order.budget.left = (renderer->next->features_held ? STARTING_SHARE : NEXT_SHARE) * whole;
    order.unseen = true;
    terrain_stats unused = {.governor_scale = renderer->stats.governor_scale};
    TRN_TRY(trn_slot_update(renderer->next, &order, &unused, error));
    note_growth(renderer->next);
    if (!renderer->next->features_held)
        renderer->waiting_slots &= ~(1u << order.view->slot);
    return TERRAIN_OK;
}

static terrain_result update(terrain_renderer *renderer, const terrain_view *view,
                             const trn_camera *camera, terrain_error *error)
{
    trn_setup *setup = renderer->setup, *next = renderer->next;
    if (renderer->retired)
        trn_setup_dismantle(&renderer->retired);
    int missing = 0;
    bool follows = false;
    TRN_TRY(trn_setup_build(setup, error));
    TRN_TRY(prepare_programs(setup, view->pass, true, &missing, error));
    const terrain_result result =
        next ? prepare_next(next, view, camera, &follows, error) : TERRAIN_OK;
    if (result != TERRAIN_OK) {
        /* The new settings do not fit, and trying again would fail every update from now on. */
        trn_error_prefix(error, "the renderer keeps its former settings: ");
        trn_setup_destroy(next);
        renderer->next = NULL;
        renderer->config = setup->config;
        return result;
    }
    const bool hands_over = follows && is_time_to_hand_over(renderer);
    setup->field.hidden = false;
    if (!hands_over)
        TRN_TRY(catch_up(setup, camera, error));

    renderer->stats =
        (terrain_stats){.pending_chunks = (uint32_t)missing + (next || renderer->retired),
                        .governor_scale = renderer->stats.governor_scale};
    renderer->core.gpu.draws = renderer->core.gpu.dispatches = 0;
    renderer->waiting_slots |= 1u << view->slot;
    const trn_slot_order order = make_order(renderer, view, camera);
    if (hands_over)
        return hand_over(renderer, order, error);
    return follows ? update_both(renderer, order, error)
                   : trn_slot_update(setup, &order, &renderer->stats, error);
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
