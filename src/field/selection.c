#include "field/selection.h"

#include "field/field.h"

enum {
    PATCH_BLOCKS = TRN_CHUNK_BLOCKS / 2,
    TABLE_LEVELS = TRN_MAX_LEVEL + 1
};

/* A patch inside the frustum. */
struct trn_candidate {
    int slot, quarter;
    trn_footprint print;
    trn_interval heights; /* relative to the eye */
};

typedef struct selector {
    trn_selection *selection;
    trn_field *field;
    int count;
    int measure_budget;
    float skirts_bottom, sea; /* relative to the eye; infinite where there are none */
    bool sees_hole;
} selector;

/* Each chunk adds four patches, and replaces one of its parent. */
static size_t most_patches(const trn_field *field)
{
    return 3 * (size_t)field->tree.capacity + 9;
}

static size_t table_entries(const trn_selection *selection, int levels)
{
    const size_t side = (size_t)selection->table_side;
    return side * side * (size_t)levels;
}

/* For the chunk of `level` that holds a grid vertex. The table wraps. */
static uint32_t *table_entry(const trn_selection *selection, const trn_tree *tree, int32_t x,
                             int32_t z, int level)
{
    const int side = selection->table_side, shift = level + trn_tree_shift(tree);
    return &selection->table[(level * side + (z >> shift & (side - 1))) * side +
                             (x >> shift & (side - 1))];
}

terrain_result trn_selection_create(trn_selection *selection, trn_field *field,
                                    terrain_error *error)
{
    trn_gpu *gpu = field->gpu;
    const float reach = field->most_reach;
    selection->field = field;
    selection->requests = trn_requests_allocate(field->tree.capacity, &gpu->allocator, error);
    if (!selection->requests)
        return TERRAIN_ERROR_MEMORY;
    TRN_TRY(trn_jobs_create(gpu, &selection->jobs, error));
    selection->table_side = 8;
    while ((float)(selection->table_side - 2) < 2.0f * (reach + 4.0f) / (float)field->tree.cells)
        selection->table_side *= 2;
    const size_t entries = table_entries(selection, TABLE_LEVELS), most = most_patches(field);
    selection->candidates = trn_allocate(&gpu->allocator, most, sizeof(trn_candidate), error);
    selection->patches = trn_allocate(&gpu->allocator, 2 * most, sizeof(trn_patch), error);
    selection->table = trn_allocate(&gpu->allocator, 2 * entries, sizeof(uint32_t), error);
    if (!selection->candidates || !selection->patches || !selection->table)
        return TERRAIN_ERROR_MEMORY;
    selection->uploaded_table = selection->table + entries;

    TRN_TRY(trn_stream_create(gpu, "the ground's patches", 2 * most * sizeof(trn_patch),
                              &selection->patch_stream, error));
    const trn_texture_plan plan = {.purpose = "the chunk table",
                                   .format = GL_R32UI,
                                   .width = selection->table_side,
                                   .height = selection->table_side * TABLE_LEVELS};
    return trn_texture_create(gpu, plan, &selection->table_texture, error);
}

void trn_selection_destroy(trn_selection *selection, trn_gpu *gpu)
{
    trn_free(&gpu->allocator, selection->requests);
    trn_stream_destroy(gpu, &selection->jobs.stream);
    trn_free(&gpu->allocator, selection->candidates);
    trn_free(&gpu->allocator, selection->patches);
    trn_free(&gpu->allocator, selection->table);
    trn_stream_destroy(gpu, &selection->patch_stream);
    trn_texture_destroy(gpu, &selection->table_texture);
}

/* The child that is drawn in place of a quarter, or TRN_NO_CHUNK. */
static int drawn_child(const trn_selection *selection, const trn_tree *tree, const trn_chunk *chunk,
                       int quarter)
{
    const int child = chunk->children[quarter];
    const bool drawn = child != TRN_NO_CHUNK && tree->chunks[child].pins & selection->pin &&
                       tree->chunks[child].blend < 255;
    return drawn ? child : TRN_NO_CHUNK;
}

static trn_interval join(trn_interval a, trn_interval b)
{
    return (trn_interval){trn_min(a.low, b.low), trn_max(a.high, b.high)};
}

static trn_interval block_heights(const trn_field *field, int slot, int column, int row)
{
    if (!field->tree.chunks[slot].measured)
        return field->range;
    const trn_interval heights = field->tree.bounds[slot][row][column];
    return (trn_interval){heights.low - field->uncertainty, heights.high + field->uncertainty};
}

/* The box of a square of grid cells. */
static trn_box make_box(const selector *self, int32_t x, int32_t z, int32_t size,
                        trn_interval heights)
{
    const trn_camera *camera = &self->selection->camera;
    const float spacing = self->field->spacing, eye = (float)camera->eye[1];
    const float left = ((float)(x - camera->place.x) - (float)camera->place.u) * spacing;
    const float top = ((float)(z - camera->place.z) - (float)camera->place.v) * spacing;
    const float width = (float)size * spacing;
    return (trn_box){{left, heights.low - eye, top},
                     {left + width, heights.high - eye, top + width}};
}

/* Widens the heights of ground to all that is drawn with it: its skirts and the sea. */
static bool may_see(const selector *self, trn_box box)
{
    box.low[1] = trn_min(box.low[1], self->skirts_bottom);
    box.high[1] = trn_max(box.high[1], self->sea);
    return !self->field->config->frustum_culling || trn_camera_sees(&self->selection->camera, &box);
}

static void measure(selector *self, int slot)
{
    const trn_field *field = self->field;
    if (field->tree.chunks[slot].measured || field->tree.chunks[slot].stale_since ||
        isinf(field->uncertainty))
        return;
    if (self->measure_budget-- > 0)
        trn_tree_measure(&self->field->tree, slot, field->world);
    else
        self->selection->unmeasured++;
}

static void consider_patch(selector *self, int slot, int quarter, int32_t x, int32_t z,
                           int32_t size)
{
    const trn_field *field = self->field;
    const trn_focus *focus = &self->selection->focus;
    if (trn_focus_gap_squared(focus, x, z, size) >= focus->view_distance * focus->view_distance)
        return;
    measure(self, slot);
    trn_interval heights = {INFINITY, -INFINITY};
    for (int block = 0; block < PATCH_BLOCKS * PATCH_BLOCKS; block++)
        heights = join(
            heights, block_heights(field, slot, (quarter & 1) * PATCH_BLOCKS + block % PATCH_BLOCKS,
                                   (quarter >> 1) * PATCH_BLOCKS + block / PATCH_BLOCKS));
    const trn_box box = make_box(self, x, z, size, heights);
    if (!may_see(self, box))
        return;
    self->sees_hole |= field->tree.chunks[slot].holed;
    self->selection->candidates[self->count++] =
        (trn_candidate){slot, quarter, trn_footprint_of(&box), {box.low[1], box.high[1]}};
}

/* `in_view` is false below a quarter that cannot be seen; those chunks only enter the table. */
static void walk(selector *self, int slot, bool in_view)
{
    trn_selection *selection = self->selection;
    const trn_tree *tree = &self->field->tree;
    const trn_chunk *chunk = &tree->chunks[slot];
    const int32_t size = tree->cells << chunk->level, half = size / 2;
    *table_entry(selection, tree, chunk->x, chunk->z, chunk->level) =
        (uint32_t)(slot + 1) | (uint32_t)chunk->blend << 16;

    in_view =
        in_view && may_see(self, make_box(self, chunk->x, chunk->z, size, self->field->range));
    const trn_grid_point *eye = &selection->camera.place;
    const int nearest = (eye->x >= chunk->x + half) + 2 * (eye->z >= chunk->z + half);
    for (int i = 0; i < 4; i++) {
        const int quarter = nearest ^ i, child = drawn_child(selection, tree, chunk, quarter);
        if (child != TRN_NO_CHUNK)
            walk(self, child, in_view);
        else if (in_view)
            consider_patch(self, slot, quarter, chunk->x + (quarter & 1) * half,
                           chunk->z + (quarter >> 1) * half, half);
    }
}

static void raise_horizon(selector *self)
{
    trn_selection *selection = self->selection;
    const trn_field *field = self->field;
    selection->horizon.active = false;
    const double *own = selection->camera.eye, *focus = selection->focus.position;
    const bool from_focus = own[0] == focus[0] && own[1] == focus[1] && own[2] == focus[2];
    if (!field->config->occlusion_culling || !(field->config->layers & TERRAIN_LAYER_GROUND) ||
        !selection->camera.perspective || !from_focus || self->sees_hole ||
        selection->streaming.has_gaps || selection->focus.above_ground <= field->uncertainty)
        return;

    trn_horizon_begin(&selection->horizon);
    for (int i = 0; i < self->count; i++)
        trn_horizon_add(&selection->horizon, selection->candidates[i].print,
                        selection->candidates[i].heights.low);
    trn_horizon_finish(&selection->horizon);
}

static trn_patch make_patch(const trn_tree *tree, const trn_candidate *candidate)
{
    const trn_chunk *chunk = &tree->chunks[candidate->slot];
    const int32_t half = tree->cells / 2 << chunk->level;
    const int parent = chunk->parent == TRN_NO_CHUNK ? candidate->slot : chunk->parent;
    return (trn_patch){chunk->x + (candidate->quarter & 1) * half,
                       chunk->z + (candidate->quarter >> 1) * half,
                       chunk->level | chunk->blend << 8, candidate->slot | parent << 16};
}

/* Appends the candidates that are not hidden to `list`, which starts after the previous one. */
static void gather(const selector *self, trn_patch_run *list, int *total)
{
    trn_selection *selection = self->selection;
    const trn_field *field = self->field;

    list->first = *total;
    for (int i = 0; i < self->count; i++) {
        const trn_candidate *candidate = &selection->candidates[i];
        float top = candidate->heights.high;
        const bool holed = field->tree.chunks[candidate->slot].holed;
        bool wanted = holed == (list == &selection->holed);
        if (list == &selection->flooded) {
            wanted = candidate->heights.low < self->sea;
            top = self->sea;
        }
        if (wanted && !trn_horizon_hides(&selection->horizon, candidate->print, top))
            selection->patches[(*total)++] = make_patch(&field->tree, candidate);
    }
    list->count = *total - list->first;
}

static void upload(const selector *self)
{
    trn_selection *selection = self->selection;
    trn_gpu *gpu = self->field->gpu;
    trn_patch_run *lists[] = {&selection->solid, &selection->holed, &selection->flooded};
    int total = 0;
    for (size_t i = 0; i < TRN_COUNT(lists); i++)
        gather(self, lists[i], &total);
    trn_stream_write(gpu, &selection->patch_stream, (size_t)total * sizeof(trn_patch),
                     selection->patches);
    for (size_t i = 0; i < TRN_COUNT(lists); i++)
        lists[i]->buffer = trn_stream_buffer(&selection->patch_stream);

    const int levels = self->field->tree.top + 1;
    const size_t size = table_entries(selection, levels) * sizeof(uint32_t);
    if (memcmp(selection->table, selection->uploaded_table, size) == 0)
        return;
    memcpy(selection->uploaded_table, selection->table, size);
    trn_texture_write(gpu, &selection->table_texture, 0, 0, 0, selection->table_side,
                      selection->table_side * levels, selection->table);
}

/* The reach that the config asks for, less what the governor holds back or the cache cannot hold.
 */
static float find_reach(const trn_field *field, float governor_scale)
{
    const terrain_renderer_config *config = field->config;
    const int cells = (int)config->chunk_cells;
    const int room = field->tree.capacity / (int)config->view_slots;
    const float least = trn_least_reach(cells);
    float reach = config->detail * sqrtf(governor_scale);
    while (reach > least &&
           trn_tree_need(cells, reach, config->view_distance / field->spacing) > room)
        reach *= 0.97f;
    return trn_max(reach, least);
}

void trn_selection_stream(trn_selection *selection, trn_field *field, const terrain_view *view,
                          float governor_scale, trn_budget *budget)
{
    (void)budget;
    selection->focus =
        trn_focus_make(field->world, &selection->camera, find_reach(field, governor_scale),
                       field->config->view_distance);
    if (field->inputs->plates_texture) /* the land that is drawn is not the world's */
        selection->focus.clearance = 0.0f;
    selection->pin = (uint8_t)(1u << view->slot);
    if (field->tree.capacity == 0)
        return;
    /* In the direct mode pages serve until they are drawn, so they last for a frame of all views.
     */
    if (!trn_field_is_direct(field) || field->paged_slots & selection->pin) {
        trn_pages_release(&field->pages);
        field->paged_slots = 0;
    }
    field->paged_slots |= selection->pin;
    trn_stream_chunks(field, &selection->focus, view->slot, selection->requests, &selection->jobs,
                      &selection->streaming);
}

void trn_selection_borrow(trn_selection *selection, const trn_selection *source)
{
    selection->focus = source->focus;
    selection->streaming = source->streaming;
    selection->streaming.built = 0;
    selection->pin = source->pin;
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
        .table_side = selection->table_side,
        .chunk_cells = field->shaders->variant.chunk_cells,
        .normal_shift = field->shaders->variant.normal_shift,
    };
    for (int axis = 0; axis < 3; axis++)
        values->focus[axis] = (float)(focus->position[axis] - selection->camera.eye[axis]);
}

uint32_t trn_selection_draw(const trn_selection *selection, trn_patch_run patches, bool skirts)
{
    return trn_mesh_draw(&selection->field->mesh, selection->field->gpu, patches, skirts);
}

void trn_selection_cull(trn_selection *selection, trn_budget *budget)
{
    (void)budget;
    trn_field *field = selection->field;
    selection->unmeasured = 0;
    selection->skirts = field->config->skirts && selection->streaming.has_gaps;
    const terrain_water_config *water = &field->world->state->config.water;
    const bool has_sea = water->enabled && field->config->layers & TERRAIN_LAYER_WATER;
    const float eye = (float)selection->camera.eye[1];
    selector self = {selection, field, .measure_budget = (int)field->config->chunk_budget,
                     .skirts_bottom = selection->skirts ? field->range.low - eye : INFINITY,
                     .sea = has_sea ? water->level - eye : -INFINITY};
    memset(selection->table, 0, table_entries(selection, field->tree.top + 1) * sizeof(uint32_t));
    for (int i = 0; i < selection->streaming.root_count; i++)
        walk(&self, selection->streaming.roots[i], true);
    raise_horizon(&self);
    upload(&self);
}

static int clamp_block(int32_t offset, int shift)
{
    return offset < 0                           ? 0
           : offset >> shift < TRN_CHUNK_BLOCKS ? offset >> shift
                                                : TRN_CHUNK_BLOCKS - 1;
}

/* Widens `heights` by a chunk's part of `rect`. */
static void include_chunk(const trn_selection *selection, const trn_field *field, int slot,
                          trn_rect rect, trn_interval *heights)
{
    const trn_chunk *chunk = &field->tree.chunks[slot];
    const int shift = chunk->level + trn_tree_shift(&field->tree) - TRN_CHUNK_BLOCK_SHIFT;
    const int left = clamp_block(rect.min_x - chunk->x, shift);
    const int right = clamp_block(rect.max_x - chunk->x, shift);
    const int top = clamp_block(rect.min_z - chunk->z, shift);
    const int bottom = clamp_block(rect.max_z - chunk->z, shift);

    for (int row = top; row <= bottom; row++) {
        for (int column = left; column <= right; column++) {
            const int quarter = column / PATCH_BLOCKS + 2 * (row / PATCH_BLOCKS);
            const int child = drawn_child(selection, &field->tree, chunk, quarter);
            const bool enters =
                (column == left || column == PATCH_BLOCKS) && (row == top || row == PATCH_BLOCKS);
            if (child == TRN_NO_CHUNK)
                *heights = join(*heights, block_heights(field, slot, column, row));
            else if (enters)
                include_chunk(selection, field, child, rect, heights);
        }
    }
}

/* The smallest drawn chunk that holds all of `rect`, or TRN_NO_CHUNK. */
static int find_holder(const trn_selection *selection, const trn_tree *tree, trn_rect rect)
{
    const uint32_t differing = (uint32_t)((rect.min_x ^ rect.max_x) | (rect.min_z ^ rect.max_z));
    for (int level = 0; level <= tree->top; level++) {
        const int shift = level + trn_tree_shift(tree);
        const int slot =
            (int)(*table_entry(selection, tree, rect.min_x, rect.min_z, level) & 0xffff) - 1;
        if (differing >> shift == 0 && slot >= 0 &&
            ((tree->chunks[slot].x ^ rect.min_x) | (tree->chunks[slot].z ^ rect.min_z)) >> shift ==
                0)
            return slot;
    }
    return TRN_NO_CHUNK;
}

trn_interval trn_selection_heights(const trn_selection *selection, const trn_box *box)
{
    const trn_field *field = selection->field;
    const trn_grid_point *eye = &selection->camera.place;
    const double inward = 1e-3; /* of a cell, so that a box that ends on an edge stays inside it */
    const double scale = 1.0 / field->spacing;
    const trn_rect cells = {eye->x + (int32_t)floor(box->low[0] * scale + eye->u + inward),
                            eye->z + (int32_t)floor(box->low[2] * scale + eye->v + inward),
                            eye->x + (int32_t)floor(box->high[0] * scale + eye->u - inward),
                            eye->z + (int32_t)floor(box->high[2] * scale + eye->v - inward)};
    trn_interval heights = {INFINITY, -INFINITY};

    const int holder = find_holder(selection, &field->tree, cells);
    if (holder != TRN_NO_CHUNK)
        include_chunk(selection, field, holder, cells, &heights);
    for (int i = 0; holder == TRN_NO_CHUNK && i < selection->streaming.root_count; i++) {
        const int slot = selection->streaming.roots[i];
        const trn_chunk *root = &field->tree.chunks[slot];
        const int32_t last = (field->tree.cells << root->level) - 1;
        if (trn_rects_overlap(cells, (trn_rect){root->x, root->z, root->x + last, root->z + last}))
            include_chunk(selection, field, slot, cells, &heights);
    }
    const float level = (float)selection->camera.eye[1];
    return (trn_interval){heights.low - level, heights.high - level};
}
