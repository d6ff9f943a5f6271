#include "field/pages.h"

#include "base/assert.h"
#include "gpu/blocks.h"
#include "world/channels.h"
#include "world/edits/distant.h"

enum {
    SIDE = 1 << TRN_PAGE_SHIFT,
    BLOCK_SIDE = 8,
    BLOCKS_ACROSS = SIDE / BLOCK_SIDE,
    BLOCKS = BLOCKS_ACROSS * BLOCKS_ACROSS,
    ALL_BLOCKS = (1 << BLOCKS) - 1,
    DEAR_ROWS = TRN_NOTED_VERTICES / BLOCK_SIDE,
    BOOKMARKS = 4 * TRN_MOST_PIECES,            /* for three queues of chunks, and the shadows */
    MOST_PAGES = TRN_PAGES_ACROSS * 2048 / SIDE /* in the tallest texture that is guaranteed */
};

_Static_assert(BLOCK_SIDE *BLOCK_SIDE == TRN_BLOCK_SIZE, "a page's block is one of the world's");

/* Added to the kind in a page's key until it is published, so that no shader's key matches. */
#define HIDDEN 0x80000000u

struct trn_page {
    int32_t x, z; /* in pages */
    int level, channel;
    bool resident, published;
    uint8_t pins;
    unsigned stale;       /* a bit for each block, in rows */
    uint8_t rows[BLOCKS]; /* how many of a stale block's rows are renewed already */
    uint64_t epoch;       /* when it was last required */
};

/* Rows of the edits' channel that a deadline cut short. It is free while `notes.next` is 0. */
typedef struct trn_bookmark {
    trn_rect rect;
    int level;
    uint64_t epoch; /* when it was last used */
    trn_distant_notes notes;
} trn_bookmark;

trn_rect trn_rect_influence(trn_rect rect, int level)
{
    const int32_t margin = 2 << level;
    return (trn_rect){rect.min_x - margin, rect.min_z - margin, rect.max_x + margin,
                      rect.max_z + margin};
}

/* The vertices of `side` x `side` texels, from the corner of one of a page's blocks. */
static trn_rect texels_rect(const trn_page *page, int block, int side)
{
    const int32_t step = 1 << page->level;
    const int32_t x = (page->x * SIDE + block % BLOCKS_ACROSS * BLOCK_SIDE - TRN_PAGE_LEAD) * step;
    const int32_t z = (page->z * SIDE + block / BLOCKS_ACROSS * BLOCK_SIDE - TRN_PAGE_LEAD) * step;
    return (trn_rect){x, z, x + (side - 1) * step, z + (side - 1) * step};
}

static int home_of(const trn_pages *pages, const uint32_t key[3])
{
    return (int)trn_page_hash(key[0], key[1], key[2]) & (pages->table_size - 1);
}

/* The page's entry in the table, or the empty one where it belongs. */
static int probe(const trn_pages *pages, const trn_page *page, uint32_t key[3])
{
    key[0] = (uint32_t)page->x;
    key[1] = (uint32_t)page->z;
    key[2] = trn_page_kind(page->channel, page->level) | (page->published ? 0 : HIDDEN);
    int index = home_of(pages, key);
    while (pages->table[index][3] && memcmp(pages->table[index], key, 3 * sizeof *key) != 0)
        index = (index + 1) & (pages->table_size - 1);
    return index;
}

/* The resident page at the same place as `page`, or NULL. */
static trn_page *find(const trn_pages *pages, trn_page page)
{
    for (int attempt = 0; attempt < 2; attempt++) {
        uint32_t key[3];
        page.published = attempt == 0;
        const uint32_t slot = pages->table[probe(pages, &page, key)][3];
        if (slot)
            return &pages->pages[slot - 1];
    }
    return NULL;
}

static void enter(trn_pages *pages, const trn_page *page)
{
    uint32_t key[3];
    uint32_t *entry = pages->table[probe(pages, page, key)];
    memcpy(entry, key, sizeof key);
    entry[3] = (uint32_t)(page - pages->pages) + 1;
    pages->table_changed = true;
}

/* Closes the gap with any later entry that had probed past it. */
static void withdraw(trn_pages *pages, const trn_page *page)
{
    const int mask = pages->table_size - 1;
    uint32_t key[3];
    int gap = probe(pages, page, key);
    for (int next = (gap + 1) & mask; pages->table[next][3]; next = (next + 1) & mask) {
        if (((next - home_of(pages, pages->table[next])) & mask) >= ((next - gap) & mask)) {
            memcpy(pages->table[gap], pages->table[next], sizeof *pages->table);
            gap = next;
        }
    }
    pages->table[gap][3] = 0;
    pages->table_changed = true;
}

/* Makes `page` resident in place of the longest unused. Returns NULL if all are in use. */
static trn_page *insert(trn_pages *pages, trn_page page)
{
    trn_page *victim = NULL;
    for (trn_page *other = pages->pages; other < pages->pages + pages->capacity; other++)
        if (!other->pins && other->epoch < (victim ? victim->epoch : pages->epoch))
            victim = other;
    if (!victim)
        return NULL;
    if (victim->resident)
        withdraw(pages, victim);
    *victim = page;
    victim->resident = true;
    victim->stale = ALL_BLOCKS;
    enter(pages, victim);
    return victim;
}

/* A page's stale blocks, shared among the threads that sample them. */
typedef struct filling {
    const terrain_world *world;
    const trn_page *page;
    int blocks[BLOCKS];
    uint32_t block_count, threads;
    double deadline;
    trn_bookmark *bookmarks[TRN_MOST_PIECES]; /* one for each thread; NULL but for edits */
    int rows[BLOCKS]; /* the end of those that were sampled; 0 if none was */
    trn_texel texels[BLOCKS][TRN_BLOCK_SIZE];
} filling;

/* A whole block among distant roads or holes can take milliseconds. */
static int rows_at_a_time(const trn_page *page)
{
    const bool dear = page->channel == TRN_CHANNEL_EDITS || page->channel == TRN_CHANNEL_HOLES;
    return dear ? DEAR_ROWS : BLOCK_SIDE;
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
    trn_block block = {.count = rows * BLOCK_SIDE, .level = page->level};
    for (uint32_t turn = thread; turn < work->block_count; turn += work->threads) {
        const int index = work->blocks[turn];
        const trn_rect rect = texels_rect(page, index, BLOCK_SIDE);
        for (int row = page->rows[index]; row < BLOCK_SIDE; row += rows) {
            for (int i = 0; i < rows * BLOCK_SIDE; i++) {
                block.x[i] = rect.min_x + (i % BLOCK_SIDE << page->level);
                block.z[i] = rect.min_z + ((row + i / BLOCK_SIDE) << page->level);
            }
            if (!sample_rows(work, work->bookmarks[thread], &block,
                             &work->texels[index][row * BLOCK_SIDE]))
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
    for (int block = column; block < BLOCKS; block += BLOCKS_ACROSS)
        for (int row = work->page->rows[block]; row < work->rows[block]; row++)
            rows |= 1u << (block / BLOCKS_ACROSS * BLOCK_SIDE + row);
    return rows;
}

/* Uploads each run of `rows` in some neighbouring columns of blocks. */
static void upload_columns(const trn_pages *pages, const filling *work, int first, int columns,
                           uint32_t rows)
{
    const int slot = (int)(work->page - pages->pages);
    trn_texel run[SIDE * BLOCKS_ACROSS][BLOCK_SIDE];
    for (int row = 0, length = 0; row <= SIDE; row++) {
        if (row < SIDE && rows >> row & 1) {
            const int block = row / BLOCK_SIDE * BLOCKS_ACROSS + first;
            for (int column = 0; column < columns; column++)
                memcpy(run[length * columns + column],
                       &work->texels[block + column][row % BLOCK_SIDE * BLOCK_SIDE], sizeof *run);
            length++;
        } else if (length) {
            trn_texture_write(pages->gpu, &pages->texels,
                              slot % TRN_PAGES_ACROSS * SIDE + first * BLOCK_SIDE,
                              slot / TRN_PAGES_ACROSS * SIDE + row - length, 0,
                              columns * BLOCK_SIDE, length, run);
            length = 0;
        }
    }
}

/* A driver takes longer over a call than over a page's texels, so columns of blocks with the same
 * new rows go together. */
static void upload_blocks(const trn_pages *pages, trn_page *page, const filling *work)
{
    for (int first = 0, end; first < BLOCKS_ACROSS; first = end) {
        const uint32_t rows = new_rows(work, first);
        for (end = first + 1; end < BLOCKS_ACROSS && new_rows(work, end) == rows;)
            end++;
        upload_columns(pages, work, first, end - first, rows);
    }
    for (int block = 0; block < BLOCKS; block++) {
        if (work->rows[block])
            page->rows[block] = (uint8_t)(work->rows[block] % BLOCK_SIDE);
        if (work->rows[block] == BLOCK_SIDE)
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
static trn_bookmark *take_bookmark(const trn_pages *pages, const filling *work, int block)
{
    const trn_page *page = work->page;
    const trn_rect rect = texels_rect(page, block, BLOCK_SIDE);
    const int32_t z = rect.min_z + (page->rows[block] << page->level);
    trn_bookmark *spare = NULL;
    for (trn_bookmark *mark = pages->bookmarks; mark < pages->bookmarks + BOOKMARKS; mark++) {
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

static void fill(trn_pages *pages, trn_page *page, unsigned blocks, trn_budget *budget)
{
    filling work; /* its texels are too many to clear */
    memset(&work, 0, offsetof(filling, texels));
    work.world = pages->world;
    work.page = page;
    work.deadline = trn_clock() + budget->left;
    for (int block = 0; block < BLOCKS; block++)
        if ((page->stale & blocks) >> block & 1)
            work.blocks[work.block_count++] = block;
    const uint32_t threads = trn_budget_batch(budget);
    work.threads = threads < work.block_count ? threads : work.block_count;
    for (uint32_t i = 0; page->channel == TRN_CHANNEL_EDITS && i < work.threads; i++) {
        work.bookmarks[i] = take_bookmark(pages, &work, work.blocks[i]);
        work.bookmarks[i]->epoch = pages->epoch;
    }
    trn_budget_run(budget, sample_blocks, work.threads, &work);

    const double start = trn_clock();
    upload_blocks(pages, page, &work);
    trn_budget_charge(budget, start);
}

bool trn_span_prepare(const terrain_world *world, trn_page_span span, trn_budget *budget)
{
    for (int channel = 0; span.channels >> channel; channel++) {
        for (bool ready = !(span.channels >> channel & 1); !ready;) {
            if (!trn_budget_has_time(budget))
                return false;
            const double start = trn_clock();
            ready = trn_channel_prepare(world, channel, span.rect, span.level);
            (ready ? trn_budget_charge_overhead : trn_budget_charge)(budget, start);
        }
    }
    return true;
}

/* A visitor's result other than TRN_PAGES_READY ends the walk. */
typedef trn_paging page_visitor(trn_pages *pages, trn_page place, void *user);

static int32_t page_of(int32_t vertex, int level)
{
    return ((vertex >> level) + TRN_PAGE_LEAD) >> TRN_PAGE_SHIFT;
}

static trn_paging walk(trn_pages *pages, trn_page_span span, page_visitor *visit, void *user)
{
    const uint32_t channels = span.channels & pages->channels;
    const int32_t left = page_of(span.rect.min_x, span.level);
    const int32_t right = page_of(span.rect.max_x, span.level);
    const int32_t top = page_of(span.rect.min_z, span.level);
    const int32_t bottom = page_of(span.rect.max_z, span.level);
    for (int channel = 0; channels >> channel; channel++) {
        for (int32_t z = top; channels >> channel & 1 && z <= bottom; z++) {
            for (int32_t x = left; x <= right; x++) {
                const trn_paging result =
                    visit(pages, (trn_page){x, z, span.level, .channel = channel}, user);
                if (result != TRN_PAGES_READY)
                    return result;
            }
        }
    }
    return TRN_PAGES_READY;
}

typedef struct requirement {
    trn_rect rect;
    trn_budget *budget;
} requirement;

/* A chunk with its border only grazes some of its pages. Those that are read while drawing must be
 * whole, though, since other chunks find them too. */
static unsigned blocks_needed(const trn_pages *pages, const trn_page *page, trn_rect rect)
{
    if (!pages->only_for_building || page->channel == TRN_CHANNEL_HOLES)
        return ALL_BLOCKS;
    unsigned blocks = 0;
    for (int block = 0; block < BLOCKS; block++)
        blocks |= trn_rects_overlap(texels_rect(page, block, BLOCK_SIDE), rect) ? 1u << block : 0;
    return blocks;
}

/* Around some of a page's blocks: at least one. */
static trn_rect blocks_rect(const trn_page *page, unsigned blocks)
{
    trn_rect rect = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (int block = 0; block < BLOCKS; block++)
        if (blocks >> block & 1)
            rect = trn_rect_union(rect, texels_rect(page, block, BLOCK_SIDE));
    return rect;
}

static trn_paging require_page(trn_pages *pages, trn_page place, void *user)
{
    const requirement *wanted = user;
    trn_budget *budget = wanted->budget;
    trn_page *page = find(pages, place);
    if (page)
        page->epoch = pages->epoch;
    const unsigned blocks = page && !page->stale ? 0 : blocks_needed(pages, &place, wanted->rect);
    if (page && page->published && !(page->stale & blocks))
        return TRN_PAGES_READY;

    /* A coarse page is kilometres wide, so only the part that is wanted is prepared. */
    const trn_page_span span = {1u << place.channel, blocks_rect(&place, blocks), place.level};
    if (blocks && !trn_span_prepare(pages->world, span, budget))
        return TRN_PAGES_NO_TIME;
    if (!page) {
        const double start = trn_clock();
        const bool touched = trn_channel_touches(pages->world, place.channel,
                                                 texels_rect(&place, 0, SIDE), span.level);
        place.epoch = pages->epoch;
        page = touched ? insert(pages, place) : NULL;
        trn_budget_charge_overhead(budget, start);
        if (!page)
            return touched ? TRN_PAGES_NO_ROOM : TRN_PAGES_READY;
    }
    if (page->stale & blocks)
        fill(pages, page, blocks, budget);
    if (page->stale & blocks)
        return TRN_PAGES_NO_TIME;
    if (!page->published) {
        withdraw(pages, page);
        page->published = true;
        enter(pages, page);
    }
    return TRN_PAGES_READY;
}

trn_paging trn_pages_require(trn_pages *pages, trn_page_span span, trn_budget *budget)
{
    return walk(pages, span, require_page, &(requirement){span.rect, budget});
}

static trn_paging pin_page(trn_pages *pages, trn_page place, void *pin)
{
    trn_page *page = find(pages, place);
    if (!page)
        return TRN_PAGES_READY;
    if (!page->pins && pages->pinned == pages->most_pinned)
        return TRN_PAGES_NO_ROOM;
    pages->pinned += !page->pins;
    page->pins |= *(const uint8_t *)pin;
    page->epoch = pages->epoch;
    return TRN_PAGES_READY;
}

bool trn_pages_pin(trn_pages *pages, trn_page_span span, uint8_t pin)
{
    return walk(pages, span, pin_page, &pin) == TRN_PAGES_READY;
}

void trn_pages_unpin(trn_pages *pages, uint8_t pin)
{
    for (int slot = 0; pages->pinned && slot < pages->capacity; slot++) {
        pages->pinned -= pages->pages[slot].pins == pin;
        pages->pages[slot].pins &= (uint8_t)~pin;
    }
}

static bool depends_on(const trn_page *page, int block, int side, trn_rect rect)
{
    return trn_rects_overlap(trn_rect_influence(texels_rect(page, block, side), page->level), rect);
}

void trn_pages_invalidate(trn_pages *pages, trn_change change)
{
    uint32_t followers = 0;
    for (int channel = 0; channel < TRN_CHANNELS; channel++)
        followers |= trn_channel_follows(channel, change) ? 1u << channel : 0;
    for (int i = 0; followers >> TRN_CHANNEL_EDITS & 1 && pages->capacity && i < BOOKMARKS; i++) {
        trn_bookmark *mark = &pages->bookmarks[i];
        if (trn_rects_overlap(trn_rect_influence(mark->rect, mark->level), change.rect))
            mark->notes.next = 0;
    }
    for (int slot = 0; followers && slot < pages->capacity; slot++) {
        trn_page *page = &pages->pages[slot];
        if (!page->resident || !(followers >> page->channel & 1) ||
            !depends_on(page, 0, SIDE, change.rect))
            continue;
        for (int block = 0; block < BLOCKS; block++) {
            if (depends_on(page, block, BLOCK_SIDE, change.rect)) {
                page->stale |= 1u << block;
                page->rows[block] = 0;
            }
        }
    }
}

void trn_pages_upload(trn_pages *pages)
{
    if (pages->table_changed)
        trn_texture_write(pages->gpu, &pages->table_texture, 0, 0, 0, TRN_PAGE_TABLE_WIDTH,
                          pages->table_size / TRN_PAGE_TABLE_WIDTH, pages->table);
    pages->table_changed = false;
}

void trn_pages_bind(const trn_pages *pages, GLuint unit, const trn_texture *blank)
{
    trn_texture_bind(pages->gpu, unit, pages->capacity ? &pages->texels : blank);
    trn_texture_bind(pages->gpu, unit + 1, pages->capacity ? &pages->table_texture : blank);
}

void trn_pages_validate(const trn_pages *pages)
{
    int resident = 0, pinned = 0, entries = 0;
    for (int slot = 0; slot < pages->capacity; slot++) {
        const trn_page *page = &pages->pages[slot];
        resident += page->resident;
        pinned += page->pins != 0;
        TRN_ASSERT(page->resident ? find(pages, *page) == page : !page->pins);
        TRN_ASSERT(!page->resident || page->published || page->stale);
    }
    for (int i = 0; i < pages->table_size; i++)
        entries += pages->table[i][3] != 0;
    TRN_ASSERT(entries == resident && 2 * entries <= pages->table_size);
    TRN_ASSERT(pinned == pages->pinned && pinned <= pages->most_pinned);
}

static terrain_result allocate(trn_pages *pages, terrain_error *error)
{
    const terrain_allocator *allocator = &pages->gpu->allocator;
    pages->pages = trn_allocate(allocator, (size_t)pages->capacity, sizeof *pages->pages, error);
    pages->table = trn_allocate(allocator, (size_t)pages->table_size, sizeof *pages->table, error);
    pages->bookmarks = trn_allocate(allocator, BOOKMARKS, sizeof *pages->bookmarks, error);
    if (!pages->pages || !pages->table || !pages->bookmarks)
        return TERRAIN_ERROR_MEMORY;
    trn_texture_plan plan = {.purpose = "the pages of heightmaps and edits",
                             .format = GL_RGBA32UI,
                             .width = TRN_PAGES_ACROSS * SIDE,
                             .height = pages->capacity / TRN_PAGES_ACROSS * SIDE};
    TRN_TRY(trn_texture_create(pages->gpu, plan, &pages->texels, error));
    /* Drivers put off finding the memory until it is first written, which takes milliseconds. */
    trn_texture_write(pages->gpu, &pages->texels, 0, 0, 0, 1, 1, (trn_texel){0});
    plan.width = TRN_PAGE_TABLE_WIDTH;
    plan.height = pages->table_size / TRN_PAGE_TABLE_WIDTH;
    return trn_texture_create(pages->gpu, plan, &pages->table_texture, error);
}

terrain_result trn_pages_reserve(trn_pages *pages, uint32_t channels, int working, int pinnable,
                                 terrain_error *error)
{
    const int rows = (working + pinnable + TRN_PAGES_ACROSS - 1) / TRN_PAGES_ACROSS;
    const int capacity =
        rows * TRN_PAGES_ACROSS < MOST_PAGES ? rows * TRN_PAGES_ACROSS : MOST_PAGES;
    if (capacity > pages->capacity) {
        trn_pages larger = {.gpu = pages->gpu,
                            .world = pages->world,
                            .only_for_building = pages->only_for_building,
                            .capacity = capacity,
                            .table_size = TRN_PAGE_TABLE_WIDTH,
                            .table_changed = true,
                            .epoch = 1};
        while (larger.table_size < 2 * capacity)
            larger.table_size *= 2;
        const terrain_result result = allocate(&larger, error);
        trn_pages_destroy(result == TERRAIN_OK ? pages : &larger);
        TRN_TRY(result);
        *pages = larger;
    }
    pages->channels = channels;
    const int spare = pages->capacity - working;
    pages->most_pinned = spare > pages->pinned ? spare : pages->pinned;
    return TERRAIN_OK;
}

void trn_pages_destroy(trn_pages *pages)
{
    trn_texture_destroy(pages->gpu, &pages->texels);
    trn_texture_destroy(pages->gpu, &pages->table_texture);
    trn_free(&pages->gpu->allocator, pages->pages);
    trn_free(&pages->gpu->allocator, pages->table);
    trn_free(&pages->gpu->allocator, pages->bookmarks);
}
