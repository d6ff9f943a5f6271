#include "world/rivers/network.h"

#include "base/memory.h"
#include "base/yield.h"
#include "world/raster.h"

enum {
    /* At the default catchment these hold a square of about 40 km, which is as far as rivers are
     * drawn. More threads than tiles would wait for one another. */
    TILES = 128,
    REACHES = 8192,

    TURN_WORK = 512 /* about 0.15 ms on a desktop */
};

#define NO_KEY 0

struct trn_network {
    trn_shared shared;
    trn_river_plan plan;

    _Atomic uint64_t keys[TILES]; /* of the tiles that are whole */
    atomic_int readers[TILES];
    atomic_uint last_read[TILES];
    atomic_uint clock; /* counts the tiles that were made */
    trn_tile tiles[TILES];
    trn_reach reaches[REACHES];

    atomic_bool locked; /* guards all below */
    bool working;
    trn_tile_job job;
    trn_reach_store store;
    uint16_t free_reaches[REACHES];
    trn_drainage drainage;
};

/* Never NO_KEY, since no tile's corner is at cell 0. */
static uint64_t key_of(trn_cell corner)
{
    return (uint64_t)(uint32_t)corner.x << 32 | (uint32_t)corner.z;
}

trn_network *trn_network_create(const terrain_allocator *allocator, const trn_river_plan *plan,
                                terrain_error *error)
{
    trn_network *network = trn_shared_create(allocator, sizeof *network, NULL, error);
    if (!network)
        return NULL;
    network->plan = *plan;
    network->drainage.plan = &network->plan;
    network->store = (trn_reach_store){network->reaches, network->free_reaches, REACHES};
    for (int i = 0; i < REACHES; i++)
        network->free_reaches[i] = (uint16_t)(REACHES - 1 - i);
    return network;
}

const trn_reach *trn_network_reaches(const trn_network *network)
{
    return network->reaches;
}

/* The slot that holds a key at this moment, or -1. Looking counts as a use. */
static int find(trn_network *network, uint64_t key)
{
    for (int slot = 0; slot < TILES; slot++) {
        if (atomic_load_explicit(&network->keys[slot], memory_order_relaxed) != key)
            continue;
        const unsigned now = atomic_load_explicit(&network->clock, memory_order_relaxed);
        if (atomic_load_explicit(&network->last_read[slot], memory_order_relaxed) != now)
            atomic_store_explicit(&network->last_read[slot], now, memory_order_relaxed);
        return slot;
    }
    return -1;
}

/* Evicts the tile that has gone unread the longest. A reader counts itself in and then checks the
 * key, while this clears the key and then checks the count, so one of the two sees the other. */
static bool evict(trn_network *network)
{
    const unsigned now = atomic_load(&network->clock);
    int oldest = -1;
    unsigned oldest_age = 0;
    for (int slot = 0; slot < TILES; slot++) {
        const unsigned age = now - atomic_load(&network->last_read[slot]);
        if (atomic_load(&network->keys[slot]) != NO_KEY &&
            atomic_load(&network->readers[slot]) == 0 && (oldest < 0 || age > oldest_age)) {
            oldest = slot;
            oldest_age = age;
        }
    }
    if (oldest < 0)
        return false;
    const uint64_t key = atomic_exchange(&network->keys[oldest], NO_KEY);
    if (atomic_load(&network->readers[oldest]) != 0) {
        atomic_store(&network->keys[oldest], key);
        return false;
    }
    trn_tile_clear(&network->tiles[oldest], &network->store);
    return true;
}

static bool begin_tile(trn_network *network, trn_cell corner)
{
    if (trn_network_has(network, corner)) /* another thread has just finished it */
        return false;
    while (network->store.free_count < TRN_TILE_NODES || find(network, NO_KEY) < 0)
        if (!evict(network))
            return false;
    trn_tile_begin(&network->job, &network->tiles[find(network, NO_KEY)], corner);
    return true;
}

/* Forgets all that may have been made from a heightmap's stand-ins. */
static void abandon(trn_network *network)
{
    trn_tile_clear(network->job.tile, &network->store);
    for (int z = 0; z < TRN_WINDOW_BLOCKS; z++)
        for (int x = 0; x < TRN_WINDOW_BLOCKS; x++)
            network->drainage.blocks[z][x].placed = false;
    network->working = false;
}

static void publish(trn_network *network)
{
    const ptrdiff_t slot = network->job.tile - network->tiles;
    atomic_store(&network->last_read[slot], atomic_fetch_add(&network->clock, 1) + 1);
    atomic_store(&network->keys[slot], key_of(network->job.tile->corner));
    network->working = false;
}

typedef enum turn {
    TAKEN,
    LOCKED,
    UNREADABLE /* a heightmap that the tile needs */
} turn;

/* Advances the tile in the making, or else begins the one at `corner`. Finishing another's first
 * keeps two far places from evicting each other's nodes for ever. */
static turn take_turn(trn_network *network, const terrain_world *world, trn_cell corner)
{
    if (atomic_load_explicit(&network->locked, memory_order_relaxed) ||
        atomic_exchange_explicit(&network->locked, true, memory_order_acquire))
        return LOCKED;
    network->working = network->working || begin_tile(network, corner);
    network->drainage.world = world;
    network->drainage.allowance = TURN_WORK;
    const unsigned failures = trn_raster_failures();
    const bool whole =
        network->working && trn_tile_advance(&network->job, &network->drainage, &network->store);
    const turn result = trn_raster_failures() == failures ? TAKEN : UNREADABLE;
    if (result == UNREADABLE)
        abandon(network);
    else if (whole)
        publish(network);
    atomic_store_explicit(&network->locked, false, memory_order_release);
    return result;
}

const trn_tile *trn_network_open(trn_network *network, const terrain_world *world, trn_cell corner)
{
    const uint64_t key = key_of(corner);
    for (;;) {
        const int slot = find(network, key);
        if (slot >= 0) {
            atomic_fetch_add(&network->readers[slot], 1);
            if (atomic_load(&network->keys[slot]) == key)
                return &network->tiles[slot];
            atomic_fetch_sub(&network->readers[slot], 1);
            continue;
        }
        const turn result = take_turn(network, world, corner);
        if (result == UNREADABLE)
            return NULL;
        if (result == LOCKED)
            trn_yield();
    }
}

void trn_network_close(trn_network *network, const trn_tile *tile)
{
    atomic_fetch_sub(&network->readers[tile - network->tiles], 1);
}

bool trn_network_has(trn_network *network, trn_cell corner)
{
    return find(network, key_of(corner)) >= 0;
}

bool trn_network_prepare(trn_network *network, const terrain_world *world, trn_cell corner)
{
    return trn_network_has(network, corner) || take_turn(network, world, corner) == UNREADABLE;
}
