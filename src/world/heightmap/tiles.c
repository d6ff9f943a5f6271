/* A slot is guarded by one atomic count of its readers. A loader claims a slot that has none by
 * swapping in CLAIMED; a reader that finds that bit, or another tile than it hoped for, backs off
 * and loads a copy of its own. Slots are evicted by the clock algorithm. */
#include "world/heightmap/tiles.h"

#include "base/error.h"
#include "world/raster.h"

#include <limits.h>

#define CLAIMED 0x80000000u
#define UNREADABLE UINT_MAX /* a tile's home, after its last load failed */

enum {
    LEAF_SHIFT = 3, /* a resident tile knows the range of each 8 x 8 samples */
    LEAVES_ACROSS = TRN_TILE_SIDE >> LEAF_SHIFT,
    MOST_NODES = 8 /* along each side of a rectangle, to bound it by */
};

typedef struct trn_tile_slot {
    atomic_uint readers;
    atomic_bool recent;
    uint32_t holds; /* a tile's number + 1, or 0 */
    trn_interval leaves[LEAVES_ACROSS * LEAVES_ACROSS];
    float values[TRN_TILE_SAMPLES];
} tile_slot;

/* It stands in for a result that every stage between a query and a tile would have to pass on. */
static _Thread_local unsigned failures;

unsigned trn_raster_failures(void)
{
    return failures;
}

terrain_result trn_tile_layout_make(uint64_t columns, uint64_t rows, trn_tile_layout *layout,
                                    terrain_error *error)
{
    if (columns < 2 || rows < 2 || columns > TRN_TILED_LONGEST_SIDE ||
        rows > TRN_TILED_LONGEST_SIDE ||
        (((columns - 1) >> TRN_TILE_SHIFT) + 1) * (((rows - 1) >> TRN_TILE_SHIFT) + 1) >
            TRN_MOST_TILES)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT,
                        "its tiles span %llu x %llu samples; the limit is %d each way, and 17 "
                        "billion in all",
                        (unsigned long long)columns, (unsigned long long)rows,
                        TRN_TILED_LONGEST_SIDE);
    *layout = (trn_tile_layout){0};
    for (int shift = 0;; shift++) {
        trn_tile_level *level = &layout->levels[layout->level_count++];
        level->columns = (int)((columns - 1) >> shift) + 1;
        level->rows = (int)((rows - 1) >> shift) + 1;
        level->across = ((level->columns - 1) >> TRN_TILE_SHIFT) + 1;
        level->down = ((level->rows - 1) >> TRN_TILE_SHIFT) + 1;
        level->first = layout->count;
        layout->count += (uint32_t)(level->across * level->down);
        if (level->across * level->down == 1)
            return TERRAIN_OK;
    }
}

static void dispose_tiles(void *object)
{
    trn_tiles *tiles = object;
    trn_free(&tiles->shared.allocator, (void *)tiles->homes);
    trn_free(&tiles->shared.allocator, tiles->slots);
    trn_shared_release(tiles->store);
}

terrain_result trn_tiles_create(trn_tile_store *store, size_t budget, float sea_floor,
                                trn_tiles **tiles, terrain_error *error)
{
    const terrain_allocator *allocator = &store->shared.allocator;
    trn_tiles *made = trn_shared_create(allocator, sizeof *made, dispose_tiles, error);
    if (!made)
        return TERRAIN_ERROR_MEMORY;
    made->layout = store->layout;
    made->store = trn_shared_retain(store);
    made->sea_floor = sea_floor;
    /* Threads that miss the same tile at once each load it, so even a small map has slots to spare.
     */
    const size_t affordable = budget / sizeof(tile_slot), useful = made->layout.count + 16;
    made->slot_count = (uint32_t)(affordable < useful ? affordable : useful);
    made->homes = trn_allocate(allocator, made->layout.count, sizeof *made->homes, error);
    made->slots = trn_allocate(allocator, made->slot_count, sizeof *made->slots, error);
    if (!made->homes || !made->slots) {
        trn_shared_release(made);
        return TERRAIN_ERROR_MEMORY;
    }
    *tiles = made;
    return TERRAIN_OK;
}

static void release(tile_slot *slot)
{
    if (slot)
        atomic_fetch_sub(&slot->readers, 1);
}

/* The tile's slot, with one more reader; NULL if it is not resident. */
static tile_slot *find(trn_tiles *tiles, uint32_t tile)
{
    const unsigned home = atomic_load(&tiles->homes[tile]);
    if (home == 0 || home == UNREADABLE)
        return NULL;
    tile_slot *slot = &tiles->slots[home - 1];
    if (atomic_fetch_add(&slot->readers, 1) & CLAIMED || slot->holds != tile + 1) {
        release(slot);
        return NULL;
    }
    atomic_store_explicit(&slot->recent, true, memory_order_relaxed);
    return slot;
}

/* A thread holds one slot at most, so this goes round more than twice only while there are more
 * readers than slots. */
static tile_slot *claim(trn_tiles *tiles)
{
    for (;;) {
        tile_slot *slot = &tiles->slots[atomic_fetch_add(&tiles->hand, 1) % tiles->slot_count];
        unsigned none = 0;
        if (!atomic_exchange(&slot->recent, false) &&
            atomic_compare_exchange_strong(&slot->readers, &none, CLAIMED))
            return slot;
    }
}

static void survey(tile_slot *slot, float sea_floor)
{
    for (size_t i = 0; i < TRN_COUNT(slot->leaves); i++)
        slot->leaves[i] = TRN_EMPTY_RANGE;
    for (int row = 0; row < TRN_TILE_SIDE; row++) {
        float *values = &slot->values[row * TRN_TILE_SIDE];
        trn_interval *leaves = &slot->leaves[(row >> LEAF_SHIFT) * LEAVES_ACROSS];
        for (int column = 0; column < TRN_TILE_SIDE; column++) {
            values[column] = values[column] == 0.0f ? sea_floor : values[column];
            leaves[column >> LEAF_SHIFT] =
                trn_interval_include(leaves[column >> LEAF_SHIFT], values[column]);
        }
    }
}

/* As find, but loads the tile if it must. A tile that failed is tried again each time. */
static tile_slot *acquire(trn_tiles *tiles, uint32_t tile)
{
    tile_slot *slot = find(tiles, tile);
    if (slot)
        return slot;
    slot = claim(tiles);
    const bool loaded = tiles->store->load(tiles->store, tile, slot->values);
    if (loaded)
        survey(slot, tiles->sea_floor);
    slot->holds = loaded ? tile + 1 : 0;
    atomic_store(&slot->recent, loaded);
    atomic_fetch_sub(&slot->readers, loaded ? CLAIMED - 1 : CLAIMED);
    atomic_store(&tiles->homes[tile], loaded ? (unsigned)(slot - tiles->slots) + 1 : UNREADABLE);
    return loaded ? slot : NULL;
}

static const tile_slot *move_to(trn_tile_cursor *cursor, int column, int row)
{
    const uint32_t tile = trn_tile_number(&cursor->tiles->layout.levels[cursor->level],
                                          column >> TRN_TILE_SHIFT, row >> TRN_TILE_SHIFT);
    if (cursor->held != tile + 1) {
        release(cursor->slot);
        cursor->slot = acquire(cursor->tiles, tile);
        cursor->held = tile + 1;
    }
    return cursor->slot;
}

float trn_tile_cursor_read(trn_tile_cursor *cursor, int column, int row)
{
    const tile_slot *slot = move_to(cursor, column, row);
    if (slot)
        return slot->values[row % TRN_TILE_SIDE * TRN_TILE_SIDE + column % TRN_TILE_SIDE];
    failures++;
    return cursor->tiles->store->ranges[cursor->held - 1].low;
}

void trn_tile_cursor_close(trn_tile_cursor *cursor)
{
    release(cursor->slot);
    cursor->slot = NULL;
    cursor->held = 0;
}

static trn_rect shifted(trn_rect rect, int shift)
{
    return (trn_rect){rect.min_x >> shift, rect.min_z >> shift, rect.max_x >> shift,
                      rect.max_z >> shift};
}

static bool fits(trn_rect rect, int side)
{
    return rect.max_x - rect.min_x < side && rect.max_z - rect.min_z < side;
}

bool trn_tiles_prepare(trn_tiles *tiles, int level, trn_rect samples)
{
    /* If they cannot all stay resident, no number of calls would ever say that they are. */
    const trn_rect wanted = shifted(samples, TRN_TILE_SHIFT);
    const int64_t count =
        (int64_t)(wanted.max_x - wanted.min_x + 1) * (wanted.max_z - wanted.min_z + 1);
    if (2 * count > tiles->slot_count)
        return true;
    for (int down = wanted.min_z; down <= wanted.max_z; down++) {
        for (int across = wanted.min_x; across <= wanted.max_x; across++) {
            const uint32_t tile = trn_tile_number(&tiles->layout.levels[level], across, down);
            tile_slot *slot = find(tiles, tile);
            release(slot);
            if (!slot && atomic_load(&tiles->homes[tile]) != UNREADABLE) {
                release(acquire(tiles, tile));
                return false;
            }
        }
    }
    return true;
}

static trn_interval range_of(const trn_tiles *tiles, uint32_t tile)
{
    const trn_interval range = tiles->store->ranges[tile];
    return range.low <= 0.0f && range.high >= 0.0f ? trn_interval_include(range, tiles->sea_floor)
                                                   : range;
}

trn_interval trn_tiles_range(const trn_tiles *tiles)
{
    return range_of(tiles, tiles->layout.count - 1);
}

static trn_interval bound_by_leaves(trn_tiles *tiles, trn_rect leaves)
{
    trn_interval bound = TRN_EMPTY_RANGE;
    trn_tile_cursor cursor = {.tiles = tiles};
    for (int z = leaves.min_z; z <= leaves.max_z; z++) {
        for (int x = leaves.min_x; x <= leaves.max_x; x++) {
            const tile_slot *slot = move_to(&cursor, x << LEAF_SHIFT, z << LEAF_SHIFT);
            const int leaf = z % LEAVES_ACROSS * LEAVES_ACROSS + x % LEAVES_ACROSS;
            bound = trn_interval_union(bound, slot ? slot->leaves[leaf]
                                                   : range_of(tiles, cursor.held - 1));
        }
    }
    trn_tile_cursor_close(&cursor);
    return bound;
}

static trn_interval bound_by_index(const trn_tiles *tiles, trn_rect wanted)
{
    const trn_tile_level *level = tiles->layout.levels;
    for (; !fits(wanted, MOST_NODES); level++)
        wanted = shifted(wanted, 1);
    trn_interval bound = TRN_EMPTY_RANGE;
    for (int down = wanted.min_z; down <= wanted.max_z; down++)
        for (int across = wanted.min_x; across <= wanted.max_x; across++)
            bound =
                trn_interval_union(bound, range_of(tiles, trn_tile_number(level, across, down)));
    return bound;
}

trn_interval trn_tiles_bound(trn_tiles *tiles, trn_rect samples)
{
    const trn_rect leaves = shifted(samples, LEAF_SHIFT);
    const trn_interval bound = fits(leaves, MOST_NODES)
                                   ? bound_by_leaves(tiles, leaves)
                                   : bound_by_index(tiles, shifted(samples, TRN_TILE_SHIFT));
    return bound.low <= bound.high ? bound : trn_tiles_range(tiles);
}
