#include "field/extents.h"

#include "world/water/water.h"

enum {
    MOST_CELLS = 16 /* along a patch */
};

/* Widens each block by its vertices at `level`, of which the patch has `cells` + 1 to a side. */
static void include_level(const trn_field *field, trn_rect patch, int level, int cells,
                          trn_interval blocks[4])
{
    const int side = cells + 1, half = cells / 2;
    float heights[(MOST_CELLS + 1) * (MOST_CELLS + 1)];
    trn_world_height_grid(field->world, level, patch.min_x, patch.min_z, side, side, heights);
    for (int block = 0; block < 4; block++) {
        const float *corner = &heights[(block >> 1) * half * side + (block & 1) * half];
        for (int z = 0; z <= half; z++)
            for (int x = 0; x <= half; x++)
                blocks[block] = trn_interval_union(
                    (trn_interval){corner[z * side + x], corner[z * side + x]}, blocks[block]);
    }
}

/* As it morphs, each vertex stays between its own height and its parent's. */
static void measure_heights(const trn_field *field, trn_rect patch, int level, trn_extent *extent)
{
    extent->heights = (trn_interval){INFINITY, -INFINITY};
    for (int block = 0; block < 4; block++)
        extent->blocks[block] = extent->heights;
    include_level(field, patch, level, field->tree.cells / 2, extent->blocks);
    include_level(field, patch, level + 1, field->tree.cells / 4, extent->blocks);
    for (int block = 0; block < 4; block++) {
        trn_interval *heights = &extent->blocks[block];
        /* Far more than the GPU's heights differ from these by. */
        const float rounding = 0.02f + 1e-4f * trn_max(fabsf(heights->low), fabsf(heights->high));
        *heights = heights->low <= heights->high
                       ? trn_interval_widen(*heights, rounding + field->uncertainty)
                       : field->range; /* all NaN: a tile that could not be read */
        extent->heights = trn_interval_union(extent->heights, *heights);
    }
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
    if (needs_heights) {
        measure_heights(field, patch, chunk->level, extent);
        chunk->known_heights |= bit;
    }
    extent->water = trn_world_drawn_water_ceiling(field->world, patch, chunk->level);
    chunk->known_water |= bit;
    trn_budget_charge(budget, start);
    return true;
}
