#include "field/streaming.h"

#include "field/field.h"

enum {
    BLEND_STEP = 51, /* of 255, each update */
    REQUESTS_PER_CHUNK = 4
};

/* Requests are served by age, so that a world that changes every frame starves no chunk; then by
 * distance; then parents first. */
struct trn_request {
    uint64_t since;
    float gap_squared;
    int level;
    int32_t x, z;
    int parent, slot; /* the slot is TRN_NO_CHUNK for a chunk that is missing */
};

#define ROOT_AGE 0
#define REFINEMENT_AGE UINT64_MAX

typedef struct streamer {
    trn_field *field;
    const trn_focus *focus;
    uint8_t pin;
    bool behind; /* the previous update left gaps */
    trn_streaming *result;
    trn_request *requests;
    trn_jobs *jobs;
    int request_count;
    int budget;
} streamer;

trn_request *trn_requests_allocate(int chunk_capacity, const terrain_allocator *allocator,
                                   terrain_error *error)
{
    /* Each chunk asks for itself and for children, which then cannot ask for themselves. */
    return trn_allocate(allocator, REQUESTS_PER_CHUNK * (size_t)chunk_capacity + 18,
                        sizeof(trn_request), error);
}

static bool precedes(const trn_request *a, const trn_request *b)
{
    if (a->since != b->since)
        return a->since < b->since;
    return a->gap_squared != b->gap_squared ? a->gap_squared < b->gap_squared : a->level > b->level;
}

/* The requests are a binary heap. */
static void push(streamer *self, trn_request request)
{
    trn_request *heap = self->requests;
    int index = self->request_count++;
    for (; index > 0 && precedes(&request, &heap[(index - 1) / 2]); index = (index - 1) / 2)
        heap[index] = heap[(index - 1) / 2];
    heap[index] = request;
}

static trn_request pop(streamer *self)
{
    trn_request *heap = self->requests;
    const trn_request first = heap[0], last = heap[--self->request_count];
    int index = 0;
    for (int child = 1; child < self->request_count; index = child, child = 2 * child + 1) {
        child += child + 1 < self->request_count && precedes(&heap[child + 1], &heap[child]);
        if (!precedes(&heap[child], &last))
            break;
        heap[index] = heap[child];
    }
    heap[index] = last;
    return first;
}

static int wanted_crosses(const trn_field *field, int level)
{
    const terrain_renderer_config *config = field->config;
    return (int)((uint32_t)level < config->far_normal_level ? config->normal_crosses
                                                            : config->far_normal_crosses);
}

static bool require_pages(trn_field *field, int32_t x, int32_t z, int level)
{
    if (!field->pages.sources)
        return true;
    const trn_rect rect = trn_tree_rect(&field->tree, x, z, level, 1);
    const int shift = trn_field_is_direct(field) ? 0 : field->shaders->variant.normal_shift;
    const int fine_level = level > shift ? level - shift : 0;
    return trn_pages_require(&field->pages, rect, level) &&
           trn_pages_require(&field->pages, rect, fine_level);
}

static void note_contents(trn_field *field, trn_chunk *chunk)
{
    const trn_rect rect = trn_tree_rect(&field->tree, chunk->x, chunk->z, chunk->level, 0);
    chunk->holed = trn_world_edited(field->world, rect, chunk->level) & TRN_EDITED_HOLES;
    chunk->stale_since = 0;
}

static void request_rebuild(streamer *self, int slot, float gap_squared)
{
    const trn_chunk *chunk = &self->field->tree.chunks[slot];
    if (chunk->stale_since || chunk->crosses != wanted_crosses(self->field, chunk->level))
        push(self,
             (trn_request){chunk->stale_since ? chunk->stale_since : REFINEMENT_AGE, gap_squared,
                           chunk->level, chunk->x, chunk->z, chunk->parent, slot});
}

/* Pins a chunk and all that the view needs below it, and requests what is missing. */
static void visit(streamer *self, int slot, float gap_squared)
{
    trn_field *field = self->field;
    const trn_focus *focus = self->focus;
    trn_chunk *chunk = &field->tree.chunks[slot];
    if (!trn_field_is_direct(field))
        request_rebuild(self, slot, gap_squared);
    else if (!require_pages(field, chunk->x, chunk->z, chunk->level) && chunk->parent >= 0)
        self->result->has_gaps = true;
    else if (chunk->stale_since)
        note_contents(field, chunk);
    chunk->pins |= self->pin;
    chunk->last_used = field->update;

    /* Blends run one after another down the tree, since each starts from its parent's own shape. */
    if (chunk->blend && !field->tree.chunks[chunk->parent].blend)
        chunk->blend = (uint8_t)(chunk->blend - BLEND_STEP);
    self->result->pending += chunk->blend != 0;
    self->result->has_gaps |= chunk->blend != 0;
    if (chunk->level == 0)
        return;

    const int level = chunk->level - 1;
    const int32_t size = field->tree.cells << level;
    const float reach = focus->reach * (float)(1 << level);
    const float limit = trn_min(reach * reach - focus->clearance * focus->clearance,
                                focus->view_distance * focus->view_distance);
    for (int quarter = 0; quarter < 4; quarter++) {
        const int32_t x = chunk->x + (quarter & 1) * size, z = chunk->z + (quarter >> 1) * size;
        const float gap = trn_focus_gap_squared(focus, x, z, size);
        if (gap >= limit)
            continue;
        if (chunk->children[quarter] != TRN_NO_CHUNK)
            visit(self, chunk->children[quarter], gap);
        else
            push(self, (trn_request){field->update, gap, level, x, z, slot, TRN_NO_CHUNK});
    }
}

/* A chunk that comes on time starts fully morphed. One that was held up has to blend in, unless its
 * parent has never been seen either. */
static uint8_t first_blend(const streamer *self, const trn_request *request)
{
    if (request->parent == TRN_NO_CHUNK || !self->behind)
        return 0;
    const trn_chunk *parent = &self->field->tree.chunks[request->parent];
    return parent->shown || parent->blend ? 255 : 0;
}

/* Returns false if there is no room for its pages in this update. */
static bool serve(streamer *self, const trn_request *request)
{
    trn_field *field = self->field;
    const int filled = field->pages.filled;
    if (!require_pages(field, request->x, request->z, request->level))
        return false;
    const bool missing = request->slot == TRN_NO_CHUNK;
    const int slot = missing ? trn_tree_insert(&field->tree, request->parent, request->x,
                                               request->z, request->level)
                             : request->slot;
    if (slot == TRN_NO_CHUNK) {
        self->result->has_gaps = true; /* the cache is full: this place stays coarser */
        return true;
    }
    trn_chunk *chunk = &field->tree.chunks[slot];
    note_contents(field, chunk);
    const bool hurried = missing && self->behind;
    chunk->crosses = (uint8_t)wanted_crosses(field, hurried ? TRN_MAX_LEVEL : chunk->level);
    self->result->built++;
    if (!trn_field_is_direct(field))
        trn_jobs_add(self->jobs, chunk->x, chunk->z, chunk->level, chunk->crosses, slot);
    if (request->since != ROOT_AGE &&
        (!trn_field_is_direct(field) || field->pages.filled != filled))
        self->budget--;
    if (missing) {
        chunk->blend = first_blend(self, request);
        visit(self, slot, request->gap_squared);
    }
    return true;
}

/* Lists the roots within the view distance, nearest first. */
static int list_roots(const streamer *self, trn_request roots[9])
{
    const trn_tree *tree = &self->field->tree;
    const trn_focus *focus = self->focus;
    const int32_t size = tree->cells << tree->top;
    int count = 0;
    for (int i = 0; i < 9; i++) {
        const int32_t x = (focus->place.x & -size) + (i % 3 - 1) * size;
        const int32_t z = (focus->place.z & -size) + (i / 3 - 1) * size;
        const float gap = trn_focus_gap_squared(focus, x, z, size);
        if (gap >= focus->view_distance * focus->view_distance)
            continue;
        int place = count++;
        for (; place > 0 && roots[place - 1].gap_squared > gap; place--)
            roots[place] = roots[place - 1];
        roots[place] = (trn_request){
            ROOT_AGE, gap, tree->top, x, z, TRN_NO_CHUNK, trn_tree_find_root(tree, x, z)};
    }
    return count;
}

static void serve_requests(streamer *self)
{
    const trn_request *first = self->requests;
    while (self->request_count && (self->budget > 0 || first->since == ROOT_AGE)) {
        const trn_request request = pop(self);
        if (!serve(self, &request)) {
            push(self, request);
            break;
        }
    }
    /* Direct chunks keep their pages, so one that found no room will not find it later either. */
    const bool stuck = self->budget > 0 && trn_field_is_direct(self->field);
    self->result->pending += stuck ? 0 : self->request_count;
    self->result->has_gaps |= self->request_count && first->since != REFINEMENT_AGE;
}

void trn_stream_chunks(trn_field *field, const trn_focus *focus, uint32_t view_slot,
                       trn_request *requests, trn_jobs *jobs, trn_streaming *streaming)
{
    streamer self = {.field = field,
                     .focus = focus,
                     .pin = (uint8_t)(1u << view_slot),
                     .behind = streaming->has_gaps,
                     .result = streaming,
                     .requests = requests,
                     .jobs = jobs,
                     .budget = (int)field->config->chunk_budget};
    *streaming = (trn_streaming){0};
    trn_tree *tree = &field->tree;
    for (trn_chunk *chunk = tree->chunks; chunk < tree->chunks + tree->resident; chunk++) {
        chunk->shown = chunk->pins != 0;
        chunk->pins &= (uint8_t)~self.pin;
    }

    trn_request roots[9];
    const int root_count = list_roots(&self, roots);
    for (int i = 0; i < root_count; i++) {
        if (roots[i].slot == TRN_NO_CHUNK)
            push(&self, roots[i]);
        else
            visit(&self, roots[i].slot, roots[i].gap_squared);
    }
    serve_requests(&self);

    for (const trn_request *root = roots; root < roots + root_count; root++) {
        const int slot = root->slot >= 0 ? root->slot : trn_tree_find_root(tree, root->x, root->z);
        if (slot != TRN_NO_CHUNK)
            streaming->roots[streaming->root_count++] = slot;
    }
}
