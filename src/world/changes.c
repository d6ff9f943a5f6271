#include "world/changes.h"

#include "world/world.h"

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

void trn_world_record_change(terrain_world *world, trn_change change)
{
    trn_changes *changes = &world->changes;
    trn_changes_record(changes, change);
    if ((changes->revision + 1) % TRN_CHANGES_PER_PAGE != 0)
        return;
    trn_change_page **page =
        &changes->pages[changes->revision / TRN_CHANGES_PER_PAGE % TRN_CHANGE_PAGES];
    trn_shared_release(*page);
    *page = trn_shared_create(&world->allocator, sizeof **page, NULL, NULL);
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

/* As trn_changes_next, for changes that touch any of `kinds`. */
static bool next_of(const trn_changes *changes, trn_change_kind kinds, uint64_t *since,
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
    return next_of(changes, TRN_CHANGE_ALL & ~TRN_CHANGE_LIGHT, since, change);
}

trn_change_kind trn_changes_since(const trn_changes *changes, uint64_t since)
{
    trn_change_kind kinds = 0;
    for (trn_change change; next_of(changes, TRN_CHANGE_ALL, &since, &change);)
        kinds |= change.kind;
    return kinds;
}

/* `into` is empty while it touches nothing. */
static void merge(trn_change *into, trn_change change)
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
        merge(&zones[zone_of(change.rect, eye)], change);
    }
    if (count <= TRN_GATHERED_CHANGES)
        return count;
    count = 0;
    for (size_t i = 0; i < TRN_GATHERED_CHANGES; i++)
        if (zones[i].kind)
            list[count++] = zones[i];
    return count;
}

uint64_t terrain_world_revision(const terrain_world *world)
{
    return world ? world->changes.revision : 0;
}

/* A vertex moves the cells on both sides of it. */
static terrain_change in_metres(trn_change change, double spacing)
{
    const trn_rect rect = change.rect;
    const double x = (rect.min_x - 1.0) * spacing, z = (rect.min_z - 1.0) * spacing;
    return (terrain_change){
        .region = {x, z, (rect.max_x + 1.0) * spacing - x, (rect.max_z + 1.0) * spacing - z},
        .heights = trn_change_touches(change, TRN_CHANGE_HEIGHTS),
    };
}

size_t terrain_world_changes(const terrain_world *world, uint64_t since, terrain_change *changes,
                             size_t capacity)
{
    if (!world || !changes || capacity == 0)
        return 0;
    /* Games follow what is where. How it looks is the renderer's business. */
    const trn_change_kind listed = TRN_CHANGE_ALL & ~(TRN_CHANGE_COLORS | TRN_CHANGE_LIGHT);
    size_t count = 0;
    for (trn_change change, last = {0}; next_of(&world->changes, listed, &since, &change);) {
        if (count < capacity) {
            last = change;
            count++;
        } else {
            merge(&last, change);
        }
        changes[count - 1] = in_metres(last, trn_spacing(world));
    }
    return count;
}
