#include "world/edits/tree.h"

#include "base/error.h"

enum {
    TILE_SIZE = 16,      /* vertices */
    CROWD = 8,           /* more edits than this crowd a leaf, */
    CROWD_SPAN = 16,     /* not counting those that are over this many leaves long */
    TILED_STRATUM = 256, /* edits, after which a leaf is kept as it is and built upon */
    PLAIN_STRATUM = 16
};

#define ROOT ((trn_rect){-(1 << 30), -(1 << 30), (1 << 30) - 1, (1 << 30) - 1})

struct trn_edit_node {
    trn_shared shared;
    trn_effect effect;
    trn_edit_node *children[4];
    trn_edit_texel *tile; /* or NULL */
    trn_edit_node *below; /* the leaf of the earlier stamps, or NULL; tiled if this one is */
    size_t crowd;         /* how many of its stamps, and of those below, count toward CROWD */
    size_t count;         /* 0 for a node that is split */
    trn_stamp *stamps[];  /* in the order of their IDs */
};

/* One at a time, since a deep pile would overflow the stack. */
static void release_strata(trn_edit_node *top)
{
    while (top && atomic_load(&top->shared.references) == 1) {
        trn_edit_node *below = top->below;
        top->below = NULL;
        trn_shared_release(top);
        top = below;
    }
    trn_shared_release(top);
}

static void dispose(void *object)
{
    trn_edit_node *node = object;
    release_strata(node->below);
    for (int i = 0; i < 4; i++)
        trn_shared_release(node->children[i]);
    for (size_t i = 0; i < node->count; i++)
        trn_shared_release(node->stamps[i]);
    trn_free(&node->shared.allocator, node->tile);
}

static int32_t half_of(trn_rect square)
{
    return (square.max_x - square.min_x) / 2 + 1;
}

static trn_rect quarter_of(trn_rect square, int quarter)
{
    const int32_t half = half_of(square);
    const int32_t x = square.min_x + (quarter & 1) * half, z = square.min_z + (quarter >> 1) * half;
    return (trn_rect){x, z, x + half - 1, z + half - 1};
}

static trn_edit_node *create_node(const trn_tree_change *change, size_t capacity,
                                  terrain_error *error)
{
    trn_edit_node *node = trn_shared_create(
        change->allocator, sizeof *node + capacity * sizeof(trn_stamp *), dispose, error);
    if (node)
        node->effect = TRN_NO_EFFECT;
    return node;
}

static bool crowds(const trn_stamp *stamp, double spacing, trn_rect square)
{
    return trn_stamp_extent(stamp) <= CROWD_SPAN * 2.0 * half_of(square) * spacing;
}

static void append(trn_edit_node *leaf, trn_stamp *stamp, double spacing, trn_rect square)
{
    leaf->stamps[leaf->count++] = trn_shared_retain(stamp);
    leaf->effect = trn_effect_then(leaf->effect, stamp);
    leaf->crowd += crowds(stamp, spacing, square);
}

/* `earlier` is the tile of all the leaf's stamps but the last, or NULL. */
static terrain_result rasterize(trn_edit_node *leaf, const trn_tree_change *change, trn_rect square,
                                const trn_edit_texel *earlier, terrain_error *error)
{
    leaf->tile = trn_allocate(change->allocator, TILE_SIZE, TILE_SIZE * sizeof *leaf->tile, error);
    if (!leaf->tile)
        return TERRAIN_ERROR_MEMORY;
    const trn_edit_texel *start = earlier ? earlier : leaf->below ? leaf->below->tile : NULL;
    for (int i = 0; i < TILE_SIZE * TILE_SIZE; i++) {
        leaf->tile[i] = start ? start[i] : TRN_UNTOUCHED;
        for (size_t next = earlier ? leaf->count - 1 : 0; next < leaf->count; next++)
            trn_stamp_apply(leaf->stamps[next], change->spacing, square.min_x + i % TILE_SIZE,
                            square.min_z + i / TILE_SIZE, &leaf->tile[i]);
    }
    return TERRAIN_OK;
}

/* Hands a new node over as `result`, unless it is empty or making it failed. */
static terrain_result finish(trn_edit_node *node, terrain_result outcome, trn_edit_node **result)
{
    for (int i = 0; i < 4; i++)
        if (node->children[i])
            node->effect = trn_effect_union(node->effect, node->children[i]->effect);
    const bool kept = outcome == TERRAIN_OK && node->effect.kinds;
    *result = kept ? node : NULL;
    if (!kept)
        trn_shared_release(node);
    return outcome;
}

static terrain_result relieve(trn_edit_node *leaf, const trn_tree_change *change, trn_rect square,
                              const trn_edit_texel *earlier, terrain_error *error);

static terrain_result split(trn_edit_node *leaf, const trn_tree_change *change, trn_rect square,
                            terrain_error *error)
{
    for (int i = 0; i < 4; i++) {
        const trn_rect quarter = quarter_of(square, i);
        trn_edit_node *child = create_node(change, leaf->count, error);
        if (!child)
            return TERRAIN_ERROR_MEMORY;
        for (size_t next = 0; next < leaf->count; next++)
            if (trn_stamp_touches(leaf->stamps[next], change->spacing, quarter))
                append(child, leaf->stamps[next], change->spacing, quarter);
        TRN_TRY(finish(child, relieve(child, change, quarter, NULL, error), &leaf->children[i]));
    }
    while (leaf->count)
        trn_shared_release(leaf->stamps[--leaf->count]);
    leaf->effect = TRN_NO_EFFECT;
    return TERRAIN_OK;
}

/* Splits or rasterises a new leaf if it is crowded. */
static terrain_result relieve(trn_edit_node *leaf, const trn_tree_change *change, trn_rect square,
                              const trn_edit_texel *earlier, terrain_error *error)
{
    if (leaf->crowd <= CROWD)
        return TERRAIN_OK;
    return half_of(square) == TILE_SIZE / 2 ? rasterize(leaf, change, square, earlier, error)
                                            : split(leaf, change, square, error);
}

static bool lies_under(const trn_edit_node *leaf, const trn_stamp *stamp)
{
    return leaf->stamps[leaf->count - 1]->edit.id < stamp->edit.id;
}

/* Gives `copy` the `count` stamps from `leaf` down to its own `below`, changed. */
static void copy_stamps(const trn_edit_node *leaf, size_t count, const trn_tree_change *change,
                        trn_rect square, trn_edit_node *copy)
{
    trn_stamp **const end = &copy->stamps[count + 1], **first = end;
    bool pending = !change->removes;
    for (; leaf && leaf != copy->below; leaf = leaf->below) {
        for (size_t i = leaf->count; i--;) {
            if (pending && leaf->stamps[i]->edit.id < change->stamp->edit.id) {
                *--first = change->stamp;
                pending = false;
            }
            if (leaf->stamps[i] != change->stamp)
                *--first = leaf->stamps[i];
        }
    }
    if (pending)
        *--first = change->stamp;
    while (first < end)
        append(copy, *first++, change->spacing, square);
}

/* The highest stratum that a change leaves alone, or NULL; and the `count` of stamps above it.
 * Queries visit every plain stratum, so each is kept only while it is twice the size of the next.
 */
static trn_edit_node *find_kept(trn_edit_node *leaf, const trn_tree_change *change, trn_rect square,
                                size_t *count)
{
    const bool stays_plain =
        leaf && leaf->crowd + crowds(change->stamp, change->spacing, square) <= CROWD;
    for (*count = 0; leaf; leaf = leaf->below) {
        const bool full =
            leaf->tile ? leaf->count >= TILED_STRATUM
                       : stays_plain && leaf->count >= PLAIN_STRATUM && leaf->count > 2 * *count;
        if (full && lies_under(leaf, change->stamp))
            break;
        *count += leaf->count;
    }
    return leaf;
}

static terrain_result change_leaf(trn_edit_node *leaf, const trn_tree_change *change,
                                  trn_rect square, trn_edit_node **changed, terrain_error *error)
{
    size_t count;
    trn_edit_node *kept = find_kept(leaf, change, square, &count);
    trn_edit_node *copy = create_node(change, count + 1, error);
    if (!copy)
        return TERRAIN_ERROR_MEMORY;
    copy->below = trn_shared_retain(kept);
    copy->effect = kept ? kept->effect : TRN_NO_EFFECT;
    copy->crowd = kept ? kept->crowd : 0;
    copy_stamps(leaf, count, change, square, copy);
    if (copy->count == 0) {
        *changed = trn_shared_retain(kept);
        trn_shared_release(copy);
        return TERRAIN_OK;
    }
    const bool on_top = leaf && !change->removes && lies_under(leaf, change->stamp);
    return finish(copy, relieve(copy, change, square, on_top ? leaf->tile : NULL, error), changed);
}

static terrain_result change_node(trn_edit_node *node, const trn_tree_change *change,
                                  trn_rect square, trn_edit_node **changed, terrain_error *error)
{
    if (!trn_stamp_touches(change->stamp, change->spacing, square)) {
        *changed = trn_shared_retain(node);
        return TERRAIN_OK;
    }
    if (!node || node->count)
        return change_leaf(node, change, square, changed, error);
    trn_edit_node *copy = create_node(change, 0, error);
    if (!copy)
        return TERRAIN_ERROR_MEMORY;
    terrain_result outcome = TERRAIN_OK;
    for (int i = 0; i < 4 && outcome == TERRAIN_OK; i++)
        outcome = change_node(node->children[i], change, quarter_of(square, i), &copy->children[i],
                              error);
    return finish(copy, outcome, changed);
}

terrain_result trn_edit_tree_change(trn_edit_node *tree, const trn_tree_change *change,
                                    trn_edit_node **changed, terrain_error *error)
{
    return change_node(tree, change, ROOT, changed, error);
}

/* The leaf that holds a vertex, or NULL; and in either case its square. */
static const trn_edit_node *find_leaf(const trn_edit_node *node, int32_t x, int32_t z,
                                      trn_rect *square)
{
    const uint32_t column = (uint32_t)x + (1u << 30), row = (uint32_t)z + (1u << 30);
    int shift = 31;
    while (node && !node->count) {
        shift--;
        node = node->children[(column >> shift & 1) | (row >> shift & 1) << 1];
    }
    const uint32_t last = (1u << shift) - 1;
    *square = (trn_rect){x - (int32_t)(column & last), z - (int32_t)(row & last),
                         x + (int32_t)(~column & last), z + (int32_t)(~row & last)};
    return node;
}

static trn_rect vertex_of(const trn_block *block, int i)
{
    return (trn_rect){block->x[i], block->z[i], block->x[i], block->z[i]};
}

/* For the vertices from `first` up to `end`, which all lie in the leaf. */
static void apply_leaf(const trn_edit_node *leaf, double spacing, const trn_block *block, int first,
                       int end, trn_edit_texel *texels)
{
    if (leaf->below)
        apply_leaf(leaf->below, spacing, block, first, end, texels);
    trn_rect rect = vertex_of(block, first);
    for (int i = first + 1; i < end; i++)
        rect = trn_rect_union(rect, vertex_of(block, i));
    for (size_t next = 0; next < leaf->count; next++)
        if (trn_stamp_touches(leaf->stamps[next], spacing, rect))
            for (int i = first; i < end; i++)
                trn_stamp_apply(leaf->stamps[next], spacing, block->x[i], block->z[i], &texels[i]);
}

void trn_edit_tree_texels(const trn_edit_node *tree, double spacing, const trn_block *block,
                          trn_edit_texel *texels)
{
    for (int i = 0; i < block->count;) {
        const int first = i;
        trn_rect square;
        const trn_edit_node *leaf = find_leaf(tree, block->x[i], block->z[i], &square);
        const trn_edit_texel *tile = leaf ? leaf->tile : NULL;
        do {
            texels[i] =
                tile ? tile[(block->z[i] - square.min_z) * TILE_SIZE + (block->x[i] - square.min_x)]
                     : TRN_UNTOUCHED;
        } while (++i < block->count && trn_rect_contains(square, vertex_of(block, i)));
        if (leaf && !tile)
            apply_leaf(leaf, spacing, block, first, i, texels);
    }
}

static trn_effect effect_within(const trn_edit_node *node, double spacing, trn_rect square,
                                trn_rect rect)
{
    if ((node->tile && node->below) || trn_rect_contains(rect, square) ||
        trn_rect_contains(rect, TRN_RECT_ALL))
        return node->effect;
    trn_effect effect =
        node->below ? effect_within(node->below, spacing, square, rect) : TRN_NO_EFFECT;
    for (size_t i = 0; i < node->count; i++)
        if (trn_stamp_touches(node->stamps[i], spacing, rect))
            effect = trn_effect_then(effect, node->stamps[i]);
    for (int i = 0; i < 4; i++)
        if (node->children[i] && trn_rects_overlap(rect, quarter_of(square, i)))
            effect = trn_effect_union(
                effect, effect_within(node->children[i], spacing, quarter_of(square, i), rect));
    return effect;
}

trn_effect trn_edit_tree_effect(const trn_edit_node *tree, double spacing, trn_rect rect)
{
    return tree ? effect_within(tree, spacing, ROOT, rect) : TRN_NO_EFFECT;
}
