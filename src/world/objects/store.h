/* The tiles of objects that a world remembers, shared with its snapshots and between threads. */
#ifndef TRN_WORLD_OBJECTS_STORE_H
#define TRN_WORLD_OBJECTS_STORE_H

#include <terrain/world.h>

#include "base/memory.h"

/* Tiles wrap around a square of this many slots a side: 3 km, and 10 KB a tile of dense wood. */
enum {
    TRN_STORE_SIDE = 48
};

typedef struct trn_store_slot {
    atomic_bool taken; /* guards the rest. Nobody waits for it */
    int32_t x, z;
    uint64_t revision; /* the latest of the world at which `tile` is known to hold */
    void *tile;        /* an immutable trn_shared, or NULL */
} trn_store_slot;

typedef struct trn_object_store {
    trn_shared shared;
    trn_store_slot slots[TRN_STORE_SIDE * TRN_STORE_SIDE];
} trn_object_store;

/* Gives a new state of a world its store: none without objects, else `previous` or a new one. */
terrain_result trn_object_store_attach(const terrain_world_config *config,
                                       trn_object_store *previous, trn_object_store **store,
                                       terrain_error *error);

/* The slot of tile (x, z), or NULL while another thread has it. Give it back soon. */
trn_store_slot *trn_store_take(trn_object_store *store, int32_t x, int32_t z);
void trn_store_give_back(trn_store_slot *slot);

#endif
