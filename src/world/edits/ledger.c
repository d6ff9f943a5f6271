#include "world/edits/ledger.h"

#include "base/error.h"
#include "world/edits/catalog.h"
#include "world/edits/tree.h"
#include "world/world.h"

static trn_change_kind change_of(const trn_stamp *stamp)
{
    return (stamp->kinds & (TRN_EDITED_HEIGHTS | TRN_EDITED_HOLES) ? TRN_CHANGE_HEIGHTS : 0u) |
           (stamp->kinds & TRN_EDITED_COVER ? TRN_CHANGE_COVER : 0u) |
           (stamp->kinds & TRN_EDITED_OBJECTS ? TRN_CHANGE_OBJECTS : TRN_CHANGE_EDITS);
}

static terrain_result commit(terrain_world *world, trn_stamp *stamp, bool removes,
                             terrain_error *error)
{
    const trn_tree_change change = {&world->allocator, trn_spacing(world), stamp, removes};
    trn_edits next;
    TRN_TRY(trn_edits_change(&world->edits, &change, &next, error));
    trn_world_record_change(world,
                            (trn_change){change_of(stamp), trn_stamp_rect(stamp, change.spacing)});
    trn_edits_release(&world->edits);
    world->edits = next;
    return TERRAIN_OK;
}

trn_stamp *trn_ledger_find(const terrain_world *world, uint32_t id)
{
    trn_stamp *stamp = trn_catalog_next(world->edits.catalog, id - 1);
    return stamp && stamp->edit.id == id ? stamp : NULL;
}

terrain_result trn_ledger_name(const terrain_world *world, const char *section, uint32_t *id,
                               terrain_error *error)
{
    if (trn_ledger_find(world, *id))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "%s.id: %u is in use", section,
                        (unsigned)*id);
    if (*id == 0 && world->edits.highest_id == UINT32_MAX)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT, "%s.id: the highest ID has been used", section);
    *id = *id ? *id : world->edits.highest_id + 1;
    return TERRAIN_OK;
}

terrain_result trn_ledger_add(terrain_world *world, const terrain_edit *edit, trn_ribbon *ribbon,
                              uint64_t hash, uint32_t *id, terrain_error *error)
{
    const uint32_t own_count = world->state->config.material_count;
    if (!trn_edit_has_material(edit, own_count))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "%s.material: it names material%u, but material_count is %u",
                        ribbon ? "path" : "edit",
                        (unsigned)(edit->material - TERRAIN_MATERIAL_OWN + 1), (unsigned)own_count);
    trn_stamp *stamp = trn_stamp_create(&world->allocator, edit, ribbon, error);
    if (!stamp)
        return TERRAIN_ERROR_MEMORY;
    stamp->hash = hash;
    const terrain_result result = commit(world, stamp, false, error);
    trn_shared_release(stamp);
    if (result == TERRAIN_OK && id)
        *id = edit->id;
    return result;
}

terrain_result terrain_world_remove_edit(terrain_world *world, uint32_t id, terrain_error *error)
{
    TRN_REQUIRE(world, error);
    trn_stamp *stamp = trn_ledger_find(world, id);
    if (!stamp)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "no edit has the ID %u", (unsigned)id);
    return commit(world, stamp, true, error);
}

size_t terrain_world_edit_count(const terrain_world *world)
{
    return world ? world->edits.count : 0;
}

size_t terrain_world_edits(const terrain_world *world, uint32_t after, terrain_edit *edits,
                           size_t capacity)
{
    size_t count = 0;
    while (world && edits && count < capacity) {
        const trn_stamp *stamp = trn_catalog_next(world->edits.catalog, after);
        if (!stamp)
            break;
        edits[count++] = stamp->edit;
        after = stamp->edit.id;
    }
    return count;
}
