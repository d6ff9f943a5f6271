#include "world/edits/memo.h"

#include "world/edits/lookup.h"

enum {
    /* A piece of memoizing ends after applying a stamp to a vertex this often. Painting, the
     * dearest, then takes a few tenths of a millisecond. */
    PIECE = 10000,

    /* Reaching a stamp and testing it costs about as much as applying it to this many vertices. */
    STAMP_OVERHEAD = 4,

    /* For one stratum: 100 KB at most, however far a view travels over one enormous stroke. */
    MOST_MEMOS = 24
};

typedef struct memoizer {
    double spacing;
    trn_rect rect;
    int level;
    size_t work;
} memoizer;

/* A memo that serves `square` at `level`, or NULL; and then whether there is `room` for one. */
static trn_memo *find_memo(const trn_edit_node *stratum, trn_rect square, int level, bool *room)
{
    int count = 0;
    for (trn_memo *memo = trn_first_memo(stratum); memo; memo = memo->next, count++)
        if (memo->level <= level && trn_rect_contains(memo->square, square))
            return memo;
    *room = count < MOST_MEMOS;
    return NULL;
}

static int size_of(const trn_memo *memo)
{
    const int side = trn_tile_side(memo->square, memo->level);
    return side * side;
}

/* Adds a memo that holds what lies below the stratum. NULL if memory ran out. */
static trn_memo *start_memo(memoizer *self, trn_edit_node *stratum, trn_rect square)
{
    const size_t side = (size_t)trn_tile_side(square, self->level);
    trn_memo *memo = trn_allocate(&stratum->shared.allocator, 1,
                                  sizeof *memo + side * side * sizeof *memo->texels, NULL);
    if (!memo)
        return NULL;
    memo->square = square;
    memo->level = self->level;
    trn_block block;
    for (int done = 0; done < size_of(memo); done += block.count) {
        const trn_vertices at = trn_tile_vertices(square, memo->level, done, &block, memo->texels);
        const size_t stamps =
            trn_strata_apply(stratum->below, self->spacing, TRN_EDITED_GROUND, at);
        self->work += (stamps + 1) * (size_t)(at.count + STAMP_OVERHEAD);
    }
    /* Two threads may both add the same memo, which wastes one and does no harm. */
    memo->next = atomic_load(&stratum->memos);
    while (!atomic_compare_exchange_weak(&stratum->memos, &memo->next, memo))
        ;
    return memo;
}

static void continue_memo(memoizer *self, const trn_edit_node *stratum, trn_memo *memo)
{
    if (self->work >= PIECE || atomic_exchange(&memo->busy, true))
        return;
    const size_t each = (size_t)size_of(memo) + STAMP_OVERHEAD, first = atomic_load(&memo->applied);
    const size_t affordable = (PIECE - self->work) / each + 1, left = stratum->count - first;
    const size_t count = left < affordable ? left : affordable;
    trn_block block;
    for (int done = 0; done < size_of(memo); done += block.count)
        trn_stamps_apply(&stratum->stamps[first], count, TRN_EDITED_GROUND, self->spacing,
                         trn_tile_vertices(memo->square, memo->level, done, &block, memo->texels));
    self->work += count * each;
    atomic_store(&memo->applied, first + count);
    atomic_store(&memo->busy, false);
}

/* From the bottom up, so that each memo starts from the one below. */
static void memoize_strata(memoizer *self, trn_edit_node *top, trn_rect square)
{
    bool room = false;
    trn_memo *memo = find_memo(top, square, self->level, &room);
    if (!memo && top->below)
        memoize_strata(self, top->below, square);
    if (room && top->count >= TRN_LEAST_STRATUM && self->work < PIECE)
        memo = start_memo(self, top, square);
    if (memo && !trn_memo_is_whole(memo, top))
        continue_memo(self, top, memo);
}

/* Goes on down through a large leaf, to squares of a memo's size. */
static void memoize_within(memoizer *self, trn_edit_node *node, trn_rect square)
{
    const int32_t step = 1 << self->level;
    const bool has_vertex = ((square.min_x + (step - 1)) & -step) <= square.max_x &&
                            ((square.min_z + (step - 1)) & -step) <= square.max_z;
    if (!node || node->depth < TRN_LEAST_STRATUM || self->work >= PIECE || !has_vertex ||
        !trn_rects_overlap(square, self->rect))
        return;
    if (node->count && trn_tile_side(square, self->level) <= TRN_TILE_SIZE) {
        memoize_strata(self, node, square);
        return;
    }
    for (int i = 0; i < 4; i++)
        memoize_within(self, node->count ? node : node->children[i], trn_quarter_of(square, i));
}

bool trn_edit_tree_memoize(trn_edit_node *tree, double spacing, trn_rect rect, int level)
{
    memoizer self = {spacing, rect, level, 0};
    memoize_within(&self, tree, TRN_ROOT_SQUARE);
    return self.work == 0;
}
