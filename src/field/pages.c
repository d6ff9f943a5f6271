#include "field/pages.h"

#include "base/assert.h"
#include "field/page.h"
#include "world/channels.h"
#include "gpu/lazy.h"

enum {
    /* In the tallest texture that is guaranteed. */
    MOST_PAGES = TRN_PAGES_ACROSS * 2048 / TRN_PAGE_SIDE
};

/* Added to the kind in a page's key until it is published, so that no shader's key matches. */
#define HIDDEN 0x80000000u

trn_rect trn_rect_influence(trn_rect rect, int level)
{
    const int32_t margin = 2 << level;
    return (trn_rect){rect.min_x - margin, rect.min_z - margin, rect.max_x + margin,
                      rect.max_z + margin};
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
    victim->stale = TRN_ALL_PAGE_BLOCKS;
    enter(pages, victim);
    return victim;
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
        return TRN_ALL_PAGE_BLOCKS;
    unsigned blocks = 0;
    for (int block = 0; block < TRN_PAGE_BLOCKS; block++)
        blocks |= trn_rects_overlap(trn_page_rect(page, block, TRN_PAGE_BLOCK_SIDE), rect)
                      ? 1u << block
                      : 0;
    return blocks;
}

/* Around some of a page's blocks: at least one. */
static trn_rect blocks_rect(const trn_page *page, unsigned blocks)
{
    trn_rect rect = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (int block = 0; block < TRN_PAGE_BLOCKS; block++)
        if (blocks >> block & 1)
            rect = trn_rect_union(rect, trn_page_rect(page, block, TRN_PAGE_BLOCK_SIDE));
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
        const bool touched = trn_channel_touches(
            pages->world, place.channel, trn_page_rect(&place, 0, TRN_PAGE_SIDE), span.level);
        place.epoch = pages->epoch;
        page = touched ? insert(pages, place) : NULL;
        trn_budget_charge_overhead(budget, start);
        if (!page)
            return touched ? TRN_PAGES_NO_ROOM : TRN_PAGES_READY;
    }
    const trn_page_home home = {pages->world, pages->bookmarks, pages->epoch,
                                pages->gpu,   &pages->texels,   (int)(page - pages->pages)};
    if (page->stale & blocks)
        trn_page_fill(page, blocks, &home, budget);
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
    return trn_rects_overlap(trn_rect_influence(trn_page_rect(page, block, side), page->level),
                             rect);
}

void trn_pages_invalidate(trn_pages *pages, trn_change change)
{
    uint32_t followers = 0;
    for (int channel = 0; channel < TRN_CHANNELS; channel++)
        followers |= trn_channel_follows(channel, change) ? 1u << channel : 0;
    for (int i = 0; followers >> TRN_CHANNEL_EDITS & 1 && pages->capacity && i < TRN_BOOKMARKS;
         i++) {
        trn_bookmark *mark = &pages->bookmarks[i];
        if (trn_rects_overlap(trn_rect_influence(mark->rect, mark->level), change.rect))
            mark->notes.next = 0;
    }
    for (int slot = 0; followers && slot < pages->capacity; slot++) {
        trn_page *page = &pages->pages[slot];
        if (!page->resident || !(followers >> page->channel & 1) ||
            !depends_on(page, 0, TRN_PAGE_SIDE, change.rect))
            continue;
        for (int block = 0; block < TRN_PAGE_BLOCKS; block++) {
            if (depends_on(page, block, TRN_PAGE_BLOCK_SIDE, change.rect)) {
                page->stale |= 1u << block;
                page->rows[block] = 0;
            }
        }
    }
}

void trn_pages_upload(trn_pages *pages)
{
    if (pages->table_changed)
        trn_texture_update(pages->gpu, &pages->table_texture, 0, 0, TRN_PAGE_TABLE_WIDTH,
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
    pages->bookmarks = trn_allocate(allocator, TRN_BOOKMARKS, sizeof *pages->bookmarks, error);
    if (!pages->pages || !pages->table || !pages->bookmarks)
        return TERRAIN_ERROR_MEMORY;
    trn_texture_plan plan = {.purpose = "the pages of heightmaps and edits",
                             .format = GL_RGBA32UI,
                             .width = TRN_PAGES_ACROSS * TRN_PAGE_SIDE,
                             .height = pages->capacity / TRN_PAGES_ACROSS * TRN_PAGE_SIDE};
    TRN_TRY(trn_texture_create(pages->gpu, plan, &pages->texels, error));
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
