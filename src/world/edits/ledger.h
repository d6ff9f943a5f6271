/* The one order of IDs that edits, paths and objects share: naming, adding, listing and removing.
 */
#ifndef TRN_WORLD_EDITS_LEDGER_H
#define TRN_WORLD_EDITS_LEDGER_H

#include "world/edits/stamp.h"

/* NULL if no edit has the ID. */
trn_stamp *trn_ledger_find(const terrain_world *world, uint32_t id);

/* Checks that `*id` is free, or replaces 0 by the next one. Errors start with `section`. */
terrain_result trn_ledger_name(const terrain_world *world, const char *section, uint32_t *id,
                               terrain_error *error);

/* Adds an edit that is checked and named, and writes its ID to `id`, which may be NULL. */
terrain_result trn_ledger_add(terrain_world *world, const terrain_edit *edit, trn_ribbon *ribbon,
                              uint64_t hash, uint32_t *id, terrain_error *error);

#endif
