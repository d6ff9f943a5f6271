#include "field/extents.h"

#include "world/water/water.h"

enum {
    MOST_CELLS = 16 /* along a patch */
};

/* The vertices of a patch at one level. */
typedef struct patch_grid {
    int level, cells;
    float values[(MOST_CELLS + 1) * (MOST_CELLS + 1)];
} patch_grid;

/* Of one block's values in a patch's own grid and its parent's. As it morphs, each vertex stays
 * between the two. */
static trn_interval block_range(const patch_grid grids[2], int block)
{
    trn_interval range = {INFINITY, -INFINITY};
    for (const patch_grid *grid = grids; grid < grids + 2; grid++) {
        const int side = grid->cells + 1, half = grid->cells / 2;
        const float *corner = &grid->values[(block >> 1) * half * side + (block & 1) * half];
        for (int z = 0; z <= half; z++)
            for (int x = 0; x <= half; x++)
                range = trn_interval_union(
                    (trn_interval){corner[z * side + x], corner[z * side + x]}, range);
    }
    return range;
}

/* Far more than the GPU's heights differ from the CPU's by. */
static float margin_of(const trn_field *field, trn_interval heights)
{
    return 0.02f + 1e-4f * trn_max(fabsf(heights.low), fabsf(heights.high)) + field->uncertainty;
}

/* Takes a grid's heights to heights above the water. */
static void subtract_water(const trn_field *field, trn_rect patch, patch_grid *grid)
{
    const int side = grid->cells + 1;
    for (int first = 0; first < side * side; first += TRN_BLOCK_SIZE) {
        trn_block block = {.level = grid->level};
        for (int i = first; i < side * side && block.count < TRN_BLOCK_SIZE; i++) {
            block.x[block.count] = patch.min_x + (i % side << grid->level);
            block.z[block.count++] = patch.min_z + (i / side << grid->level);
        }
        trn_water waters[TRN_BLOCK_SIZE];
        trn_world_waters(field->world, &block, waters);
        for (int i = 0; i < block.count; i++)
            grid->values[first + i] -= waters[i].level;
    }
}

/* The extent has its water already. A river wets few of the blocks that lie under its highest
 * level, so those are looked at vertex by vertex. */
static void measure_heights(const trn_field *field, trn_rect patch, int level, trn_extent *extent)
{
    patch_grid grids[2];
    for (int i = 0; i < 2; i++) {
        grids[i].level = level + i;
        grids[i].cells = field->tree.cells / 2 >> i;
        trn_world_height_grid(field->world, grids[i].level, patch.min_x, patch.min_z,
                              grids[i].cells + 1, grids[i].cells + 1, grids[i].values);
    }
    extent->heights = (trn_interval){INFINITY, -INFINITY};
    bool read = true; /* all NaN is a tile that could not be */
    for (int block = 0; block < 4; block++) {
        const trn_interval heights = block_range(grids, block);
        read &= heights.low <= heights.high;
        extent->blocks[block] =
            read ? trn_interval_widen(heights, margin_of(field, heights)) : field->range;
        extent->heights = trn_interval_union(extent->heights, extent->blocks[block]);
    }
    if (!read || !field->world->state->rivers || extent->heights.low >= extent->water)
        return;
    for (int i = 0; i < 2; i++)
        subtract_water(field, patch, &grids[i]);
    for (int block = 0; block < 4; block++)
        if (block_range(grids, block).low > margin_of(field, extent->heights))
            extent->dry |= (uint8_t)(1 << block);
}

bool trn_extent_measure(trn_field *field, int slot, int quarter, trn_budget *budget)
{
    trn_chunk *chunk = &field->tree.chunks[slot];
    const uint8_t bit = (uint8_t)(1u << quarter);
    const bool needs_heights = !(chunk->known_heights & bit) && !trn_chunk_is_misshapen(chunk) &&
                               !isinf(field->uncertainty);
    if (!needs_heights && chunk->known_water & bit)
        return true;
    const trn_rect patch = trn_quarter_rect(&field->tree, chunk, quarter);
    for (int level = chunk->level; level <= chunk->level + needs_heights; level++)
        if (!trn_span_prepare(field->world, (trn_page_span){field->pages.channels, patch, level},
                              budget))
            return false;
    if (!trn_budget_has_time(budget))
        return false;

    const double start = trn_clock();
    trn_extent *extent = &field->extents[slot][quarter];
    extent->water = trn_world_drawn_water_ceiling(field->world, patch, chunk->level);
    extent->dry = 0;
    if (needs_heights) {
        measure_heights(field, patch, chunk->level, extent);
        chunk->known_heights |= bit;
    }
    chunk->known_water |= bit;
    trn_budget_charge(budget, start);
    return true;
}
