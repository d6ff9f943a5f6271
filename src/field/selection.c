#include "field/selection.h"

#include "field/field.h"

/* A magnified view gives up detail in these steps while its chunks do not fit, and takes it back
 * once they fill less than this share of the room. The gap keeps it from hunting. */
#define ZOOM_DOWN 0.9f
#define ZOOM_UP 1.06f
#define ROOM_TO_GROW 0.8f

terrain_result trn_selection_create(trn_selection *selection, trn_field *field,
                                    terrain_error *error)
{
    trn_gpu *gpu = field->gpu;
    /* Each chunk adds four patches, and replaces one of its parent. Each may be drawn as
     * ground, and as four blocks of water. */
    const size_t most = 3 * (size_t)field->tree.capacity + TRN_MOST_ROOTS;
    selection->field = field;
    selection->table = &selection->own_table;
    selection->requests = trn_requests_allocate(field->tree.capacity, &gpu->allocator, error);
    selection->candidates = trn_allocate(&gpu->allocator, most, sizeof(trn_candidate), error);
    selection->patches = trn_allocate(&gpu->allocator, 5 * most, sizeof(trn_patch), error);
    if (!selection->requests || !selection->candidates || !selection->patches)
        return TERRAIN_ERROR_MEMORY;
    TRN_TRY(trn_jobs_create(gpu, &selection->jobs, error));
    TRN_TRY(trn_stream_create(gpu, "the ground's patches", 5 * most * sizeof(trn_patch),
                              &selection->patch_stream, error));
    return trn_chunk_table_create(&selection->own_table, gpu, &field->tree, field->most_reach,
                                  error);
}

void trn_selection_destroy(trn_selection *selection, trn_gpu *gpu)
{
    trn_free(&gpu->allocator, selection->requests);
    trn_free(&gpu->allocator, selection->candidates);
    trn_free(&gpu->allocator, selection->patches);
    trn_stream_destroy(gpu, &selection->jobs.stream);
    trn_stream_destroy(gpu, &selection->patch_stream);
    trn_chunk_table_destroy(&selection->own_table, gpu);
}

/* The reach that the config asks for, less what the governor holds back or there is no room for. */
static float find_reach(const trn_field *field, float governor_scale)
{
    const terrain_renderer_config *config = field->config;
    const int cells = (int)config->chunk_cells, room = trn_field_room(field);
    const float least = trn_least_reach(cells);
    float reach = config->detail * sqrtf(governor_scale);
    while (reach > least &&
           trn_tree_need(cells, reach, config->view_distance / field->spacing) > room)
        reach *= 0.97f;
    return trn_max(reach, least);
}

/* How many chunks a magnified view needs depends on how its frustum meets the land, so it is found
 * by trying. The ground morphs as the reach changes, and the steps do not show. */
static void fit_zoom(trn_selection *selection, float zoom)
{
    trn_streaming *streaming = &selection->streaming;
    const int room = trn_field_room(selection->field);
    if (selection->focus.zoom == 1.0f) {
        selection->most_zoom = 0.0f;
    } else if (streaming->used > room && zoom > 1.0f) {
        selection->most_zoom = trn_max(ZOOM_DOWN * zoom, 1.0f);
        streaming->pending++;
    } else if (zoom < selection->focus.zoom && !streaming->behind &&
               (float)streaming->used < ROOM_TO_GROW * (float)room) {
        selection->most_zoom = ZOOM_UP * zoom;
        streaming->pending++;
    }
}

void trn_selection_stream(trn_selection *selection, trn_field *field, const terrain_view *view,
                          float governor_scale, trn_budget *budget)
{
    trn_focus *focus = &selection->focus;
    trn_streaming *streaming = &selection->streaming;
    const bool focused = trn_focus_follow(focus, field, view, &selection->camera, budget);

    /* What a magnified view adds in its frustum, it saves outside. */
    const float reach = find_reach(field, governor_scale);
    const float zoom =
        selection->most_zoom > 0.0f ? trn_min(focus->zoom, selection->most_zoom) : focus->zoom;
    focus->reach = reach * zoom;
    focus->outer_reach = trn_max(reach / focus->zoom, (float)field->config->chunk_cells);
    if (field->tree.capacity == 0)
        return;

    if (selection->table != &selection->own_table) /* it borrowed until now */
        *streaming = (trn_streaming){0};
    selection->table = &selection->own_table;
    selection->pin = (uint8_t)(1u << view->slot);
    trn_pages_release(&field->pages);
    trn_stream_chunks(&(trn_stream_order){field, focus, &selection->camera, selection->pin,
                                          selection->requests, &selection->jobs, budget},
                      streaming);
    if (streaming->walked == field->update)
        trn_chunk_table_fill(&selection->own_table, field->gpu, &field->tree, selection->pin,
                             streaming->roots, streaming->root_count);
    fit_zoom(selection, zoom);
    streaming->pending += !focused;
}

void trn_selection_borrow(trn_selection *selection, const trn_selection *source)
{
    selection->focus = source->focus;
    selection->streaming = source->streaming;
    selection->streaming.built = 0;
    selection->pin = source->pin;
    selection->table = source->table;
    for (int axis = 0; axis < 3; axis++)
        selection->focus.eye_is_above_ground &=
            selection->camera.eye[axis] == source->camera.eye[axis];
    /* Outside a magnified frustum, levels meet wherever they happen to. */
    selection->streaming.has_gaps |= source->focus.outer_reach < source->focus.reach;
}

void trn_selection_describe(const trn_selection *selection, const trn_field *field,
                            trn_lod_values *values)
{
    const trn_focus *focus = &selection->focus;
    const float start = trn_morph_start(focus->reach, field->tree.cells);
    *values = (trn_lod_values){
        .shrink = 1.0f / focus->zoom,
        .vertex = {focus->place.x, focus->place.z},
        .in_cell = {(float)focus->place.u, (float)focus->place.v},
        .clearance = focus->clearance,
        .reach = focus->reach,
        .morph_start = start,
        .morph_rate = 1.0f / (trn_morph_end(focus->reach) - start),
        .lowest = field->range.low,
        .top_level = field->tree.top,
        .table_side = selection->table ? selection->table->side : 0,
        .table_mask = selection->table ? selection->table->size - 1 : 0,
        .chunk_cells = field->shaders->variant.chunk_cells,
        .normal_shift = field->shaders->variant.normal_shift,
    };
    for (int axis = 0; axis < 3; axis++) {
        values->focus[axis] = (float)(focus->position[axis] - selection->camera.eye[axis]);
        values->viewer[axis] = (float)(focus->viewer[axis] - selection->camera.eye[axis]);
    }
}

uint32_t trn_selection_draw(const trn_selection *selection, trn_patch_run patches, bool skirts)
{
    return trn_mesh_draw(&selection->field->mesh, selection->field->gpu, patches, skirts);
}
