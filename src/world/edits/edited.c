/* What a world's edits do to its ground. */
#include "world/edits/grass_map.h"
#include "world/edits/lookup.h"
#include "world/edits/memo.h"
#include "world/world.h"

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
    return trn_edit_tree_kinds(world->edits.tree, spacing, sampled, TRN_EDITED_GROUND,
                               TRN_NO_INTERVAL) |
           (mapped ? TRN_EDITED_COVER : 0);
}

bool trn_world_hole(const terrain_world *world, int32_t x, int32_t z)
{
    trn_block block;
    block.count = 1;
    block.x[0] = x;
    block.z[0] = z;
    trn_edit_texel texel;
    trn_edit_tree_texels(world->edits.tree, trn_spacing(world), &block, TRN_EDITED_HOLES, &texel);
    return trn_edit_hole(texel);
}

void trn_world_finish_texels(const terrain_world *world, const trn_block *block,
                             trn_edit_texel *texels)
{
    const double spacing = trn_spacing(world);
    const trn_grass_map *map = world->edits.grass_map;
    for (int i = 0; map && i < block->count; i++)
        trn_grass_map_apply(map, block->x[i] * spacing, block->z[i] * spacing, &texels[i]);
    const int32_t last = (1 << block->level) - 1;
    for (int i = 0; last && i < block->count; i++)
        if (trn_edit_hole(texels[i]) &&
            !trn_world_hole(world, block->x[i] | last, block->z[i] | last))
            texels[i].marks &= ~TRN_MARK_HOLE;
}

void trn_world_edit_texels(const terrain_world *world, const trn_block *block,
                           trn_edit_texel *texels)
{
    trn_edit_tree_texels(world->edits.tree, trn_spacing(world), block, TRN_EDITED_GROUND, texels);
    trn_world_finish_texels(world, block, texels);
}

void trn_world_edit_heights(const terrain_world *world, const trn_block *block, float *heights)
{
    if (!world->edits.tree)
        return;
    trn_edit_texel texels[TRN_BLOCK_SIZE];
    trn_edit_tree_texels(world->edits.tree, trn_spacing(world), block, TRN_EDITED_HEIGHTS, texels);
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

bool trn_world_prepare_edits(const terrain_world *world, trn_rect rect, int level)
{
    return trn_edit_tree_memoize(world->edits.tree, trn_spacing(world), rect, level);
}

void trn_world_object_edits(const terrain_world *world, trn_rect rect, trn_edit_visitor *visit,
                            void *user)
{
    trn_edit_tree_visit(world->edits.objects, trn_spacing(world), rect, visit, user);
}
