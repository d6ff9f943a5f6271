/* Edits by ID: an immutable trie, in which a change copies one path. NULL is the empty catalog. */
#ifndef TRN_WORLD_EDITS_CATALOG_H
#define TRN_WORLD_EDITS_CATALOG_H

#include "world/edits/stamp.h"

typedef struct trn_catalog trn_catalog;

/* Makes `changed`, in which `id` stands for `stamp`, or for nothing if that is NULL. */
terrain_result trn_catalog_with(const trn_catalog *catalog, const terrain_allocator *allocator,
                                uint32_t id, trn_stamp *stamp, trn_catalog **changed,
                                terrain_error *error);

/* The stamp with the lowest ID above `after`, or NULL. */
trn_stamp *trn_catalog_next(const trn_catalog *catalog, uint32_t after);

/* Of all the edits in it. */
uint64_t trn_catalog_hash(const trn_catalog *catalog);

#endif
