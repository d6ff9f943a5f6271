/* The feature's life cycle. Nothing is allocated until the world has objects and a view asks for
 * them, and whatever a change of settings has outgrown is made again before the next update. */
#include "objects/objects.h"

#include "objects/bake.h"
#include "objects/crowns.h"
#include "objects/draw.h"
#include "objects/workshop.h"

static const trn_uniform_group crown_uniforms = TRN_UNIFORM_GROUP("trn_crown_", TRN_CROWN_UNIFORMS);

typedef struct object_view {
    bool asked, has_own_detail; /* by its latest update */
    trn_object_tiles tiles;     /* these two only with its own detail */
    trn_crowns crowns;
    trn_object_culling culling;
} object_view;

typedef struct object_state {
    trn_library *library, *next; /* what is drawn, and what is being built; either may be NULL */
    bool outdated;               /* the former is not what the world and the models ask for */
    double spent;                /* seconds that are yet to be taken from the budget */
    trn_object_tile scratch[TRN_MOST_PIECES];
    object_view views[TERRAIN_MAX_VIEW_SLOTS];
} object_state;

static void destroy_tiles(object_view *view, trn_gpu *gpu)
{
    trn_object_tiles_destroy(&view->tiles, gpu);
    trn_crowns_destroy(&view->crowns, gpu);
}

static void destroy(const trn_context *context)
{
    object_state *state = context->state;
    trn_library_destroy(state->library, context->gpu);
    trn_library_destroy(state->next, context->gpu);
    for (int i = 0; i < TRN_MOST_PIECES; i++)
        trn_object_tile_release(&state->scratch[i], &context->world->allocator);
    for (int i = 0; i < TERRAIN_MAX_VIEW_SLOTS; i++) {
        destroy_tiles(&state->views[i], context->gpu);
        trn_object_culling_destroy(&state->views[i].culling, context->gpu);
    }
    memset(state, 0, sizeof *state);
}

static void release(void *kept, trn_gpu *gpu, bool all)
{
    trn_model **models = kept;
    for (int i = 0; all && i < TERRAIN_MAX_OBJECT_KINDS; i++) {
        trn_model_release(models[i], gpu);
        models[i] = NULL;
    }
}

static bool has_objects(const trn_context *context)
{
    return context->world->state->config.object_count > 0;
}

static bool follows(const trn_library *library, const trn_library_plan *plan)
{
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): plans are zeroed, padding and all */
    return library && memcmp(&library->plan, plan, sizeof *plan) == 0;
}

/* One step in each update, or all of them where there is no budget. A library that was begun is
 * finished even if it is outdated by then, so that a setting that keeps changing still shows. */
static terrain_result build_library(const trn_context *context, const trn_library_plan *plan,
                                    terrain_error *error)
{
    object_state *state = context->state;
    if (!state->next && !follows(state->library, plan))
        TRN_TRY(trn_library_begin(context->gpu, plan, &state->next, error));
    if (!state->next)
        return TERRAIN_OK;
    const double start = trn_clock();
    terrain_result result = TERRAIN_OK;
    while (state->next->workshop && result == TERRAIN_OK) {
        result = trn_library_advance(state->next, context->shaders, error);
        if (context->config->cpu_budget > 0.0f)
            break;
    }
    state->spent += trn_clock() - start;
    if (result != TERRAIN_OK) {
        trn_library_destroy(state->next, context->gpu);
        state->next = NULL;
    }
    return result;
}

static terrain_result reserve_tiles(const trn_context *context, object_view *view,
                                    terrain_error *error)
{
    const trn_object_tiles *had = &view->tiles;
    const int radius = trn_object_tiles_radius(trn_object_distance(context->config, INFINITY));
    const int pages =
        had->overflowed ? 2 * had->page_count : trn_object_tiles_need(context->world, radius);
    if (radius <= had->radius && pages <= had->page_count)
        return TERRAIN_OK;
    object_view made = {0};
    terrain_result result =
        trn_object_tiles_create(&made.tiles, context->gpu, radius, pages, error);
    if (result == TERRAIN_OK)
        result =
            trn_crowns_create(&made.crowns, context->gpu, (int)context->config->shadow_size, error);
    destroy_tiles(result == TERRAIN_OK ? view : &made, context->gpu);
    TRN_TRY(result);
    view->tiles = made.tiles;
    view->crowns = made.crowns;
    return TERRAIN_OK;
}

static void take_next_library(object_state *state, trn_gpu *gpu)
{
    trn_library_destroy(state->library, gpu);
    state->library = state->next;
    state->next = NULL;
    for (int i = 0; i < TERRAIN_MAX_VIEW_SLOTS; i++) {
        trn_crowns_outdate_all(&state->views[i].crowns);
        state->views[i].culling.choice.job_count = 0; /* its lists were of the old one's meshlets */
    }
}

static terrain_result prepare(const trn_context *context, terrain_error *error)
{
    object_state *state = context->state;
    if (!has_objects(context)) {
        if (state->library || state->next)
            destroy(context);
        return TERRAIN_OK;
    }
    trn_library_plan plan;
    trn_library_plan_make(&context->world->state->config, context->kept, context->config, &plan);
    TRN_TRY(build_library(context, &plan, error));
    const bool built = state->next && !state->next->workshop;
    const trn_library *library = built ? state->next : state->library;
    for (object_view *view = state->views; view < &state->views[TERRAIN_MAX_VIEW_SLOTS]; view++) {
        if (view->has_own_detail)
            TRN_TRY(reserve_tiles(context, view, error));
        if (view->asked && library)
            TRN_TRY(trn_object_culling_reserve(&view->culling, context->gpu,
                                               trn_object_room_for(context, library), error));
    }
    if (built)
        take_next_library(state, context->gpu);
    state->outdated = !follows(state->library, &plan);
    return TERRAIN_OK;
}

static void describe(const trn_context *context, const trn_frame *frame, void *values)
{
    const object_state *state = context->state;
    trn_crowns_describe(&state->views[frame->detail_slot].crowns, frame, values);
}

/* Tiles are written through unit 0, which is why they are streamed here and not in `update`. */
static terrain_result update_shared(const trn_context *context, const trn_frame *frame,
                                    terrain_error *error)
{
    (void)error;
    object_state *state = context->state;
    object_view *view = &state->views[frame->view->slot];
    view->asked = has_objects(context);
    view->has_own_detail = view->asked && frame->detail_slot == frame->view->slot;
    /* Building and culling cannot wait, so placing gets what they leave, and at least half. */
    frame->budget->left -= fmin(state->spent, 0.5 * fmax(frame->budget->left, 0.0));
    state->spent = 0.0;
    if (view->has_own_detail && view->tiles.grid)
        frame->stats->pending_chunks += (uint32_t)trn_object_tiles_stream(
            &view->tiles, context, frame, state->scratch,
            (trn_tile_watcher){trn_crowns_outdate_tile, &view->crowns});
    return TERRAIN_OK;
}

static terrain_result update(const trn_context *context, const trn_frame *frame,
                             terrain_error *error)
{
    object_state *state = context->state;
    object_view *view = &state->views[frame->view->slot];
    const trn_object_tiles *tiles = &state->views[frame->detail_slot].tiles;
    view->culling.choice.job_count = 0;
    if (!view->asked)
        return TERRAIN_OK;
    const bool ready = state->library && tiles->grid && view->culling.choice.jobs;
    frame->stats->pending_chunks += !ready || state->outdated;
    if (!ready)
        return TERRAIN_OK;
    const double start = trn_clock();
    if (view->has_own_detail)
        TRN_TRY(trn_crowns_update(&view->crowns, context, frame, state->library, tiles, error));
    TRN_TRY(trn_object_culling_run(&view->culling, context, frame, state->library, tiles, error));
    state->spent += trn_clock() - start;
    return TERRAIN_OK;
}

static terrain_result draw(const trn_context *context, const trn_frame *frame, terrain_error *error)
{
    const object_state *state = context->state;
    const trn_object_culling *culling = &state->views[frame->view->slot].culling;
    if (culling->choice.job_count == 0 || context->config->show != TERRAIN_SHOW_SHADED)
        return TERRAIN_OK;
    return trn_objects_draw(context, frame, state->library, culling, error);
}

terrain_result trn_objects_set_model(void *kept, trn_gpu *gpu, uint32_t kind,
                                     const terrain_object_model *model, terrain_error *error)
{
    trn_model **models = kept, *made = NULL;
    if (model)
        TRN_TRY(trn_model_create(gpu, model, &made, error));
    trn_model_release(models[kind], gpu);
    models[kind] = made;
    return TERRAIN_OK;
}

terrain_result trn_objects_count(const trn_context *context, uint32_t slot,
                                 terrain_object_count *count, terrain_error *error)
{
    const object_state *state = context->state;
    if (state && state->views[slot].culling.choice.job_count)
        return trn_object_culling_count(&state->views[slot].culling, context->gpu, count, error);
    *count = (terrain_object_count){0};
    return TERRAIN_OK;
}

const trn_feature trn_objects_feature = {
    .layer = TERRAIN_LAYER_OBJECTS,
    .state_size = sizeof(object_state),
    .kept_size = TERRAIN_MAX_OBJECT_KINDS * sizeof(trn_model *),
    .shaders = (const trn_shader *const[]){&trn_paint_shader, &trn_bake_shader, &trn_crowns_shader,
                                           &trn_thicket_fill_shader, &trn_thicket_sum_shader,
                                           &trn_object_cull_shader, &trn_object_list_shader,
                                           &trn_solid_shader, &trn_leaf_shader, &trn_model_shader,
                                           &trn_impostor_shader, NULL},
    .uniforms = &crown_uniforms,
    .destroy = destroy,
    .prepare = prepare,
    .describe = describe,
    .update_shared = update_shared,
    .update = update,
    .draw = draw,
    .release = release,
};
