#include "field/tree.h"

#include "base/assert.h"
#include "field/pages.h"

terrain_result trn_tree_create(trn_tree *tree, int cells, int capacity,
                               const terrain_allocator *allocator, terrain_error *error)
{
    *tree = (trn_tree){.cells = cells, .capacity = capacity};
    tree->chunks = trn_allocate(allocator, (size_t)capacity, sizeof *tree->chunks, error);
    return tree->chunks ? TERRAIN_OK : TERRAIN_ERROR_MEMORY;
}

void trn_tree_destroy(trn_tree *tree, const terrain_allocator *allocator)
{
    trn_free(allocator, tree->chunks);
}

void trn_tree_reset(trn_tree *tree, int top)
{
    memset(tree->chunks, 0, (size_t)tree->capacity * sizeof *tree->chunks);
    tree->resident = 0;
    tree->top = top;
}

trn_rect trn_tree_rect(const trn_tree *tree, int32_t x, int32_t z, int level, int border)
{
    const int32_t before = border << level, after = (tree->cells + border) << level;
    return (trn_rect){x - before, z - before, x + after, z + after};
}

static int16_t *link_to(const trn_tree *tree, int parent, int32_t x, int32_t z)
{
    trn_chunk *chunk = &tree->chunks[parent];
    return &chunk->children[(x != chunk->x) + 2 * (z != chunk->z)];
}

int trn_tree_find(const trn_tree *tree, int parent, int32_t x, int32_t z)
{
    if (parent != TRN_NO_CHUNK)
        return *link_to(tree, parent, x, z);
    for (int slot = 0; slot < tree->resident; slot++) {
        const trn_chunk *chunk = &tree->chunks[slot];
        if (chunk->level == tree->top && chunk->x == x && chunk->z == z)
            return slot;
    }
    return TRN_NO_CHUNK;
}

/* A pinned chunk's ancestors are pinned too, so any unpinned chunk has an unpinned leaf
 * below it. */
static int evict(trn_tree *tree)
{
    int victim = TRN_NO_CHUNK;
    for (int slot = 0; slot < tree->capacity; slot++) {
        const trn_chunk *chunk = &tree->chunks[slot];
        if (!chunk->pins && trn_chunk_is_leaf(chunk) &&
            (victim == TRN_NO_CHUNK || chunk->last_used < tree->chunks[victim].last_used))
            victim = slot;
    }
    const trn_chunk *chunk = victim == TRN_NO_CHUNK ? NULL : &tree->chunks[victim];
    if (chunk && chunk->parent != TRN_NO_CHUNK)
        *link_to(tree, chunk->parent, chunk->x, chunk->z) = TRN_NO_CHUNK;
    return victim;
}

int trn_tree_insert(trn_tree *tree, int parent, int32_t x, int32_t z, int level)
{
    const int slot = tree->resident < tree->capacity ? tree->resident++ : evict(tree);
    if (slot == TRN_NO_CHUNK)
        return slot;
    trn_chunk *chunk = &tree->chunks[slot];
    *chunk = (trn_chunk){.x = x,
                         .z = z,
                         .level = (uint8_t)level,
                         .parent = (int16_t)parent,
                         .children = {TRN_NO_CHUNK, TRN_NO_CHUNK, TRN_NO_CHUNK, TRN_NO_CHUNK}};
    if (parent != TRN_NO_CHUNK)
        *link_to(tree, parent, x, z) = (int16_t)slot;
    return slot;
}

void trn_tree_invalidate(trn_tree *tree, trn_change change)
{
    /* The rules of the woods shade the ground, but one tree more or less does not. */
    const trn_change_kind cover =
        TRN_CHANGE_COVER | TRN_CHANGE_COLORS | TRN_CHANGE_WATER |
        (trn_change_touches(change, TRN_CHANGE_EDITS) ? 0 : TRN_CHANGE_OBJECTS);
    const trn_change own = {(change.kind & TRN_CHANGE_HEIGHTS) |
                                (trn_change_touches(change, cover) ? TRN_CHANGE_COVER : 0),
                            change.rect};
    for (int slot = 0; own.kind && slot < tree->resident; slot++) {
        trn_chunk *chunk = &tree->chunks[slot];
        const trn_rect read = trn_tree_rect(tree, chunk->x, chunk->z, chunk->level, 1);
        if (!trn_rects_overlap(trn_rect_influence(read, chunk->level + 1), change.rect))
            continue;
        if (own.kind & ~chunk->changed.kind & TRN_CHANGE_HEIGHTS) /* it joins another queue */
            chunk->stale_since = 0;
        trn_change_merge(&chunk->changed, own);
        chunk->known_water = trn_change_touches(change, TRN_CHANGE_WATER) ? 0 : chunk->known_water;
    }
}

void trn_tree_validate(const trn_tree *tree)
{
    TRN_ASSERT(tree->resident <= tree->capacity);
    for (int slot = 0; slot < tree->resident; slot++) {
        const trn_chunk *chunk = &tree->chunks[slot];
        TRN_ASSERT(trn_tree_find(tree, chunk->parent, chunk->x, chunk->z) == slot);
        TRN_ASSERT(((chunk->x | chunk->z) & ((tree->cells << chunk->level) - 1)) == 0);
        TRN_ASSERT(chunk->parent != TRN_NO_CHUNK || (chunk->level == tree->top && !chunk->blend));
        for (int quarter = 0; quarter < 4; quarter++) {
            if (chunk->children[quarter] == TRN_NO_CHUNK)
                continue;
            const trn_chunk *child = &tree->chunks[chunk->children[quarter]];
            const trn_rect rect = trn_quarter_rect(tree, chunk, quarter);
            TRN_ASSERT(child->parent == slot && child->level == chunk->level - 1);
            TRN_ASSERT(child->x == rect.min_x && child->z == rect.min_z);
            TRN_ASSERT((child->pins & ~chunk->pins) == 0);
        }
    }
}

int trn_tree_top(int cells, float view_distance)
{
    int top = 1;
    while (top < TRN_MAX_LEVEL && (float)(cells << top) < view_distance)
        top++;
    return top;
}

int trn_tree_need(int cells, float reach, float view_distance)
{
    float need = 0.0f;
    for (int level = trn_tree_top(cells, view_distance); level >= 0; level--) {
        /* The squares that a disc touches, on average; a little more for where it lies. */
        const float radius = trn_min(reach, view_distance / (float)(1 << level)) / (float)cells;
        need += TRN_PI * radius * radius + 4.5f * radius + 3.0f;
    }
    return (int)need;
}
