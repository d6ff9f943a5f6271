#include "field/pages.h"

#include "gpu/blocks.h"
#include "world/channels.h"

enum {
    SIDE = 1 << TRN_PAGE_SHIFT,
    MOST_PAGES = TRN_PAGES_ACROSS * 2048 / SIDE
};

struct trn_page {
    int32_t x, z; /* in pages */
    int level, source;
    bool valid;
    uint64_t epoch; /* when it was last required */
};

trn_rect trn_rect_influence(trn_rect rect, int level)
{
    const int32_t margin = 2 << level;
    return (trn_rect){rect.min_x - margin, rect.min_z - margin, rect.max_x + margin,
                      rect.max_z + margin};
}

static trn_rect page_rect(const trn_page *page)
{
    const int32_t step = 1 << page->level;
    const int32_t x = (page->x * SIDE - TRN_PAGE_LEAD) * step;
    const int32_t z = (page->z * SIDE - TRN_PAGE_LEAD) * step;
    return (trn_rect){x, z, x + (SIDE - 1) * step, z + (SIDE - 1) * step};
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
    key[2] = trn_page_kind(page->source, page->level);
    int index = home_of(pages, key);
    while (pages->table[index][3] && memcmp(pages->table[index], key, 3 * sizeof *key) != 0)
        index = (index + 1) & (pages->table_size - 1);
    return index;
}

/* Closes the gap with any later entry that had probed past it. */
static void drop(trn_pages *pages, trn_page *page)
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
    *page = (trn_page){0};
}

static void fill(trn_pages *pages, int slot)
{
    const trn_page *page = &pages->pages[slot];
    const trn_rect rect = page_rect(page);
    trn_texel texels[SIDE * SIDE];
    trn_block block = {.count = TRN_BLOCK_SIZE, .level = page->level};
    for (int first = 0; first < SIDE * SIDE; first += TRN_BLOCK_SIZE) {
        for (int i = 0; i < TRN_BLOCK_SIZE; i++) {
            block.x[i] = rect.min_x + ((first + i) % SIDE << page->level);
            block.z[i] = rect.min_z + ((first + i) / SIDE << page->level);
        }
        trn_channel_sample(pages->world, page->source, &block, &texels[first]);
    }
    trn_texture_write(pages->gpu, &pages->texels, slot % TRN_PAGES_ACROSS * SIDE,
                      slot / TRN_PAGES_ACROSS * SIDE, 0, SIDE, SIDE, texels);
    pages->filled++;
}

/* The page that has gone unused the longest, or -1 if all are required. */
static int find_victim(const trn_pages *pages)
{
    int victim = 0;
    for (int slot = 1; slot < pages->capacity && pages->pages[victim].valid; slot++)
        if (pages->pages[slot].epoch < pages->pages[victim].epoch)
            victim = slot;
    return pages->pages[victim].epoch == pages->epoch ? -1 : victim;
}

static bool require_page(trn_pages *pages, trn_page page)
{
    uint32_t key[3];
    const uint32_t known = pages->table[probe(pages, &page, key)][3];
    if (known) {
        pages->pages[known - 1].epoch = pages->epoch;
        return true;
    }
    if (!trn_channel_touches(pages->world, page.source, page_rect(&page), page.level))
        return true;
    const int slot = find_victim(pages);
    if (slot < 0)
        return false;
    if (pages->pages[slot].valid)
        drop(pages, &pages->pages[slot]);

    uint32_t *entry = pages->table[probe(pages, &page, key)];
    memcpy(entry, key, sizeof key);
    entry[3] = (uint32_t)slot + 1;
    pages->table_changed = true;
    pages->pages[slot] = page;
    fill(pages, slot);
    return true;
}

static int32_t page_of(int32_t vertex, int level)
{
    return ((vertex >> level) + TRN_PAGE_LEAD) >> TRN_PAGE_SHIFT;
}

bool trn_pages_require(trn_pages *pages, trn_rect rect, int level)
{
    for (int source = 0; pages->sources >> source; source++) {
        if (!(pages->sources >> source & 1))
            continue;
        for (int32_t z = page_of(rect.min_z, level); z <= page_of(rect.max_z, level); z++)
            for (int32_t x = page_of(rect.min_x, level); x <= page_of(rect.max_x, level); x++)
                if (!require_page(pages, (trn_page){x, z, level, source, true, pages->epoch}))
                    return false;
    }
    return true;
}

void trn_pages_invalidate(trn_pages *pages, trn_change change)
{
    for (int slot = 0; slot < pages->capacity; slot++) {
        trn_page *page = &pages->pages[slot];
        if (page->valid && trn_channel_follows(page->source, change) &&
            trn_rects_overlap(trn_rect_influence(page_rect(page), page->level), change.rect))
            drop(pages, page);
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

static terrain_result allocate(trn_pages *pages, terrain_error *error)
{
    const terrain_allocator *allocator = &pages->gpu->allocator;
    pages->pages = trn_allocate(allocator, (size_t)pages->capacity, sizeof *pages->pages, error);
    pages->table = trn_allocate(allocator, (size_t)pages->table_size, sizeof *pages->table, error);
    if (!pages->pages || !pages->table)
        return TERRAIN_ERROR_MEMORY;
    trn_texture_plan plan = {.purpose = "the pages of heightmaps and edits",
                             .format = GL_RGBA32UI,
                             .width = TRN_PAGES_ACROSS * SIDE,
                             .height = pages->capacity / TRN_PAGES_ACROSS * SIDE};
    TRN_TRY(trn_texture_create(pages->gpu, plan, &pages->texels, error));
    plan.width = TRN_PAGE_TABLE_WIDTH;
    plan.height = pages->table_size / TRN_PAGE_TABLE_WIDTH;
    return trn_texture_create(pages->gpu, plan, &pages->table_texture, error);
}

terrain_result trn_pages_reserve(trn_pages *pages, uint32_t sources, int per_source,
                                 terrain_error *error)
{
    int capacity = 0;
    for (uint32_t rest = sources; rest; rest &= rest - 1)
        capacity += (per_source + TRN_PAGES_ACROSS - 1) & -TRN_PAGES_ACROSS;
    capacity = capacity < MOST_PAGES ? capacity : MOST_PAGES;
    if (capacity > pages->capacity) {
        trn_pages larger = {.gpu = pages->gpu,
                            .world = pages->world,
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
    pages->sources = sources;
    return TERRAIN_OK;
}

void trn_pages_destroy(trn_pages *pages)
{
    trn_texture_destroy(pages->gpu, &pages->texels);
    trn_texture_destroy(pages->gpu, &pages->table_texture);
    trn_free(&pages->gpu->allocator, pages->pages);
    trn_free(&pages->gpu->allocator, pages->table);
}
