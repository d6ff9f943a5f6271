#include "world/edits/edits.h"

#include "base/error.h"
#include "world/edits/catalog.h"
#include "world/edits/tree.h"

enum {
    /* Lines of a saved path that fit in the room that a world file has for one edit. */
    PATH_LINES_PER_EDIT = 4
};

void trn_edits_retain(const trn_edits *edits)
{
    trn_shared_retain(edits->catalog);
    trn_shared_retain(edits->tree);
    trn_shared_retain(edits->objects);
    trn_shared_retain(edits->grass_map);
}

void trn_edits_release(const trn_edits *edits)
{
    trn_shared_release(edits->catalog);
    trn_shared_release(edits->tree);
    trn_shared_release(edits->objects);
    trn_shared_release(edits->grass_map);
}

/* Replaces the tree that the stamp belongs in. A failure leaves it NULL. */
static terrain_result change_tree(trn_edits *edits, const trn_tree_change *change,
                                  terrain_error *error)
{
    trn_edit_node **tree =
        change->stamp->kinds & TRN_EDITED_GROUND ? &edits->tree : &edits->objects;
    trn_edit_node *before = *tree;
    *tree = NULL;
    const terrain_result result = trn_edit_tree_change(before, change, tree, error);
    trn_shared_release(before);
    return result;
}

static size_t load_of(const trn_stamp *stamp)
{
    const terrain_path *path = stamp->ribbon ? &stamp->ribbon->path : NULL;
    return path ? 2 + (path->point_count + path->station_count) / PATH_LINES_PER_EDIT : 1;
}

terrain_result trn_edits_check_room(const trn_edits *edits, size_t load, terrain_error *error)
{
    if (edits->load + load > TERRAIN_MAX_EDITS)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT, "the world holds its limit of %d edits",
                        TERRAIN_MAX_EDITS);
    return TERRAIN_OK;
}

terrain_result trn_edits_change(const trn_edits *edits, const trn_tree_change *change,
                                trn_edits *changed, terrain_error *error)
{
    trn_stamp *stamp = change->stamp;
    if (!change->removes)
        TRN_TRY(trn_edits_check_room(edits, load_of(stamp), error));
    trn_edits next = *edits;
    next.catalog = NULL;
    trn_edits_retain(&next);
    terrain_result result = change_tree(&next, change, error);
    if (result == TERRAIN_OK)
        result = trn_catalog_with(edits->catalog, change->allocator, stamp->edit.id,
                                  change->removes ? NULL : stamp, &next.catalog, error);
    if (result != TERRAIN_OK) {
        trn_edits_release(&next);
        return result;
    }
    next.count = change->removes ? next.count - 1 : next.count + 1;
    next.load = change->removes ? next.load - load_of(stamp) : next.load + load_of(stamp);
    next.highest_id = stamp->edit.id > next.highest_id ? stamp->edit.id : next.highest_id;
    *changed = next;
    return TERRAIN_OK;
}

terrain_result trn_edits_respace(trn_edits *edits, const terrain_allocator *allocator,
                                 double spacing, terrain_error *error)
{
    trn_edits next = *edits;
    next.tree = next.objects = NULL;
    trn_edits_retain(&next);
    terrain_result result = TERRAIN_OK;
    for (trn_stamp *stamp = trn_catalog_next(edits->catalog, 0); stamp && result == TERRAIN_OK;
         stamp = trn_catalog_next(edits->catalog, stamp->edit.id))
        result = change_tree(&next, &(trn_tree_change){allocator, spacing, stamp, false}, error);
    trn_edits_release(result == TERRAIN_OK ? edits : &next);
    if (result == TERRAIN_OK)
        *edits = next;
    return result;
}

terrain_result trn_edits_check_materials(const trn_edits *edits, uint32_t own_count,
                                         terrain_error *error)
{
    for (const trn_stamp *stamp = trn_catalog_next(edits->catalog, 0); stamp;
         stamp = trn_catalog_next(edits->catalog, stamp->edit.id))
        if (!trn_edit_has_material(&stamp->edit, own_count))
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                            "world.material_count: edit %u uses material%u; remove it first",
                            (unsigned)stamp->edit.id,
                            (unsigned)(stamp->edit.material - TERRAIN_MATERIAL_OWN + 1));
    return TERRAIN_OK;
}
