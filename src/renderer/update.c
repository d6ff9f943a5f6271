/* The first half of a frame: choosing what a view needs, and all compute work. */
#include "renderer/renderer.h"

/* The reach that the config asks for, less what the governor holds back or the cache
 * cannot hold. */
static float find_reach(const terrain_renderer *renderer)
{
    const trn_field *field = &renderer->scene->field;
    const terrain_renderer_config *config = field->config;
    const int cells = (int)config->chunk_cells;
    const int room = field->tree.capacity / (int)config->view_slots;
    const float least = trn_least_reach(cells);
    float reach = config->detail * sqrtf(renderer->stats.governor_scale);
    while (reach > least &&
           trn_tree_need(cells, reach, config->view_distance / field->spacing) > room)
        reach *= 0.97f;
    return trn_max(reach, least);
}

static terrain_result find_lender(const trn_scene *scene, const terrain_view *view,
                                  const trn_slot **lender, terrain_error *error)
{
    const uint32_t slots = scene->config.view_slots;
    if (view->slot >= slots)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "view.slot is %u, but render.view_slots is %u", (unsigned)view->slot,
                        (unsigned)slots);
    *lender = &scene->slots[view->slot];
    if (view->detail_slot == TERRAIN_OWN_DETAIL || view->detail_slot == view->slot)
        return TERRAIN_OK;
    *lender = view->detail_slot < slots ? &scene->slots[view->detail_slot] : NULL;
    if (!*lender || !(*lender)->updated || (*lender)->lender != *lender)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "view.detail_slot is %u, which has not been updated with its own detail",
                        (unsigned)view->detail_slot);
    return TERRAIN_OK;
}

/* Chooses the chunks and shadow tiles to build, and requires their pages. */
static void plan(terrain_renderer *renderer, trn_slot *slot)
{
    trn_field *field = &renderer->scene->field;
    trn_selection *selection = &slot->selection;
    if (slot->lender != slot) {
        selection->focus = slot->lender->selection.focus;
        selection->streaming = slot->lender->selection.streaming;
        selection->streaming.built = 0;
        selection->pin = slot->lender->selection.pin;
        return;
    }
    selection->focus = trn_focus_make(renderer->world, &selection->camera, find_reach(renderer),
                                      field->config->view_distance);
    if (field->plates_texture) /* the land that is drawn is not the world's */
        selection->focus.clearance = 0.0f;
    selection->pin = (uint8_t)(1u << slot->view.slot);
    if (field->tree.capacity == 0)
        return;
    trn_stream_chunks(field, &selection->focus, slot->view.slot, &selection->streaming);
    trn_shadows_plan(&slot->shadows, field, &selection->focus);
    trn_pages_upload(&field->pages);
}

static terrain_result update_slot(terrain_renderer *renderer, trn_slot *slot, terrain_error *error)
{
    trn_scene *scene = renderer->scene;
    trn_field *field = &scene->field;
    scene->shaders.variant.show = (int)scene->config.show;
    field->eye = slot->selection.camera.place;
    TRN_TRY(trn_field_follow(field, error));
    TRN_TRY(trn_shadows_prepare(&slot->shadows, &scene->shaders, error));
    plan(renderer, slot);
    if (field->tree.capacity)
        trn_selection_update(&slot->selection, field);

    trn_frame_make(scene, slot, &slot->frame);
    trn_stream_write(&renderer->gpu, &slot->frame_block, sizeof slot->frame, &slot->frame);
    trn_slot_bind(scene, slot);
    TRN_TRY(trn_cache_build(&field->cache, &scene->shaders, error));
    TRN_TRY(trn_shadows_build(&slot->shadows, &scene->shaders, error));
    if (!slot->grass.capacity)
        return TERRAIN_OK;
    trn_tracks_follow(renderer->tracks, &slot->view, scene->config.trail_recovery);
    return trn_grass_update(&slot->grass, field, &slot->selection, renderer->tracks,
                            slot->view.time, renderer->stats.governor_scale, error);
}

static void record_stats(terrain_renderer *renderer, const trn_slot *slot)
{
    const trn_selection *selection = &slot->selection;
    const trn_tiles *tiles = &slot->grass.tiles;
    renderer->stats = (terrain_stats){
        .pending_chunks = (uint32_t)(selection->streaming.pending + selection->unmeasured +
                                     slot->lender->shadows.pending),
        .built_chunks = (uint32_t)selection->streaming.built,
        .resident_chunks = (uint32_t)renderer->scene->field.tree.resident,
        .grass_tiles = (uint32_t)tiles->count,
        .blades_considered = (uint32_t)(tiles->count * tiles->side * tiles->side),
        .governor_scale = renderer->stats.governor_scale,
    };
}

terrain_result terrain_renderer_update(terrain_renderer *renderer, const terrain_view *view,
                                       terrain_error *error)
{
    TRN_REQUIRE(renderer, error);
    TRN_REQUIRE(view, error);
    const trn_slot *lender;
    trn_camera camera;
    TRN_TRY(find_lender(renderer->scene, view, &lender, error));
    TRN_TRY(trn_camera_make(view, renderer->world->state->config.spacing, &camera, error));
    TRN_TRY(trn_renderer_follow_height_hook(renderer, error));

    trn_slot *slot = &renderer->scene->slots[view->slot];
    slot->view = *view;
    slot->lender = lender;
    slot->selection.camera = camera;
    renderer->gpu.draws = renderer->gpu.dispatches = 0;
    /* In the direct mode pages serve until they are drawn, so they last for a frame of
     * all views. */
    trn_field *field = &renderer->scene->field;
    if (!trn_field_is_direct(field) || renderer->paged_slots >> view->slot & 1) {
        trn_pages_release(&field->pages);
        renderer->paged_slots = 0;
    }
    renderer->paged_slots |= 1u << view->slot;

    trn_guard guard;
    trn_renderer_enter(renderer, &guard, TRN_GUARD_COMPUTE);
    const terrain_result result = update_slot(renderer, slot, error);
    trn_guard_leave(&guard, &renderer->gpu);
    slot->updated = result == TERRAIN_OK;
    record_stats(renderer, slot);
    return result;
}
