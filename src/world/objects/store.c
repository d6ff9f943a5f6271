/* A cache that const queries fill, on any number of threads and without a threads library. A slot
 * is held only for long enough to swap a pointer, and a thread that finds it held does without the
 * cache. A tile is a pure function of the world, so that costs time and never changes an answer. */
#include "world/objects/store.h"

static void dispose_store(void *object)
{
    trn_object_store *store = object;
    for (size_t i = 0; i < TRN_COUNT(store->slots); i++)
        trn_shared_release(store->slots[i].tile);
}

terrain_result trn_object_store_attach(const terrain_world_config *config,
                                       trn_object_store *previous, trn_object_store **store,
                                       terrain_error *error)
{
    if (config->object_count == 0)
        return TERRAIN_OK;
    *store = previous ? trn_shared_retain(previous)
                      : trn_shared_create(&config->allocator, sizeof **store, dispose_store, error);
    return *store ? TERRAIN_OK : TERRAIN_ERROR_MEMORY;
}

static int wrap(int32_t tile)
{
    return (tile % TRN_STORE_SIDE + TRN_STORE_SIDE) % TRN_STORE_SIDE;
}

trn_store_slot *trn_store_take(trn_object_store *store, int32_t x, int32_t z)
{
    trn_store_slot *slot = &store->slots[wrap(z) * TRN_STORE_SIDE + wrap(x)];
    return atomic_exchange_explicit(&slot->taken, true, memory_order_acquire) ? NULL : slot;
}

void trn_store_give_back(trn_store_slot *slot)
{
    atomic_store_explicit(&slot->taken, false, memory_order_release);
}
