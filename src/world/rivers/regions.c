/* Questions about the rivers in a rectangle: for streaming, for bounds and for drawing. */
#include "world/bounds/bounds.h"
#include "world/rivers/carve.h"
#include "world/rivers/state.h"
#include "world/world.h"

enum {
    /* In cells. A wider rectangle's tiles would push one another out of the cache. */
    WIDEST = 5 * TRN_TILE_CELLS
};

/* A routed river's level lies at most this far under the lowest land, and its ponds' beds too. */
#define DEEPEST_LEVEL 16.0f

/* The lattice's cells under a rectangle, both ends included. */
typedef struct cell_range {
    trn_cell first, last;
} cell_range;

static cell_range cells_under(const trn_river_plan *plan, trn_rect rect)
{
    return (cell_range){trn_cell_at(plan, rect.min_x, rect.min_z),
                        trn_cell_at(plan, rect.max_x, rect.max_z)};
}

/* The part of a range that lies in one tile. */
static cell_range cells_in_tile(cell_range cells, trn_cell corner)
{
    const int32_t last = TRN_TILE_CELLS - 1;
    return (cell_range){{cells.first.x > corner.x ? cells.first.x : corner.x,
                         cells.first.z > corner.z ? cells.first.z : corner.z},
                        {cells.last.x < corner.x + last ? cells.last.x : corner.x + last,
                         cells.last.z < corner.z + last ? cells.last.z : corner.z + last}};
}

/* Steps `corner` to the next tile under a range. False after the last. */
static bool next_tile(cell_range cells, trn_cell *corner)
{
    corner->x += TRN_TILE_CELLS;
    if (corner->x > cells.last.x)
        *corner = (trn_cell){trn_tile_corner(cells.first).x, corner->z + TRN_TILE_CELLS};
    return corner->z <= cells.last.z;
}

bool trn_rivers_prepare(const terrain_world *world, trn_rect rect, int level)
{
    const trn_rivers *rivers = world->state->rivers;
    if (!trn_rivers_routed_at(rivers, level))
        return true;
    const cell_range cells = cells_under(&rivers->plan, rect);
    if (trn_cells_apart(cells.first, cells.last) > WIDEST)
        return true;
    trn_cell corner = trn_tile_corner(cells.first);
    do {
        if (!trn_network_prepare(rivers->network, world, corner))
            return false;
    } while (next_tile(cells, &corner));
    return true;
}

static void include(trn_river_extent *extent, float bed, float water)
{
    *extent = (trn_river_extent){true, trn_min(extent->lowest_bed, bed),
                                 trn_max(extent->highest_water, water)};
}

/* Leaves room for a bed's roughness. */
static float deepest_channel(const trn_river_plan *plan, float half_width)
{
    return 1.2f * trn_channel_depth(plan, half_width) + 0.25f * TRN_CARVE_ROUNDING;
}

static void include_reach(trn_river_extent *extent, const trn_river_plan *plan,
                          const trn_reach *reach, trn_rect rect)
{
    const float widest = reach->half_width + trn_max(reach->widening, 0.0f) * TRN_REACH_SEGMENTS;
    if (trn_rects_overlap(reach->rect, rect))
        include(extent, reach->level[TRN_REACH_SEGMENTS] - deepest_channel(plan, widest),
                reach->level[0]);
}

static void include_tile(trn_river_extent *extent, const trn_rivers *rivers, const trn_tile *tile,
                         cell_range cells, trn_rect rect)
{
    const trn_reach *reaches = trn_network_reaches(rivers->network);
    const int32_t lake_reach = (int32_t)(TRN_NODE_RADIUS * (float)rivers->plan.pitch) + 1;
    const trn_tile_node *row = trn_tile_near_nodes(tile, cells.first);
    for (int z = 0; z < cells.last.z - cells.first.z + TRN_NEAR_SIDE; z++) {
        for (int x = 0; x < cells.last.x - cells.first.x + TRN_NEAR_SIDE; x++) {
            const trn_tile_node *node = &row[z * TRN_TILE_SIDE + x];
            if (node->reach != TRN_NO_REACH)
                include_reach(extent, &rivers->plan, &reaches[node->reach], rect);
            if (node->lake_level != TRN_NO_WATER &&
                trn_rects_overlap(rect, (trn_rect){node->x - lake_reach, node->z - lake_reach,
                                                   node->x + lake_reach, node->z + lake_reach}))
                include(extent, node->lake_level - TRN_POND_DEPTH - TRN_CARVE_ROUNDING,
                        node->lake_level);
        }
    }
}

static void include_routed(trn_river_extent *extent, const terrain_world *world, trn_rect rect)
{
    const trn_rivers *rivers = world->state->rivers;
    const cell_range cells = cells_under(&rivers->plan, rect);
    if (trn_cells_apart(cells.first, cells.last) > WIDEST) {
        const trn_interval land = trn_world_land_range(world);
        const float channel = deepest_channel(&rivers->plan, 0.2f * trn_plan_pitch(&rivers->plan));
        include(extent, land.low - DEEPEST_LEVEL - channel, land.high + 2.0f);
        return;
    }
    trn_cell corner = trn_tile_corner(cells.first);
    do {
        const trn_tile *tile = trn_network_open(rivers->network, world, corner);
        include_tile(extent, rivers, tile, cells_in_tile(cells, corner), rect);
        trn_network_close(rivers->network, tile);
    } while (next_tile(cells, &corner));
}

trn_river_extent trn_rivers_extent(const terrain_world *world, trn_rect rect, int level)
{
    const trn_rivers *rivers = world->state->rivers;
    trn_river_extent extent = {false, -TRN_NO_WATER, TRN_NO_WATER};
    if (trn_rivers_routed_at(rivers, level))
        include_routed(&extent, world, rect);
    for (uint32_t i = 0; i < rivers->wanted.lake_count; i++) {
        const terrain_lake *lake = &rivers->wanted.lakes[i];
        if (trn_rects_overlap(rivers->lakes[i].rect, rect))
            include(&extent, lake->level - lake->depth - TRN_CARVE_ROUNDING, lake->level);
    }
    for (size_t i = 0; i < rivers->reach_count; i++)
        include_reach(&extent, &rivers->plan, &rivers->reaches[i], rect);
    return extent;
}

trn_interval trn_rivers_range(const terrain_world *world, trn_rect rect, trn_interval heights)
{
    const trn_river_extent extent = trn_rivers_extent(world, rect, 0);
    if (!extent.touched)
        return heights;
    const float rounding = 0.25f * TRN_CARVE_ROUNDING;
    return (trn_interval){trn_min(heights.low, extent.lowest_bed) - rounding,
                          trn_max(heights.high, extent.highest_water + TRN_HIGHEST_BANK) +
                              rounding};
}

static void visit_if_in(const trn_reach *reach, trn_rect rect, trn_reach_visitor *visit, void *user)
{
    const int32_t x = reach->origin_x, z = reach->origin_z;
    if (trn_rects_overlap(rect, (trn_rect){x, z, x, z}))
        visit(reach, user);
}

void trn_rivers_visit(const terrain_world *world, trn_rect rect, trn_reach_visitor *visit,
                      void *user)
{
    const trn_rivers *rivers = world->state->rivers;
    for (size_t i = 0; i < rivers->reach_count; i++)
        visit_if_in(&rivers->reaches[i], rect, visit, user);
    if (!rivers->network)
        return;
    const trn_reach *reaches = trn_network_reaches(rivers->network);
    const cell_range all = cells_under(&rivers->plan, rect);
    trn_cell corner = trn_tile_corner(all.first);
    do {
        const trn_tile *tile = trn_network_open(rivers->network, world, corner);
        const cell_range cells = cells_in_tile(all, corner);
        for (int32_t z = cells.first.z; z <= cells.last.z; z++) {
            for (int32_t x = cells.first.x; x <= cells.last.x; x++) {
                const trn_tile_node *near = trn_tile_near_nodes(tile, (trn_cell){x, z});
                const uint16_t reach = near[TRN_TILE_MARGIN * (TRN_TILE_SIDE + 1)].reach;
                if (reach != TRN_NO_REACH)
                    visit_if_in(&reaches[reach], rect, visit, user);
            }
        }
        trn_network_close(rivers->network, tile);
    } while (next_tile(all, &corner));
}
