#include "field/streaming.h"

#include "base/assert.h"
#include "field/extents.h"
#include "world/channels.h"

enum {
    BLEND_STEP = 51,   /* five updates: fewer show as a pop, and more delay settling */
    HURRIED_STEP = 128 /* two, for a shape that is only on the way to its children's */
};

#define HOLES_CHANNEL (1u << TRN_CHANNEL_HOLES)

/* Each kind of work has a queue, so that no kind can starve another. */
typedef enum queue {
    RESHAPE, /* stale heights: first, since they are what a player stands on */
    MISSING,
    RECOVER, /* stale materials, colours or normals, which need no heights evaluated */
    QUEUES
} queue;

/* The queues' turns in an update, each with its share of what is left of both budgets. Cover never
 * takes it all, so that a tide or a snow line that moves in every frame costs no more than it must.
 */
static const struct turn {
    queue which;
    float share;
} turns[] = {{RESHAPE, 0.25f}, {RECOVER, 0.2f}, {MISSING, 1.0f}, {RESHAPE, 1.0f}, {RECOVER, 0.4f}};

typedef struct streamer {
    trn_stream_order order;
    trn_field *field;
    trn_streaming *result;
    bool blends;              /* chunks that arrive now are late */
    float reach, outer_reach; /* in a level's own cells: inside the frustum, and outside */
    bool is_first;            /* of a view that is drawn */
    bool lost_pages;          /* the pool has been emptied since the view's last walk */
    bool was_bare;
    int pinned;
    float clearance;
    trn_requests queues[QUEUES];
    int jobs_left;
} streamer;

/* A chunk is in one of the stale queues at most, and may have four children missing. */
static size_t queue_start(int chunk_capacity, queue which)
{
    static const size_t chunks_before[QUEUES + 1] = {0, 1, 5, 6};
    return chunks_before[which] * (size_t)chunk_capacity + (which > MISSING ? TRN_MOST_ROOTS : 0);
}

trn_request *trn_requests_allocate(int chunk_capacity, const terrain_allocator *allocator,
                                   terrain_error *error)
{
    return trn_allocate(allocator, queue_start(chunk_capacity, QUEUES), sizeof(trn_request), error);
}

static int wanted_crosses(const trn_field *field, int level)
{
    const terrain_renderer_config *config = field->config;
    return (int)((uint32_t)level < config->far_normal_level ? config->normal_crosses
                                                            : config->far_normal_crosses);
}

/* The pages that are read whenever the chunk is drawn. */
static trn_page_span drawn_span(const trn_field *field, const trn_chunk *chunk)
{
    const bool direct = trn_field_is_direct(field);
    const uint32_t channels = (direct ? ~HOLES_CHANNEL : 0) | (chunk->holed ? HOLES_CHANNEL : 0);
    return (trn_page_span){channels & field->pages.channels,
                           trn_tree_rect(&field->tree, chunk->x, chunk->z, chunk->level, direct),
                           chunk->level};
}

static bool reads_pages(const trn_field *field, const trn_chunk *chunk)
{
    return field->pages.channels && (chunk->holed || trn_field_is_direct(field));
}

static bool is_within(const streamer *self, float gap_squared, float reach, int level)
{
    const float steps = reach * (float)(1 << level), view = self->order.focus->view_distance;
    return gap_squared < trn_min(steps * steps - self->clearance * self->clearance, view * view);
}

/* Whether a quarter's child, which may stand a little above or below it, could show in a magnified
 * view or just beside it. */
static bool is_magnified(streamer *self, int slot, int quarter)
{
    trn_field *field = self->field;
    const trn_camera *camera = self->order.camera;
    const trn_chunk *chunk = &field->tree.chunks[slot];
    const trn_rect rect = trn_quarter_rect(&field->tree, chunk, quarter);
    if (!trn_camera_nearly_sees(camera, trn_camera_box(camera, field->spacing, rect, field->range)))
        return false;
    if (!trn_extent_measure(field, slot, quarter, self->order.budget)) {
        self->result->pending++;
        self->result->behind = true;
        return false;
    }
    const trn_interval heights = trn_interval_widen(trn_extent_heights(field, slot, quarter),
                                                    ldexpf(0.5f * field->spacing, chunk->level));
    return trn_camera_nearly_sees(camera, trn_camera_box(camera, field->spacing, rect, heights));
}

/* Whether the view would show the part of a chunk that has changed. Near the focus a coarse chunk
 * lies under children that owe it nothing until they begin to morph. So a stroke at a player's feet
 * rebuilds the finest chunks alone, and each coarser level catches up as the player moves off. */
static bool shows_change(const streamer *self, const trn_chunk *chunk)
{
    const trn_tree *tree = &self->field->tree;
    const trn_rect changed = trn_rect_influence(chunk->changed.rect, chunk->level + 1);
    const float unmorphed =
        ldexpf(trn_morph_start(self->reach, tree->cells), chunk->level - 1) - 2.0f;
    for (int quarter = 0; quarter < 4; quarter++) {
        const trn_rect rect = trn_quarter_rect(tree, chunk, quarter);
        if (!trn_rects_overlap(rect, changed))
            continue;
        const int child = trn_drawn_child(tree, chunk, quarter, self->order.pin);
        if (child == TRN_NO_CHUNK || tree->chunks[child].blend)
            return true;
        const trn_grid_point *at = &self->order.focus->place;
        const int64_t x[2] = {rect.min_x > changed.min_x ? rect.min_x : changed.min_x,
                              rect.max_x < changed.max_x ? rect.max_x : changed.max_x};
        const int64_t z[2] = {rect.min_z > changed.min_z ? rect.min_z : changed.min_z,
                              rect.max_z < changed.max_z ? rect.max_z : changed.max_z};
        const vec3 farthest = {trn_max((float)(at->x - x[0]), (float)(x[1] - at->x)),
                               trn_max((float)(at->z - z[0]), (float)(z[1] - at->z)),
                               self->clearance};
        if (hypotf(hypotf(farthest[0], farthest[1]), farthest[2]) >= unmorphed)
            return true;
    }
    return false;
}

static void request_if_stale(streamer *self, int slot, float gap_squared)
{
    trn_field *field = self->field;
    trn_chunk *chunk = &field->tree.chunks[slot];
    if (!chunk->stale_since && (chunk->crosses != wanted_crosses(field, chunk->level) ||
                                (chunk->changed.kind && shows_change(self, chunk))))
        chunk->stale_since = field->update;
    if (chunk->stale_since)
        trn_requests_push(&self->queues[trn_chunk_is_misshapen(chunk) ? RESHAPE : RECOVER],
                          (trn_request){chunk->stale_since, gap_squared, chunk->level, chunk->x,
                                        chunk->z, chunk->parent, slot, gap_squared});
}

/* The chunk whose cells would be largest on screen comes first, so that the whole picture sharpens
 * evenly. One out of view counts as four times as far away. */
static float rank_of_missing(const streamer *self, const trn_request *request)
{
    const trn_field *field = self->field;
    const trn_camera *camera = self->order.camera;
    const trn_rect rect = trn_tree_rect(&field->tree, request->x, request->z, request->level, 0);
    const bool seen =
        trn_camera_nearly_sees(camera, trn_camera_box(camera, field->spacing, rect, field->range));
    const float squared = request->gap_squared + self->clearance * self->clearance;
    return ldexpf(squared, (seen ? 0 : 4) - 2 * request->level);
}

static void visit(streamer *self, int slot, float gap_squared);

/* Visits a chunk that can be drawn, and requests any other. A resident one that no view has used
 * may have lost its pages. */
static void need(streamer *self, trn_request request)
{
    const trn_field *field = self->field;
    const trn_chunk *chunk =
        request.slot == TRN_NO_CHUNK ? NULL : &field->tree.chunks[request.slot];
    self->result->used++;
    if (chunk && (chunk->shown || !reads_pages(field, chunk))) {
        visit(self, request.slot, request.gap_squared);
        return;
    }
    request.rank = rank_of_missing(self, &request);
    trn_requests_push(&self->queues[MISSING], request);
}

/* Pins a chunk and all that the view needs below it. */
static void visit(streamer *self, int slot, float gap_squared)
{
    trn_field *field = self->field;
    trn_chunk *chunk = &field->tree.chunks[slot];
    chunk->pins |= self->order.pin;
    self->pinned++;
    if (reads_pages(field, chunk) &&
        !trn_pages_pin(&field->pages, drawn_span(field, chunk), self->order.pin))
        self->result->has_gaps |= trn_field_is_direct(field);

    /* Blends run one after another down the tree, since each starts from its parent's own shape. */
    if (chunk->blend && !field->tree.chunks[chunk->parent].blend) {
        const int step = trn_chunk_is_leaf(chunk) ? BLEND_STEP : HURRIED_STEP;
        chunk->blend = (uint8_t)(chunk->blend > step ? chunk->blend - step : 0);
    }
    self->result->pending += chunk->blend != 0;
    self->result->behind |= chunk->blend != 0;

    const int level = chunk->level - 1;
    for (int quarter = 0; level >= 0 && quarter < 4; quarter++) {
        const trn_rect rect = trn_quarter_rect(&field->tree, chunk, quarter);
        const float gap = trn_focus_gap_squared(self->order.focus, rect);
        if (is_within(self, gap, self->reach, level) &&
            (is_within(self, gap, self->outer_reach, level) || is_magnified(self, slot, quarter)))
            need(self, (trn_request){field->update, gap, level, rect.min_x, rect.min_z, slot,
                                     chunk->children[quarter], 0.0f});
    }
    request_if_stale(self, slot, gap_squared);
}

/* Sets `holed` too, since the holes' pages are wanted only then. */
static trn_paging require_pages(const streamer *self, const trn_request *request, bool *holed)
{
    trn_field *field = self->field;
    trn_pages *pages = &field->pages;
    *holed = false;
    if (!pages->channels)
        return TRN_PAGES_READY;

    const int shift = trn_field_is_direct(field) ? 0 : field->shaders->variant.normal_shift;
    const int level = request->level, fine_level = level > shift ? level - shift : 0;
    /* Two things get their pages however long that takes, since nothing could be drawn without: the
     * first update's roots, and direct chunks that lost theirs when the pool grew. */
    const bool urgent = request->slot == TRN_NO_CHUNK
                            ? request->parent == TRN_NO_CHUNK && self->is_first
                            : trn_field_is_direct(field) && self->lost_pages;
    trn_budget unlimited = {.left = INFINITY, .workers = self->order.budget->workers};
    trn_budget *budget = urgent ? &unlimited : self->order.budget;
    const trn_rect own = trn_tree_rect(&field->tree, request->x, request->z, level, 0);
    const trn_rect bordered = trn_tree_rect(&field->tree, request->x, request->z, level, 1);
    trn_paging paging =
        trn_pages_require(pages, (trn_page_span){~HOLES_CHANNEL, bordered, level}, budget);
    if (paging == TRN_PAGES_READY && fine_level != level)
        paging = trn_pages_require(
            pages, (trn_page_span){~HOLES_CHANNEL, trn_rect_influence(own, fine_level), fine_level},
            budget);
    *holed = paging == TRN_PAGES_READY && pages->channels & HOLES_CHANNEL &&
             trn_channel_touches(field->world, TRN_CHANNEL_HOLES, own, level);
    return *holed ? trn_pages_require(pages, (trn_page_span){HOLES_CHANNEL, own, level}, budget)
                  : paging;
}

/* A chunk that comes on time starts fully morphed. One that was held up has to blend in, unless its
 * parent has never been seen either. */
static uint8_t first_blend(const streamer *self, const trn_request *request)
{
    if (request->parent == TRN_NO_CHUNK || !self->blends)
        return 0;
    const trn_chunk *parent = &self->field->tree.chunks[request->parent];
    return parent->shown || parent->blend ? TRN_UNSEEN : 0;
}

static void build(streamer *self, int slot, bool keeps_heights)
{
    trn_field *field = self->field;
    trn_chunk *chunk = &field->tree.chunks[slot];
    chunk->crosses = (uint8_t)wanted_crosses(field, chunk->level);
    chunk->changed.kind = 0;
    chunk->stale_since = 0;
    chunk->known_heights = keeps_heights ? chunk->known_heights : 0;
    self->result->built++;
    if (trn_field_is_direct(field))
        return;
    trn_jobs_add(self->order.jobs, chunk->x, chunk->z,
                 chunk->level | (keeps_heights ? TRN_JOB_KEEPS_HEIGHTS : 0), chunk->crosses, slot);
    self->jobs_left -= chunk->parent != TRN_NO_CHUNK || chunk->pins; /* all but a missing root */
}

/* Returns false if the request has to wait for another update. */
static bool serve(streamer *self, trn_request request, bool missing)
{
    trn_field *field = self->field;
    trn_tree *tree = &field->tree;
    bool holed;
    const trn_paging paging = require_pages(self, &request, &holed);
    /* Direct chunks keep their pages, so one that finds no room will not find it later either. */
    const bool hopeless = paging == TRN_PAGES_NO_ROOM && trn_field_is_direct(field) &&
                          field->pages.pinned == field->pages.most_pinned;
    self->result->has_gaps |= hopeless;
    if (paging != TRN_PAGES_READY)
        return hopeless;

    if (missing) /* an unpinned chunk may have been evicted since it was requested */
        request.slot = trn_tree_find(tree, request.parent, request.x, request.z);
    const bool fresh = request.slot == TRN_NO_CHUNK;
    /* A cache of the game's own size may be too small, and one view must not take all of it. */
    const bool has_room = request.parent == TRN_NO_CHUNK || !field->config->chunk_capacity ||
                          self->pinned < trn_field_room(field);
    const int slot = fresh && has_room ? trn_tree_insert(tree, request.parent, request.x, request.z,
                                                         request.level)
                                       : request.slot;
    if (slot == TRN_NO_CHUNK) {
        self->result->has_gaps = true; /* the cache is full: this place stays coarser */
        return true;
    }
    trn_chunk *chunk = &tree->chunks[slot];
    chunk->holed = holed;
    if (fresh || !missing || chunk->changed.kind)
        build(self, slot, !fresh && !trn_change_touches(chunk->changed, TRN_CHANGE_HEIGHTS));
    if (missing) {
        chunk->blend = first_blend(self, &request);
        visit(self, slot, request.gap_squared);
    } else if (reads_pages(field, chunk)) {
        trn_pages_pin(&field->pages, drawn_span(field, chunk), self->order.pin);
    }
    return true;
}

/* With `share` of what is left of both budgets. A missing root is built whatever the GPU's budget,
 * since nothing could be drawn in its place. */
static void serve_queue(streamer *self, queue which, float share)
{
    trn_requests *requests = &self->queues[which];
    const int jobs_held = (int)((float)self->jobs_left * (1.0f - share));
    const double time_held = trn_budget_hold_back(self->order.budget, 1.0 - share);
    while (requests->count && (self->jobs_left > jobs_held || requests->heap->since == 0)) {
        const trn_request request = trn_requests_pop(requests);
        if (!serve(self, request, which == MISSING)) {
            trn_requests_push(requests, request);
            break;
        }
        /* That was real work, even if all its pages were only looked for. */
        trn_budget_charge(self->order.budget, trn_clock());
    }
    self->order.budget->left += time_held;
}

/* Over rivers, the roots take dozens of updates after a jump. Meanwhile the chunks around the focus
 * go before them, so that a player soon has ground to stand on. */
static void serve_underfoot(streamer *self)
{
    trn_requests *missing = &self->queues[MISSING];
    trn_request roots[TRN_MOST_ROOTS];
    int count = 0;
    while (missing->count && missing->heap->since == 0)
        roots[count++] = trn_requests_pop(missing);
    const float cells = (float)self->field->tree.cells;
    while (missing->count && self->jobs_left > 0 && missing->heap->rank < 0.25f * cells * cells) {
        const trn_request request = trn_requests_pop(missing);
        if (!serve(self, request, true)) {
            trn_requests_push(missing, request);
            break;
        }
    }
    while (count)
        trn_requests_push(missing, roots[--count]);
}

static void serve_requests(streamer *self)
{
    if (self->was_bare)
        serve_underfoot(self);
    for (size_t i = 0; i < TRN_COUNT(turns); i++)
        serve_queue(self, turns[i].which, turns[i].share);

    trn_streaming *result = self->result;
    for (queue which = 0; which < QUEUES; which++)
        result->pending += self->queues[which].count;
    result->behind |= self->queues[MISSING].count != 0;
    result->has_gaps |= result->behind || self->queues[RESHAPE].count;
}

/* Lists the roots within the view distance, nearest first. */
static int list_roots(const streamer *self, trn_request roots[TRN_MOST_ROOTS])
{
    const trn_tree *tree = &self->field->tree;
    const trn_focus *focus = self->order.focus;
    const int shift = tree->top + trn_tree_shift(tree);
    const int32_t size = 1 << shift;
    int count = 0;
    for (int i = 0; i < TRN_MOST_ROOTS; i++) {
        const int32_t x = ((focus->place.x >> shift) + i % 3 - 1) * size;
        const int32_t z = ((focus->place.z >> shift) + i / 3 - 1) * size;
        const float gap = trn_focus_gap_squared(focus, (trn_rect){x, z, x + size, z + size});
        if (gap >= focus->view_distance * focus->view_distance)
            continue;
        int place = count++;
        for (; place > 0 && roots[place - 1].gap_squared > gap; place--)
            roots[place] = roots[place - 1];
        roots[place] = (trn_request){
            0, gap, tree->top, x, z, TRN_NO_CHUNK, trn_tree_find(tree, TRN_NO_CHUNK, x, z), 0.0f};
    }
    return count;
}

static void unpin(trn_field *field, uint8_t pin)
{
    const trn_tree *tree = &field->tree;
    for (trn_chunk *chunk = tree->chunks; chunk < tree->chunks + tree->resident; chunk++) {
        chunk->shown = chunk->pins != 0;
        chunk->last_used = chunk->shown ? field->update : chunk->last_used;
        chunk->pins &= (uint8_t)~pin;
    }
    trn_pages_unpin(&field->pages, pin);
}

static void walk(streamer *self)
{
    trn_tree *tree = &self->field->tree;
    unpin(self->field, self->order.pin);
    trn_request roots[TRN_MOST_ROOTS];
    const int root_count = list_roots(self, roots);
    for (int i = 0; i < root_count; i++)
        need(self, roots[i]);
    serve_requests(self);

    for (const trn_request *root = roots; root < roots + root_count; root++) {
        const int slot = trn_tree_find(tree, TRN_NO_CHUNK, root->x, root->z);
        if (slot != TRN_NO_CHUNK && tree->chunks[slot].pins & self->order.pin)
            self->result->roots[self->result->root_count++] = slot;
        else
            self->result->bare |=
                2.0f * sqrtf(root->gap_squared) < self->order.focus->view_distance;
    }
    if (TRN_VALIDATES) {
        trn_tree_validate(tree);
        trn_pages_validate(&self->field->pages);
    }
}

void trn_stream_chunks(const trn_stream_order *order, trn_streaming *streaming)
{
    trn_field *field = order->field;
    const trn_focus *focus = order->focus;
    const terrain_renderer_config *config = field->config;
    const trn_streaming_key key = {field->edition,
                                   focus->place.x,
                                   focus->place.z,
                                   floorf(focus->clearance),
                                   focus->reach,
                                   focus->view_distance,
                                   config->normal_crosses,
                                   config->far_normal_crosses,
                                   config->far_normal_level};
    const bool magnified = focus->outer_reach < focus->reach;
    if (!magnified && !streaming->pending && !streaming->has_gaps &&
        memcmp((const char *)&key, (const char *)&streaming->key, sizeof key) == 0) {
        streaming->built = 0;
        return;
    }

    /* A magnified view cannot know where it will turn, so all its chunks come late. */
    streamer self = {.order = *order,
                     .field = field,
                     .result = streaming,
                     .blends = (streaming->behind || magnified) && !field->hidden,
                     .is_first = !streaming->walked && !field->hidden,
                     .lost_pages = streaming->pool_edition != field->pool_edition,
                     .was_bare = streaming->bare,
                     .reach = focus->reach,
                     .outer_reach = focus->outer_reach,
                     .clearance = key.clearance,
                     .jobs_left = (int)config->chunk_budget};
    for (queue which = 0; which < QUEUES; which++)
        self.queues[which].heap = order->requests + queue_start(field->tree.capacity, which);
    *streaming =
        (trn_streaming){.key = key, .pool_edition = field->pool_edition, .walked = field->update};
    streaming->key.edition = magnified ? 0 : key.edition;
    walk(&self);
}
