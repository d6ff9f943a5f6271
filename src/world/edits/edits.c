#include "world/edits/edits.h"

#include "base/error.h"
#include "world/edits/catalog.h"
#include "world/edits/grass_map.h"
#include "world/edits/tree.h"
#include "world/settings/table.h"
#include "world/world.h"

void trn_edits_retain(const trn_edits *edits)
{
    trn_shared_retain(edits->catalog);
    trn_shared_retain(edits->tree);
    trn_shared_retain(edits->grass_map);
}

void trn_edits_release(const trn_edits *edits)
{
    trn_shared_release(edits->catalog);
    trn_shared_release(edits->tree);
    trn_shared_release(edits->grass_map);
}

terrain_result trn_edits_respace(trn_edits *edits, const terrain_allocator *allocator,
                                 double spacing, terrain_error *error)
{
    trn_edit_node *tree = NULL;
    for (trn_stamp *stamp = trn_catalog_next(edits->catalog, 0); stamp;
         stamp = trn_catalog_next(edits->catalog, stamp->edit.id)) {
        const trn_tree_change change = {allocator, spacing, stamp, false};
        trn_edit_node *before = tree;
        const terrain_result result = trn_edit_tree_change(before, &change, &tree, error);
        trn_shared_release(before);
        TRN_TRY(result);
    }
    trn_shared_release(edits->tree);
    edits->tree = tree;
    return TERRAIN_OK;
}

static terrain_result commit(terrain_world *world, trn_stamp *stamp, bool removes,
                             terrain_error *error)
{
    const trn_tree_change change = {&world->allocator, trn_spacing(world), stamp, removes};
    trn_edits next = world->edits;
    TRN_TRY(trn_edit_tree_change(world->edits.tree, &change, &next.tree, error));
    const terrain_result result =
        trn_catalog_with(world->edits.catalog, &world->allocator, stamp->edit.id,
                         removes ? NULL : stamp, &next.catalog, error);
    if (result != TERRAIN_OK) {
        trn_shared_release(next.tree);
        return result;
    }
    trn_shared_retain(next.grass_map);
    next.count = removes ? next.count - 1 : next.count + 1;
    next.highest_id = stamp->edit.id > next.highest_id ? stamp->edit.id : next.highest_id;

    const bool cover_only = trn_effect_then(TRN_NO_EFFECT, stamp).kinds == TRN_EDITED_COVER;
    trn_world_record_change(world, (trn_change){cover_only ? TRN_CHANGE_COVER : TRN_CHANGE_HEIGHTS,
                                                trn_stamp_rect(stamp, change.spacing)});
    trn_edits_release(&world->edits);
    world->edits = next;
    return TERRAIN_OK;
}

static trn_stamp *find(const terrain_world *world, uint32_t id)
{
    trn_stamp *stamp = trn_catalog_next(world->edits.catalog, id - 1);
    return stamp && stamp->edit.id == id ? stamp : NULL;
}

terrain_result terrain_world_add_edit(terrain_world *world, const terrain_edit *edit, uint32_t *id,
                                      terrain_error *error)
{
    TRN_REQUIRE(world, error);
    TRN_REQUIRE(edit, error);
    TRN_TRY(trn_table_check(trn_edit_table, edit, error));
    if (find(world, edit->id))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "edit.id: %u is in use", (unsigned)edit->id);
    if (world->edits.count == TERRAIN_MAX_EDITS)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT, "the world holds its limit of %d edits",
                        TERRAIN_MAX_EDITS);
    if (edit->id == 0 && world->edits.highest_id == UINT32_MAX)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT, "edit.id: the highest ID has been used");

    terrain_edit named = *edit;
    named.id = edit->id ? edit->id : world->edits.highest_id + 1;
    trn_stamp *stamp = trn_stamp_create(&world->allocator, &named, error);
    if (!stamp)
        return TERRAIN_ERROR_MEMORY;
    const terrain_result result = commit(world, stamp, false, error);
    trn_shared_release(stamp);
    if (result == TERRAIN_OK && id)
        *id = named.id;
    return result;
}

terrain_result terrain_world_remove_edit(terrain_world *world, uint32_t id, terrain_error *error)
{
    TRN_REQUIRE(world, error);
    trn_stamp *stamp = find(world, id);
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

unsigned trn_world_edited(const terrain_world *world, trn_rect rect, int level)
{
    const int32_t step = 1 << level;
    const trn_rect sampled = {(rect.min_x + (step - 1)) & -step, (rect.min_z + (step - 1)) & -step,
                              rect.max_x & -step, rect.max_z & -step};
    if (sampled.min_x > sampled.max_x || sampled.min_z > sampled.max_z)
        return 0;
    const double spacing = trn_spacing(world);
    const trn_grass_map *map = world->edits.grass_map;
    const bool mapped = map && trn_rects_overlap(sampled, trn_grass_map_rect(map, spacing));
    return trn_edit_tree_effect(world->edits.tree, spacing, sampled).kinds |
           (mapped ? TRN_EDITED_COVER : 0);
}

bool trn_world_hole(const terrain_world *world, int32_t x, int32_t z)
{
    trn_block block;
    block.count = 1;
    block.x[0] = x;
    block.z[0] = z;
    trn_edit_texel texel;
    trn_edit_tree_texels(world->edits.tree, trn_spacing(world), &block, &texel);
    return trn_edit_hole(texel);
}

void trn_world_edit_texels(const terrain_world *world, const trn_block *block,
                           trn_edit_texel *texels)
{
    const double spacing = trn_spacing(world);
    const trn_grass_map *map = world->edits.grass_map;
    trn_edit_tree_texels(world->edits.tree, spacing, block, texels);
    for (int i = 0; map && i < block->count; i++)
        trn_grass_map_apply(map, block->x[i] * spacing, block->z[i] * spacing, &texels[i]);
    const int32_t last = (1 << block->level) - 1;
    for (int i = 0; last && i < block->count; i++)
        if (trn_edit_hole(texels[i]) &&
            !trn_world_hole(world, block->x[i] | last, block->z[i] | last))
            texels[i].marks &= ~TRN_MARK_HOLE;
}

void trn_world_edit_heights(const terrain_world *world, const trn_block *block, float *heights)
{
    if (!world->edits.tree)
        return;
    trn_edit_texel texels[TRN_BLOCK_SIZE];
    trn_edit_tree_texels(world->edits.tree, trn_spacing(world), block, texels);
    for (int i = 0; i < block->count; i++)
        heights[i] = trn_edit_height(texels[i], heights[i]);
}

trn_interval trn_world_edited_range(const terrain_world *world, trn_rect rect, trn_interval heights)
{
    const trn_effect effect = trn_edit_tree_effect(world->edits.tree, trn_spacing(world), rect);
    if (!(effect.kinds & TRN_EDITED_HEIGHTS))
        return heights;
    const trn_interval range = trn_interval_union(
        (trn_interval){heights.low + effect.shift.low, heights.high + effect.shift.high},
        effect.level);
    /* Each edit of a pile rounds a texel once more. */
    const float rounding = 1e-4f * trn_max(fabsf(range.low), fabsf(range.high));
    return (trn_interval){range.low - rounding, range.high + rounding};
}
