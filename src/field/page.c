#include "field/page.h"

#include "world/channels.h"
#include "gpu/lazy.h"

enum {
    BLOCKS_ACROSS = TRN_PAGE_SIDE / TRN_PAGE_BLOCK_SIDE,
    DEAR_ROWS = TRN_NOTED_VERTICES / TRN_PAGE_BLOCK_SIDE
};

_Static_assert(BLOCKS_ACROSS *BLOCKS_ACROSS == TRN_PAGE_BLOCKS,
               "a page's block is one of the world's");

trn_rect trn_page_rect(const trn_page *page, int block, int side)
{
    const int32_t step = 1 << page->level;
    const int32_t x =
        (page->x * TRN_PAGE_SIDE + block % BLOCKS_ACROSS * TRN_PAGE_BLOCK_SIDE - TRN_PAGE_LEAD) *
        step;
    const int32_t z =
        (page->z * TRN_PAGE_SIDE + block / BLOCKS_ACROSS * TRN_PAGE_BLOCK_SIDE - TRN_PAGE_LEAD) *
        step;
    return (trn_rect){x, z, x + (side - 1) * step, z + (side - 1) * step};
}

/* A page's stale blocks, shared among the threads that sample them. */
typedef struct filling {
    const terrain_world *world;
    const trn_page *page;
    int blocks[TRN_PAGE_BLOCKS];
    uint32_t block_count, threads;
    double deadline;
    trn_bookmark *bookmarks[TRN_MOST_PIECES]; /* one for each thread; NULL but for edits */
    int rows[TRN_PAGE_BLOCKS]; /* the end of those that were sampled; 0 if none was */
    trn_texel texels[TRN_PAGE_BLOCKS][TRN_BLOCK_SIZE];
} filling;

/* A whole block among distant roads or holes can take milliseconds. */
static int rows_at_a_time(const trn_page *page)
{
    const bool dear = page->channel == TRN_CHANNEL_EDITS || page->channel == TRN_CHANNEL_HOLES;
    return dear ? DEAR_ROWS : TRN_PAGE_BLOCK_SIDE;
}

static bool has_time(void *data)
{
    return trn_clock() < ((const filling *)data)->deadline;
}

/* Returns false if the time ran out first. */
static bool sample_rows(filling *work, trn_bookmark *mark, const trn_block *block,
                        trn_texel *texels)
{
    if (!mark) {
        trn_channel_sample(work->world, work->page->channel, block, texels);
        return true;
    }
    const int last = block->count - 1;
    mark->rect = (trn_rect){block->x[0], block->z[0], block->x[last], block->z[last]};
    mark->level = block->level;
    trn_edit_texel edits[TRN_BLOCK_SIZE];
    if (!trn_distant_resume(work->world, block, &mark->notes, has_time, work, edits))
        return false;
    memcpy(texels, edits, (size_t)block->count * sizeof *edits);
    return true;
}

static void sample_blocks(uint32_t thread, void *data)
{
    filling *work = data;
    const trn_page *page = work->page;
    const int rows = rows_at_a_time(page);
    trn_block block = {.count = rows * TRN_PAGE_BLOCK_SIDE, .level = page->level};
    for (uint32_t turn = thread; turn < work->block_count; turn += work->threads) {
        const int index = work->blocks[turn];
        const trn_rect rect = trn_page_rect(page, index, TRN_PAGE_BLOCK_SIDE);
        for (int row = page->rows[index]; row < TRN_PAGE_BLOCK_SIDE; row += rows) {
            for (int i = 0; i < rows * TRN_PAGE_BLOCK_SIDE; i++) {
                block.x[i] = rect.min_x + (i % TRN_PAGE_BLOCK_SIDE << page->level);
                block.z[i] = rect.min_z + ((row + i / TRN_PAGE_BLOCK_SIDE) << page->level);
            }
            if (!sample_rows(work, work->bookmarks[thread], &block,
                             &work->texels[index][row * TRN_PAGE_BLOCK_SIDE]))
                return;
            work->rows[index] = row + rows;
            if (!has_time(work))
                return;
        }
    }
}

/* A bit for each of the page's rows that was sampled in one column of blocks. */
static uint32_t new_rows(const filling *work, int column)
{
    uint32_t rows = 0;
    for (int block = column; block < TRN_PAGE_BLOCKS; block += BLOCKS_ACROSS)
        for (int row = work->page->rows[block]; row < work->rows[block]; row++)
            rows |= 1u << (block / BLOCKS_ACROSS * TRN_PAGE_BLOCK_SIDE + row);
    return rows;
}

/* Uploads each run of `rows` in some neighbouring columns of blocks. */
static void upload_columns(const trn_page_home *home, const filling *work, int first, int columns,
                           uint32_t rows)
{
    const int slot = home->slot;
    trn_texel run[TRN_PAGE_SIDE * BLOCKS_ACROSS][TRN_PAGE_BLOCK_SIDE];
    for (int row = 0, length = 0; row <= TRN_PAGE_SIDE; row++) {
        if (row < TRN_PAGE_SIDE && rows >> row & 1) {
            const int block = row / TRN_PAGE_BLOCK_SIDE * BLOCKS_ACROSS + first;
            for (int column = 0; column < columns; column++)
                memcpy(
                    run[length * columns + column],
                    &work->texels[block + column][row % TRN_PAGE_BLOCK_SIDE * TRN_PAGE_BLOCK_SIDE],
                    sizeof *run);
            length++;
        } else if (length) {
            trn_texture_update(home->gpu, home->texels,
                               slot % TRN_PAGES_ACROSS * TRN_PAGE_SIDE +
                                   first * TRN_PAGE_BLOCK_SIDE,
                               slot / TRN_PAGES_ACROSS * TRN_PAGE_SIDE + row - length,
                               columns * TRN_PAGE_BLOCK_SIDE, length, run);
            length = 0;
        }
    }
}

/* A driver takes longer over a call than over a page's texels, so columns of blocks with the same
 * new rows go together. */
static void upload_blocks(const trn_page_home *home, trn_page *page, const filling *work)
{
    for (int first = 0, end; first < BLOCKS_ACROSS; first = end) {
        const uint32_t rows = new_rows(work, first);
        for (end = first + 1; end < BLOCKS_ACROSS && new_rows(work, end) == rows;)
            end++;
        upload_columns(home, work, first, end - first, rows);
    }
    for (int block = 0; block < TRN_PAGE_BLOCKS; block++) {
        if (work->rows[block])
            page->rows[block] = (uint8_t)(work->rows[block] % TRN_PAGE_BLOCK_SIDE);
        if (work->rows[block] == TRN_PAGE_BLOCK_SIDE)
            page->stale &= ~(1u << block);
    }
}

static bool is_taken(const filling *work, const trn_bookmark *mark)
{
    bool taken = false;
    for (uint32_t thread = 0; thread < work->threads; thread++)
        taken |= work->bookmarks[thread] == mark;
    return taken;
}

/* The bookmark in the next rows of a block; or else a free one, or the longest unused. */
static trn_bookmark *take_bookmark(const trn_page_home *home, const filling *work, int block)
{
    const trn_page *page = work->page;
    const trn_rect rect = trn_page_rect(page, block, TRN_PAGE_BLOCK_SIDE);
    const int32_t z = rect.min_z + (page->rows[block] << page->level);
    trn_bookmark *spare = NULL;
    for (trn_bookmark *mark = home->bookmarks; mark < home->bookmarks + TRN_BOOKMARKS; mark++) {
        if (is_taken(work, mark))
            continue;
        if (mark->notes.next && mark->level == page->level && mark->rect.min_x == rect.min_x &&
            mark->rect.min_z == z)
            return mark;
        if (!spare || (spare->notes.next && (!mark->notes.next || mark->epoch < spare->epoch)))
            spare = mark;
    }
    spare->notes.next = 0;
    return spare;
}

void trn_page_fill(trn_page *page, unsigned blocks, const trn_page_home *home, trn_budget *budget)
{
    filling work; /* its texels are too many to clear */
    memset(&work, 0, offsetof(filling, texels));
    work.world = home->world;
    work.page = page;
    work.deadline = trn_clock() + budget->left;
    for (int block = 0; block < TRN_PAGE_BLOCKS; block++)
        if ((page->stale & blocks) >> block & 1)
            work.blocks[work.block_count++] = block;
    const uint32_t threads = trn_budget_batch(budget);
    work.threads = threads < work.block_count ? threads : work.block_count;
    for (uint32_t i = 0; page->channel == TRN_CHANNEL_EDITS && i < work.threads; i++) {
        work.bookmarks[i] = take_bookmark(home, &work, work.blocks[i]);
        work.bookmarks[i]->epoch = home->epoch;
    }
    trn_budget_run(budget, sample_blocks, work.threads, &work);

    const double start = trn_clock();
    upload_blocks(home, page, &work);
    trn_budget_charge(budget, start);
}
