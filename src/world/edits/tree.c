#include "world/edits/tree.h"

#include "base/error.h"

enum {
    /* More edits than this crowd a leaf: beyond it, applying them costs more than the recipe. */
    CROWD = 8,

    /* An edit over this many leaves long does not count, or a few crossing roads would split the
     * tree, and fill it with tiles, along their whole length. */
    CROWD_SPAN = 16,

    /* A tiled leaf of this many edits is kept as it is and built upon. It bounds what undoing the
     * latest edit applies again, at the price of one more tile. */
    TILED_STRATUM = 256,

    /* An edit over this many leaves long would be applied again in too many tiles for that. Its
     * strata grow shorter toward the top, so that undoing costs about what adding does. */
    WIDE_SPAN = 3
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
    for (trn_memo *memo = atomic_load(&node->memos), *next; memo; memo = next) {
        next = memo->next;
        trn_free(&node->shared.allocator, memo);
    }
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
    return trn_stamp_extent(stamp) <= CROWD_SPAN * 2.0 * trn_half_of(square) * spacing;
}

static bool is_wide(const trn_tree_change *change)
{
    return trn_stamp_extent(change->stamp) > WIDE_SPAN * TRN_TILE_SIZE * change->spacing;
}

/* Makes an empty leaf the stratum above `below`, whose reference it takes. */
static void lay_on(trn_edit_node *leaf, trn_edit_node *below)
{
    leaf->below = below;
    leaf->effect = below ? below->effect : TRN_NO_EFFECT;
    leaf->crowd = below ? below->crowd : 0;
    leaf->depth = below ? below->depth : 0;
}

static void append(trn_edit_node *leaf, trn_stamp *stamp, double spacing, trn_rect square)
{
    leaf->stamps[leaf->count++] = trn_shared_retain(stamp);
    leaf->effect = trn_effect_then(leaf->effect, stamp, spacing, square);
    leaf->crowd += crowds(stamp, spacing, square);
    leaf->depth++;
}

/* `earlier` is the tile of all the leaf's stamps but the last, or NULL. */
static terrain_result rasterize(trn_edit_node *leaf, const trn_tree_change *change, trn_rect square,
                                const trn_edit_texel *earlier, terrain_error *error)
{
    leaf->tile =
        trn_allocate(change->allocator, TRN_TILE_SIZE, TRN_TILE_SIZE * sizeof *leaf->tile, error);
    if (!leaf->tile)
        return TERRAIN_ERROR_MEMORY;
    const trn_edit_texel *start = earlier ? earlier : leaf->below ? leaf->below->tile : NULL;
    for (int i = 0; i < TRN_TILE_SIZE * TRN_TILE_SIZE; i++)
        leaf->tile[i] = start ? start[i] : TRN_UNTOUCHED;
    const size_t first = earlier ? leaf->count - 1 : 0;
    trn_block block;
    for (int done = 0; done < TRN_TILE_SIZE * TRN_TILE_SIZE; done += block.count)
        trn_stamps_apply(&leaf->stamps[first], leaf->count - first, TRN_EDITED_GROUND,
                         change->spacing, trn_tile_vertices(square, 0, done, &block, leaf->tile));
    return TERRAIN_OK;
}

/* Hands a new node over as `result`, unless it is empty or making it failed. */
static terrain_result finish(trn_edit_node *node, terrain_result outcome, trn_edit_node **result)
{
    if (node->tile)
        node->depth = 0;
    for (int i = 0; i < 4; i++) {
        const trn_edit_node *child = node->children[i];
        if (!child)
            continue;
        node->effect = trn_effect_union(node->effect, child->effect);
        node->depth = child->depth > node->depth ? child->depth : node->depth;
    }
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
        const trn_rect quarter = trn_quarter_of(square, i);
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
    leaf->depth = 0;
    return TERRAIN_OK;
}

/* Moves the earlier stamps of a new leaf into tiled strata below it, three quarters at a time. */
static terrain_result peel(trn_edit_node *leaf, const trn_tree_change *change, trn_rect square,
                           terrain_error *error)
{
    while (leaf->count > TRN_LEAST_STRATUM * 4 / 3) {
        const size_t count = leaf->count * 3 / 4;
        trn_edit_node *lower = create_node(change, count, error);
        if (!lower)
            return TERRAIN_ERROR_MEMORY;
        lay_on(lower, leaf->below);
        for (size_t i = 0; i < count; i++) {
            append(lower, leaf->stamps[i], change->spacing, square);
            trn_shared_release(leaf->stamps[i]);
        }
        leaf->count -= count;
        memmove(leaf->stamps, &leaf->stamps[count], leaf->count * sizeof(trn_stamp *));
        TRN_TRY(finish(lower, rasterize(lower, change, square, NULL, error), &leaf->below));
    }
    return TERRAIN_OK;
}

/* Splits or rasterises a new leaf if it is crowded. */
static terrain_result relieve(trn_edit_node *leaf, const trn_tree_change *change, trn_rect square,
                              const trn_edit_texel *earlier, terrain_error *error)
{
    if (leaf->crowd <= CROWD && !(leaf->below && leaf->below->tile))
        return TERRAIN_OK;
    if (trn_half_of(square) > TRN_TILE_SIZE / 2)
        return split(leaf, change, square, error);
    if (!(leaf->effect.kinds & TRN_EDITED_GROUND))
        return TERRAIN_OK;
    if (!earlier && is_wide(change))
        TRN_TRY(peel(leaf, change, square, error));
    return rasterize(leaf, change, square, earlier, error);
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
 * Queries visit every plain stratum, and a tiled one takes memory, so short ones are kept only
 * while each is twice the size of all above it. */
static trn_edit_node *find_kept(trn_edit_node *leaf, const trn_tree_change *change, trn_rect square,
                                size_t *count)
{
    const bool stays_plain =
        leaf && leaf->crowd + crowds(change->stamp, change->spacing, square) <= CROWD;
    for (*count = 0; leaf; leaf = leaf->below) {
        const bool tapers = leaf->count >= TRN_LEAST_STRATUM && leaf->count > 2 * *count;
        const bool full = leaf->tile ? leaf->count >= TILED_STRATUM || (tapers && is_wide(change))
                                     : stays_plain && tapers;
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
    lay_on(copy, trn_shared_retain(kept));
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
        outcome = change_node(node->children[i], change, trn_quarter_of(square, i),
                              &copy->children[i], error);
    return finish(copy, outcome, changed);
}

terrain_result trn_edit_tree_change(trn_edit_node *tree, const trn_tree_change *change,
                                    trn_edit_node **changed, terrain_error *error)
{
    return change_node(tree, change, TRN_ROOT_SQUARE, changed, error);
}
