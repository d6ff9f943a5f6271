#include "world/edits/lookup.h"

/* A node and where it lies. */
typedef struct cursor {
    const trn_edit_node *node; /* NULL where there are no edits */
    int shift;                 /* its square is 2^shift vertices wide */
} cursor;

static uint32_t from_corner(int32_t coordinate)
{
    return (uint32_t)coordinate - (uint32_t)TRN_ROOT_SQUARE.min_x;
}

/* Goes down toward a vertex, to a leaf or to a square 2^`least` wide. */
static cursor descend(cursor at, int32_t x, int32_t z, int least)
{
    const uint32_t column = from_corner(x), row = from_corner(z);
    while (at.node && !at.node->count && at.shift > least) {
        at.shift--;
        at.node = at.node->children[(column >> at.shift & 1) | (row >> at.shift & 1) << 1];
    }
    return at;
}

/* The square of 2^shift vertices that holds one. */
static trn_rect square_around(int32_t x, int32_t z, int shift)
{
    const uint32_t column = from_corner(x), row = from_corner(z), last = (1u << shift) - 1;
    return (trn_rect){x - (int32_t)(column & last), z - (int32_t)(row & last),
                      x + (int32_t)(~column & last), z + (int32_t)(~row & last)};
}

static bool holds(trn_rect square, int32_t x, int32_t z)
{
    return trn_rect_contains(square, (trn_rect){x, z, x, z});
}

static trn_edit_texel texel_in(const trn_edit_texel *tile, trn_rect square, int level, int32_t x,
                               int32_t z)
{
    return tile[((z - square.min_z) >> level) * trn_tile_side(square, level) +
                ((x - square.min_x) >> level)];
}

/* Fills in the texels from the stratum's memos. Returns false if they lack any. */
static bool recall(const trn_edit_node *stratum, trn_vertices at)
{
    for (int i = 0; i < at.count; i++) {
        const trn_memo *memo = trn_first_memo(stratum);
        while (memo &&
               ((at.x[i] | at.z[i]) & ((1 << memo->level) - 1) ||
                !holds(memo->square, at.x[i], at.z[i]) || !trn_memo_is_whole(memo, stratum)))
            memo = memo->next;
        if (!memo)
            return false;
        at.texels[i] = texel_in(memo->texels, memo->square, memo->level, at.x[i], at.z[i]);
    }
    return true;
}

/* Each stratum is over twice the size of the next, so the recursion is shallow. */
size_t trn_strata_apply(const trn_edit_node *top, double spacing, unsigned kinds, trn_vertices at)
{
    if (!top) {
        for (int i = 0; i < at.count; i++)
            at.texels[i] = TRN_UNTOUCHED;
        return 0;
    }
    if (recall(top, at))
        return 0;
    const size_t below = trn_strata_apply(top->below, spacing, kinds, at);
    trn_stamps_apply(top->stamps, top->count, kinds, spacing, at);
    return below + top->count;
}

/* The smallest node that holds the whole block: the tree is over 20 levels deep above it. */
static cursor common_ancestor(const trn_edit_node *tree, const trn_block *block)
{
    uint32_t differing = 0;
    for (int i = 1; i < block->count; i++)
        differing |= (from_corner(block->x[i]) ^ from_corner(block->x[0])) |
                     (from_corner(block->z[i]) ^ from_corner(block->z[0]));
    int shift = 0;
    while (shift < 31 && differing >> shift)
        shift++;
    return descend((cursor){tree, 31}, block->x[0], block->z[0], shift);
}

void trn_edit_tree_texels(const trn_edit_node *tree, double spacing, const trn_block *block,
                          unsigned kinds, trn_edit_texel *texels)
{
    if (block->count == 0)
        return;
    const cursor start = common_ancestor(tree, block);
    for (int first = 0, end; first < block->count; first = end) {
        const cursor leaf = descend(start, block->x[first], block->z[first], 0);
        const trn_rect square = square_around(block->x[first], block->z[first], leaf.shift);
        end = first + 1;
        while (end < block->count && holds(square, block->x[end], block->z[end]))
            end++;
        if (leaf.node && leaf.node->tile) {
            for (int i = first; i < end; i++)
                texels[i] = texel_in(leaf.node->tile, square, 0, block->x[i], block->z[i]);
        } else {
            trn_strata_apply(
                leaf.node && leaf.node->effect.kinds & kinds ? leaf.node : NULL, spacing, kinds,
                (trn_vertices){&block->x[first], &block->z[first], &texels[first], end - first});
        }
    }
}

/* Sorting out which edits of a deep pile reach a part of its leaf would cost more than it gains. */
static bool is_deep(const trn_edit_node *node, trn_rect square)
{
    const bool small = trn_half_of(square) <= 2 * TRN_TILE_SIZE;
    return node->count &&
           ((node->tile && node->below) || (small && node->depth > 2 * TRN_LEAST_STRATUM));
}

/* Taking a square whole widens `rect` by an eighth at most, and saves following its edge down
 * through every leaf. */
static bool is_small_beside(trn_rect square, trn_rect rect)
{
    const int64_t side = 16 * (int64_t)trn_half_of(square);
    return side <= (int64_t)rect.max_x - rect.min_x && side <= (int64_t)rect.max_z - rect.min_z;
}

static trn_effect effect_within(const trn_edit_node *node, double spacing, trn_rect square,
                                trn_rect rect)
{
    if (is_deep(node, square) || trn_rect_contains(rect, square) || is_small_beside(square, rect) ||
        trn_rect_contains(rect, TRN_RECT_ALL))
        return node->effect;
    trn_effect effect =
        node->below ? effect_within(node->below, spacing, square, rect) : TRN_NO_EFFECT;
    for (size_t i = 0; i < node->count; i++)
        if (trn_stamp_touches(node->stamps[i], spacing, rect))
            effect = trn_effect_then(effect, node->stamps[i], spacing, rect);
    for (int i = 0; i < 4; i++)
        if (node->children[i] && trn_rects_overlap(rect, trn_quarter_of(square, i)))
            effect = trn_effect_union(
                effect, effect_within(node->children[i], spacing, trn_quarter_of(square, i), rect));
    return effect;
}

/* As common_ancestor, for a rectangle; and the node's square. */
static const trn_edit_node *node_around(const trn_edit_node *tree, trn_rect rect, trn_rect *square)
{
    const trn_block corners = {2, 0, {rect.min_x, rect.max_x}, {rect.min_z, rect.max_z}};
    const cursor found = trn_rect_contains(TRN_ROOT_SQUARE, rect) ? common_ancestor(tree, &corners)
                                                                  : (cursor){tree, 31};
    *square =
        found.shift == 31 ? TRN_ROOT_SQUARE : square_around(rect.min_x, rect.min_z, found.shift);
    return found.node;
}

trn_effect trn_edit_tree_effect(const trn_edit_node *tree, double spacing, trn_rect rect)
{
    trn_rect square;
    const trn_edit_node *node = node_around(tree, rect, &square);
    return node ? effect_within(node, spacing, square, rect) : TRN_NO_EFFECT;
}

typedef struct search {
    double spacing;
    trn_rect rect;
    trn_interval bed_widths;
    unsigned missing; /* the kinds that are wanted and not yet found */
} search;

static unsigned kinds_of(const search *self, const trn_effect *effect)
{
    const bool bedded =
        effect->beds.low <= self->bed_widths.high && effect->beds.high >= self->bed_widths.low;
    return effect->kinds | (bedded ? TRN_EDITED_BEDS : 0);
}

static void search_within(search *self, const trn_edit_node *node, trn_rect square)
{
    if (!node || !(kinds_of(self, &node->effect) & self->missing))
        return;
    if (is_deep(node, square) || trn_rect_contains(self->rect, square) ||
        trn_rect_contains(self->rect, TRN_RECT_ALL)) {
        self->missing &= ~kinds_of(self, &node->effect);
        return;
    }
    search_within(self, node->below, square);
    for (size_t i = 0; i < node->count && kinds_of(self, &node->effect) & self->missing; i++) {
        if (!trn_stamp_touches(node->stamps[i], self->spacing, self->rect))
            continue;
        const trn_effect own =
            trn_effect_then(TRN_NO_EFFECT, node->stamps[i], self->spacing, self->rect);
        self->missing &= ~kinds_of(self, &own);
    }
    for (int i = 0; i < 4 && !node->count; i++)
        if (trn_rects_overlap(self->rect, trn_quarter_of(square, i)))
            search_within(self, node->children[i], trn_quarter_of(square, i));
}

unsigned trn_edit_tree_kinds(const trn_edit_node *tree, double spacing, trn_rect rect,
                             unsigned wanted, trn_interval bed_widths)
{
    if (!tree)
        return 0;
    search self = {spacing, rect, bed_widths, wanted};
    trn_rect square;
    const trn_edit_node *node = node_around(tree, rect, &square);
    search_within(&self, node, square);
    return wanted & ~self.missing;
}

uint32_t trn_edit_tree_depth(const trn_edit_node *tree, trn_rect rect)
{
    trn_rect square;
    const trn_edit_node *node = node_around(tree, rect, &square);
    return node ? node->depth : 0;
}

typedef struct visitor {
    double spacing;
    trn_rect rect;
    trn_edit_visitor *visit;
    void *user;
} visitor;

/* An edit may be listed in several leaves, and is visited in the one that holds its cell. */
static void visit_within(const visitor *self, const trn_edit_node *node, trn_rect square)
{
    if (!node || !trn_rects_overlap(square, self->rect))
        return;
    visit_within(self, node->below, square);
    for (size_t i = 0; i < node->count; i++) {
        const terrain_edit *edit = &node->stamps[i]->edit;
        trn_grid_point cell;
        if (trn_grid_locate(self->spacing, edit->x, edit->z, &cell) &&
            holds(square, cell.x, cell.z) && holds(self->rect, cell.x, cell.z))
            self->visit(edit, self->user);
    }
    for (int i = 0; i < 4 && !node->count; i++)
        visit_within(self, node->children[i], trn_quarter_of(square, i));
}

void trn_edit_tree_visit(const trn_edit_node *tree, double spacing, trn_rect rect,
                         trn_edit_visitor *visit, void *user)
{
    trn_rect square;
    const trn_edit_node *node = node_around(tree, rect, &square);
    visit_within(&(visitor){spacing, rect, visit, user}, node, square);
}
