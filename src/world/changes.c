#include "world/changes.h"

#include "base/memory.h"

#include <string.h>

enum {
    SIDES = 4,
    BANDS = (TRN_GATHERED_CHANGES - 1) / SIDES /* of distance, each 4 times as far as the last */
};

typedef struct trn_change_page {
    trn_shared shared;
    trn_change changes[TRN_CHANGES_PER_PAGE];
} trn_change_page;

void trn_changes_record(trn_changes *changes, trn_change change)
{
    changes->ring[++changes->revision % TRN_CHANGES_PER_PAGE] = change;
}

void trn_changes_record_paged(trn_changes *changes, const terrain_allocator *allocator,
                              trn_change change)
{
    trn_changes_record(changes, change);
    if ((changes->revision + 1) % TRN_CHANGES_PER_PAGE != 0)
        return;
    trn_change_page **page =
        &changes->pages[changes->revision / TRN_CHANGES_PER_PAGE % TRN_CHANGE_PAGES];
    trn_shared_release(*page);
    *page = trn_shared_create(allocator, sizeof **page, NULL, NULL);
    if (*page)
        memcpy((*page)->changes, changes->ring, sizeof changes->ring);
}

void trn_changes_retain(const trn_changes *changes)
{
    for (size_t i = 0; i < TRN_CHANGE_PAGES; i++)
        trn_shared_retain(changes->pages[i]);
}

void trn_changes_release(const trn_changes *changes)
{
    for (size_t i = 0; i < TRN_CHANGE_PAGES; i++)
        trn_shared_release(changes->pages[i]);
}

/* The change after revision `since`; NULL if that is forgotten, or `since` lies in the future. */
static const trn_change *find_after(const trn_changes *changes, uint64_t since)
{
    const uint64_t age = changes->revision - since, revision = since + 1;
    const trn_change_page *page =
        changes->pages[revision / TRN_CHANGES_PER_PAGE % TRN_CHANGE_PAGES];
    if (since > changes->revision || age > (TRN_CHANGE_PAGES - 1) * TRN_CHANGES_PER_PAGE)
        return NULL;
    if (age <= TRN_CHANGES_PER_PAGE)
        return &changes->ring[revision % TRN_CHANGES_PER_PAGE];
    return page ? &page->changes[revision % TRN_CHANGES_PER_PAGE] : NULL;
}

bool trn_changes_next_of(const trn_changes *changes, trn_change_kind kinds, uint64_t *since,
                         trn_change *change)
{
    while (*since != changes->revision) {
        const trn_change *found = find_after(changes, *since);
        *change = found ? *found : (trn_change){TRN_CHANGE_ALL, TRN_RECT_ALL};
        *since = found ? *since + 1 : changes->revision;
        if (trn_change_touches(*change, kinds))
            return true;
    }
    return false;
}

bool trn_changes_next(const trn_changes *changes, uint64_t *since, trn_change *change)
{
    return trn_changes_next_of(changes, TRN_CHANGE_ALL & ~TRN_CHANGE_LIGHT, since, change);
}

trn_change_kind trn_changes_since(const trn_changes *changes, uint64_t since)
{
    trn_change_kind kinds = 0;
    for (trn_change change; trn_changes_next_of(changes, TRN_CHANGE_ALL, &since, &change);)
        kinds |= change.kind;
    return kinds;
}

void trn_change_merge(trn_change *into, trn_change change)
{
    into->rect = into->kind ? trn_rect_union(into->rect, change.rect) : change.rect;
    into->kind |= change.kind;
}

/* 0 for a rectangle that holds the eye. */
static size_t zone_of(trn_rect rect, trn_grid_point eye)
{
    const int64_t gaps[SIDES] = {(int64_t)rect.min_x - eye.x, (int64_t)eye.x - rect.max_x,
                                 (int64_t)rect.min_z - eye.z, (int64_t)eye.z - rect.max_z};
    size_t side = 0, band = 0;
    for (size_t i = 1; i < SIDES; i++)
        side = gaps[i] > gaps[side] ? i : side;
    if (gaps[side] <= 0)
        return 0;
    while (band + 1 < BANDS && gaps[side] >> 2 * (band + 1))
        band++;
    return 1 + band * SIDES + side;
}

size_t trn_changes_gather(const trn_changes *changes, uint64_t since, trn_grid_point eye,
                          trn_change list[TRN_GATHERED_CHANGES])
{
    trn_change zones[TRN_GATHERED_CHANGES] = {0};
    size_t count = 0;
    for (trn_change change; trn_changes_next(changes, &since, &change); count++) {
        if (count < TRN_GATHERED_CHANGES)
            list[count] = change;
        trn_change_merge(&zones[zone_of(change.rect, eye)], change);
    }
    if (count <= TRN_GATHERED_CHANGES)
        return count;
    count = 0;
    for (size_t i = 0; i < TRN_GATHERED_CHANGES; i++)
        if (zones[i].kind)
            list[count++] = zones[i];
    return count;
}
