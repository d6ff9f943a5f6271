/* Chooses which of a view's patches to draw: those in the frustum that no hill hides. The tree is
 * walked from near to far, so that the depth test rejects what is left before it is shaded. */
#include "field/extents.h"
#include "field/selection.h"

typedef struct culler {
    trn_selection *selection;
    trn_field *field;
    trn_budget *budget;
    int count;
    float skirts_bottom; /* a world y; infinite where there are none */
    bool has_water, sees_hole;
} culler;

/* Whether ground of these heights may show, or its skirts, or water up to `water`. */
static bool may_see(const culler *self, trn_rect rect, trn_interval heights, float water,
                    trn_box *box)
{
    const trn_camera *camera = &self->selection->camera;
    const trn_interval drawn = {trn_min(heights.low, self->skirts_bottom),
                                self->has_water ? trn_max(heights.high, water) : heights.high};
    const trn_slack slack = self->selection->culling.slack;
    *box = trn_slack_spread(slack, trn_camera_box(camera, self->field->spacing, rect, drawn), 1.0f);
    return !self->field->config->frustum_culling || trn_slack_sees(slack, camera, box);
}

static void consider_patch(culler *self, int slot, int quarter)
{
    trn_field *field = self->field;
    trn_selection *selection = self->selection;
    const trn_focus *focus = &selection->focus;
    const trn_chunk *chunk = &field->tree.chunks[slot];
    const trn_rect rect = trn_quarter_rect(&field->tree, chunk, quarter);
    trn_box box;
    if (trn_focus_gap_squared(focus, rect) >= focus->view_distance * focus->view_distance)
        return;
    if (!trn_extent_has_heights(field, slot, quarter) ||
        !trn_extent_has_water(field, slot, quarter)) {
        if (!may_see(self, rect, field->range, field->highest_water, &box))
            return;
        selection->unmeasured += !trn_extent_measure(field, slot, quarter, self->budget);
    }
    const trn_interval heights = trn_extent_heights(field, slot, quarter);
    const float water = trn_extent_water(field, slot, quarter);
    if (!may_see(self, rect, heights, water, &box))
        return;

    const float eye = (float)selection->camera.eye[1];
    const int parent = chunk->parent == TRN_NO_CHUNK ? slot : chunk->parent;
    self->sees_hole |= chunk->holed;
    selection->candidates[self->count++] = (trn_candidate){
        {rect.min_x, rect.min_z, chunk->level | chunk->blend << 8, slot | parent << 16},
        box,
        trn_footprint_of(&box),
        {heights.low - eye, heights.high - eye},
        water - eye,
        (uint8_t)(self->has_water && heights.low < water
                      ? trn_extent_wet_blocks(field, slot, quarter)
                      : 0),
        chunk->holed};
}

static void walk(culler *self, int slot)
{
    const trn_field *field = self->field;
    const trn_tree *tree = &field->tree;
    const trn_chunk *chunk = &tree->chunks[slot];
    const int32_t size = tree->cells << chunk->level;
    trn_box box;
    if (!may_see(self, (trn_rect){chunk->x, chunk->z, chunk->x + size, chunk->z + size},
                 field->range, field->highest_water, &box))
        return;

    const trn_grid_point *eye = &self->selection->camera.place;
    const int nearest = (eye->x >= chunk->x + size / 2) + 2 * (eye->z >= chunk->z + size / 2);
    for (int i = 0; i < 4; i++) {
        const int child = trn_drawn_child(tree, chunk, nearest ^ i, self->selection->pin);
        if (child != TRN_NO_CHUNK)
            walk(self, child);
        else
            consider_patch(self, slot, nearest ^ i);
    }
}

static void raise_horizon(const culler *self)
{
    trn_selection *selection = self->selection;
    const terrain_renderer_config *config = self->field->config;
    selection->horizon.active = false;
    if (!config->occlusion_culling || !(config->layers & TERRAIN_LAYER_GROUND) ||
        !selection->camera.perspective || !selection->focus.eye_is_above_ground ||
        self->sees_hole || selection->streaming.has_gaps)
        return;

    trn_horizon_begin(&selection->horizon);
    const trn_slack slack = selection->culling.slack;
    for (const trn_candidate *own = selection->candidates;
         own < selection->candidates + self->count; own++) {
        /* A patch hides only what it will hide from wherever the eye may go. */
        const trn_box core =
            trn_slack_spread(slack, trn_slack_spread(slack, own->box, -1.0f), -1.0f);
        if (core.low[0] < core.high[0])
            trn_horizon_add(&selection->horizon,
                            slack.across > 0.0f ? trn_footprint_of(&core) : own->print,
                            own->heights.low - slack.up);
    }
    trn_horizon_finish(&selection->horizon);
}

/* Appends the candidates that are not hidden to `list`, which starts after the previous one. */
static void gather(const culler *self, trn_patch_run *list, int *total)
{
    trn_selection *selection = self->selection;
    const bool holed = list == &selection->holed;
    const int count = holed && !self->sees_hole ? 0 : self->count;
    list->first = *total;
    for (const trn_candidate *own = selection->candidates; own < selection->candidates + count;
         own++)
        if (own->holed == holed &&
            !trn_horizon_hides(&selection->horizon, own->print,
                               own->heights.high + selection->culling.slack.up))
            selection->patches[(*total)++] = own->patch;
    list->count = *total - list->first;
}

/* Appends the wet blocks of a candidate that may be seen, near to far. */
static void gather_blocks(const culler *self, const trn_candidate *own, int *total)
{
    trn_selection *selection = self->selection;
    const trn_camera *camera = &selection->camera;
    const int32_t size = self->field->tree.cells / 4 << (own->patch.level_and_blend & 0xff);
    const int nearest =
        (camera->place.x >= own->patch.x + size) + 2 * (camera->place.z >= own->patch.z + size);
    const float eye = (float)camera->eye[1];
    const trn_interval heights = {own->heights.low + eye, own->heights.high + eye};
    for (int i = 0; i < 4; i++) {
        trn_patch block = own->patch;
        block.x += ((nearest ^ i) & 1) * size;
        block.z += ((nearest ^ i) >> 1) * size;
        trn_box box;
        if (own->wet >> (nearest ^ i) & 1 &&
            may_see(self, (trn_rect){block.x, block.z, block.x + size, block.z + size}, heights,
                    own->water + eye, &box) &&
            !trn_horizon_hides(&selection->horizon, trn_footprint_of(&box),
                               own->water + selection->culling.slack.up))
            selection->patches[(*total)++] = block;
    }
}

/* Water is drawn in blocks, since a river leaves most of a patch dry. */
static void gather_water(const culler *self, int *total)
{
    trn_selection *selection = self->selection;
    const int first = *total;
    for (const trn_candidate *own = selection->candidates;
         own < selection->candidates + self->count; own++)
        if (own->wet && !trn_horizon_hides(&selection->horizon, own->print,
                                           own->water + selection->culling.slack.up))
            gather_blocks(self, own, total);
    selection->flooded = (trn_patch_run){.first = first, .count = *total - first, .blocks = true};
}

/* Whether the patches of an earlier update will do. If not, it notes what the new ones are for. A
 * camera that comes to rest is culled exactly, so that a still picture owes nothing to the past. */
static bool keeps_patches(trn_selection *selection)
{
    const terrain_renderer_config *config = selection->field->config;
    const trn_camera *camera = &selection->camera;
    const trn_focus *focus = &selection->focus;
    const trn_slack slack =
        trn_slack_for(&selection->previous_camera, camera, config->view_distance);
    const unsigned switches = (config->frustum_culling ? 1u : 0) |
                              (config->occlusion_culling ? 2u : 0) | (config->skirts ? 4u : 0) |
                              (focus->eye_is_above_ground ? 8u : 0);
    trn_culling *last = &selection->culling;
    selection->previous_camera = *camera;
    last->is_new = selection->unmeasured || last->walked != selection->streaming.walked ||
                   last->switches != switches || last->slack.across != slack.across ||
                   !trn_slack_spans(slack, last->focus, focus->position) ||
                   !trn_slack_holds(slack, &last->camera, camera, config->view_distance);
    if (last->is_new)
        *last = (trn_culling){selection->field->update,
                              true,
                              slack,
                              *camera,
                              {focus->position[0], focus->position[1], focus->position[2]},
                              selection->streaming.walked,
                              switches};
    return !last->is_new;
}

void trn_selection_cull(trn_selection *selection, trn_budget *budget)
{
    trn_field *field = selection->field;
    if (keeps_patches(selection))
        return;
    selection->unmeasured = 0;
    selection->skirts = field->config->skirts && selection->streaming.has_gaps;
    culler self = {selection, field, budget,
                   .skirts_bottom = selection->skirts ? field->range.low : INFINITY,
                   .has_water = field->config->layers & TERRAIN_LAYER_WATER &&
                                field->highest_water >= field->range.low};
    for (int i = 0; i < selection->streaming.root_count; i++)
        walk(&self, selection->streaming.roots[i]);
    raise_horizon(&self);

    int total = 0;
    gather(&self, &selection->solid, &total);
    gather(&self, &selection->holed, &total);
    gather_water(&self, &total);
    trn_stream_write(field->gpu, &selection->patch_stream, (size_t)total * sizeof(trn_patch),
                     selection->patches);
    selection->solid.buffer = selection->holed.buffer = selection->flooded.buffer =
        trn_stream_buffer(&selection->patch_stream);
}

/* A bit for each quarter that `cells` meets, of the square from (x, z) whose halves are `half`. */
static unsigned quarters_met(trn_rect cells, int32_t x, int32_t z, int32_t half)
{
    const unsigned columns =
        (cells.min_x < x + half ? 5u : 0) | (cells.max_x >= x + half ? 10u : 0);
    const unsigned rows = (cells.min_z < z + half ? 3u : 0) | (cells.max_z >= z + half ? 12u : 0);
    return columns & rows;
}

/* Widens `heights` by a chunk's part of `cells`, which meets it. */
static void include_chunk(const trn_selection *selection, int slot, trn_rect cells,
                          trn_interval *heights)
{
    const trn_field *field = selection->field;
    const trn_chunk *chunk = &field->tree.chunks[slot];
    const int32_t half = field->tree.cells / 2 << chunk->level;
    const unsigned quarters = quarters_met(cells, chunk->x, chunk->z, half);
    for (int quarter = 0; quarter < 4; quarter++) {
        if (!(quarters >> quarter & 1))
            continue;
        const int child = trn_drawn_child(&field->tree, chunk, quarter, selection->pin);
        if (child != TRN_NO_CHUNK) {
            include_chunk(selection, child, cells, heights);
            continue;
        }
        const trn_rect rect = trn_quarter_rect(&field->tree, chunk, quarter);
        const unsigned blocks = quarters_met(cells, rect.min_x, rect.min_z, half / 2);
        for (int block = 0; block < 4; block++)
            if (blocks >> block & 1)
                *heights =
                    trn_interval_union(*heights, trn_extent_block(field, slot, quarter, block));
    }
}

/* The smallest drawn chunk that holds all of `cells`, or TRN_NO_CHUNK. */
static int find_holder(const trn_selection *selection, const trn_tree *tree, trn_rect cells)
{
    const uint32_t differing =
        (uint32_t)((cells.min_x ^ cells.max_x) | (cells.min_z ^ cells.max_z));
    for (int level = 0; level <= tree->top; level++) {
        const int shift = level + trn_tree_shift(tree);
        const int slot = differing >> shift ? TRN_NO_CHUNK
                                            : trn_chunk_table_find(selection->table, tree,
                                                                   cells.min_x, cells.min_z, level);
        /* The table's keys repeat, far away. */
        if (slot != TRN_NO_CHUNK &&
            ((tree->chunks[slot].x ^ cells.min_x) | (tree->chunks[slot].z ^ cells.min_z)) >>
                    shift ==
                0)
            return slot;
    }
    return TRN_NO_CHUNK;
}

trn_interval trn_selection_heights(const trn_selection *selection, const trn_box *box)
{
    const trn_field *field = selection->field;
    const trn_grid_point *eye = &selection->camera.place;
    const float inward = 1e-3f; /* of a cell, so that a box that ends on an edge stays inside it */
    const float scale = 1.0f / field->spacing, u = (float)eye->u, v = (float)eye->v;
    const trn_rect cells = {eye->x + (int32_t)trn_floor(box->low[0] * scale + u + inward),
                            eye->z + (int32_t)trn_floor(box->low[2] * scale + v + inward),
                            eye->x + (int32_t)trn_floor(box->high[0] * scale + u - inward),
                            eye->z + (int32_t)trn_floor(box->high[2] * scale + v - inward)};
    trn_interval heights = {INFINITY, -INFINITY};

    const int holder = find_holder(selection, &field->tree, cells);
    if (holder != TRN_NO_CHUNK)
        include_chunk(selection, holder, cells, &heights);
    for (int i = 0; holder == TRN_NO_CHUNK && i < selection->streaming.root_count; i++) {
        const int slot = selection->streaming.roots[i];
        const trn_chunk *root = &field->tree.chunks[slot];
        const int32_t last = (field->tree.cells << root->level) - 1;
        if (trn_rects_overlap(cells, (trn_rect){root->x, root->z, root->x + last, root->z + last}))
            include_chunk(selection, slot, cells, &heights);
    }
    const float level = (float)selection->camera.eye[1];
    return (trn_interval){heights.low - level, heights.high - level};
}
