#include "field/tree.h"

#include "field/pages.h"

enum {
    MOST_CELLS = 32
};

terrain_result trn_tree_create(trn_tree *tree, int cells, int capacity,
                               const terrain_allocator *allocator, terrain_error *error)
{
    *tree = (trn_tree){.cells = cells, .capacity = capacity};
    tree->chunks = trn_allocate(allocator, (size_t)capacity, sizeof *tree->chunks, error);
    tree->bounds = trn_allocate(allocator, (size_t)capacity, sizeof *tree->bounds, error);
    return tree->chunks && tree->bounds ? TERRAIN_OK : TERRAIN_ERROR_MEMORY;
}

void trn_tree_destroy(trn_tree *tree, const terrain_allocator *allocator)
{
    trn_free(allocator, tree->chunks);
    trn_free(allocator, tree->bounds);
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

int trn_tree_find_root(const trn_tree *tree, int32_t x, int32_t z)
{
    for (int slot = 0; slot < tree->resident; slot++) {
        const trn_chunk *chunk = &tree->chunks[slot];
        if (chunk->level == tree->top && chunk->x == x && chunk->z == z)
            return slot;
    }
    return TRN_NO_CHUNK;
}

static int16_t *link_from_parent(trn_tree *tree, const trn_chunk *chunk)
{
    trn_chunk *parent = &tree->chunks[chunk->parent];
    return &parent->children[(chunk->x != parent->x) + 2 * (chunk->z != parent->z)];
}

static bool is_leaf(const trn_chunk *chunk)
{
    return (chunk->children[0] & chunk->children[1] & chunk->children[2] & chunk->children[3]) < 0;
}

/* A pinned chunk's ancestors are pinned too, so any unpinned chunk has an unpinned leaf
 * below it. */
static int evict(trn_tree *tree)
{
    int victim = TRN_NO_CHUNK;
    for (int slot = 0; slot < tree->capacity; slot++) {
        const trn_chunk *chunk = &tree->chunks[slot];
        if (!chunk->pins && is_leaf(chunk) &&
            (victim == TRN_NO_CHUNK || chunk->last_used < tree->chunks[victim].last_used))
            victim = slot;
    }
    if (victim != TRN_NO_CHUNK && tree->chunks[victim].parent != TRN_NO_CHUNK)
        *link_from_parent(tree, &tree->chunks[victim]) = TRN_NO_CHUNK;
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
        *link_from_parent(tree, chunk) = (int16_t)slot;
    return slot;
}

void trn_tree_invalidate(trn_tree *tree, trn_change change, uint64_t update)
{
    for (trn_chunk *chunk = tree->chunks; chunk < tree->chunks + tree->resident; chunk++) {
        const trn_rect read = trn_tree_rect(tree, chunk->x, chunk->z, chunk->level, 1);
        if (!trn_rects_overlap(trn_rect_influence(read, chunk->level + 1), change.rect))
            continue;
        chunk->stale_since = chunk->stale_since ? chunk->stale_since : update;
        chunk->measured &= !trn_change_touches(change, TRN_CHANGE_HEIGHTS);
    }
}

/* Widens each block's bounds by the chunk's vertices at `level`, `cells` + 1 to a side. */
static void include_level(const trn_chunk *chunk, int level, int cells, const terrain_world *world,
                          trn_chunk_bounds bounds)
{
    const int side = cells + 1, block = cells / TRN_CHUNK_BLOCKS;
    float heights[(MOST_CELLS + 1) * (MOST_CELLS + 1)];
    trn_world_height_grid(world, level, chunk->x, chunk->z, side, side, heights);
    for (int index = 0; index < TRN_CHUNK_BLOCKS * TRN_CHUNK_BLOCKS; index++) {
        const int column = index % TRN_CHUNK_BLOCKS, row = index / TRN_CHUNK_BLOCKS;
        trn_interval *found = &bounds[row][column];
        for (int z = row * block; z <= (row + 1) * block; z++) {
            for (int x = column * block; x <= (column + 1) * block; x++) {
                /* Far more than the GPU's height differs from this one by. */
                const float height = heights[z * side + x], margin = 0.02f + 1e-4f * fabsf(height);
                found->low = trn_min(found->low, height - margin);
                found->high = trn_max(found->high, height + margin);
            }
        }
    }
}

void trn_tree_measure(trn_tree *tree, int slot, const terrain_world *world)
{
    trn_chunk *chunk = &tree->chunks[slot];
    for (int row = 0; row < TRN_CHUNK_BLOCKS; row++)
        for (int column = 0; column < TRN_CHUNK_BLOCKS; column++)
            tree->bounds[slot][row][column] = (trn_interval){INFINITY, -INFINITY};
    include_level(chunk, chunk->level, tree->cells, world, tree->bounds[slot]);
    include_level(chunk, chunk->level + 1, tree->cells / 2, world, tree->bounds[slot]);
    chunk->measured = true;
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
        need += TRN_PI * radius * radius + 4.6f * radius + 3.0f;
    }
    return (int)need;
}
