/* Questions about the rivers in a rectangle: for streaming, for bounds and for drawing. */
#include "world/bounds/bounds.h"
#include "world/rivers/carve.h"
#include "world/rivers/state.h"
#include "world/world.h"

/* In cells. */
enum {
    WIDEST = 5 * TRN_TILE_CELLS,    /* a wider rectangle's tiles would push one another out */
    WIDEST_BOUNDED = TRN_TILE_CELLS /* a ray should route only the land that it comes near */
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

/* Gathers the rivers and lakes that may change a rectangle. */
typedef struct survey {
    const trn_rivers *rivers;
    trn_rect rect;
    int level;
    trn_river_extent extent;
    float highest_lake, highest_river;
    float nearest_channel; /* metres to the edge of one that the level shows */
} survey;

static void include(survey *self, float bed, float water)
{
    self->extent.touched = true;
    self->extent.lowest_bed = trn_min(self->extent.lowest_bed, bed);
    self->extent.highest_water = trn_max(self->extent.highest_water, water);
}

static void include_lake(survey *self, float depth, float level)
{
    include(self, level - depth - TRN_CARVE_ROUNDING, level);
    self->highest_lake = trn_max(self->highest_lake, level);
}

/* Leaves room for a bed's roughness. */
static float deepest_channel(const trn_river_plan *plan, float half_width)
{
    return 1.2f * trn_channel_depth(plan, half_width) + 0.25f * TRN_CARVE_ROUNDING;
}

/* In metres, to the box around the nearest segment. */
static float gap_to(const trn_reach *reach, trn_rect rect, float spacing)
{
    const float left = (float)((int64_t)rect.min_x - reach->origin_x) * spacing;
    const float right = (float)((int64_t)rect.max_x - reach->origin_x) * spacing;
    const float top = (float)((int64_t)rect.min_z - reach->origin_z) * spacing;
    const float bottom = (float)((int64_t)rect.max_z - reach->origin_z) * spacing;
    float least = INFINITY;
    for (int i = 0; i < TRN_REACH_SEGMENTS; i++) {
        const float *x = &reach->x[i], *z = &reach->z[i];
        const float across = trn_max(left - trn_max(x[0], x[1]), trn_min(x[0], x[1]) - right);
        const float down = trn_max(top - trn_max(z[0], z[1]), trn_min(z[0], z[1]) - bottom);
        least = trn_min(least, trn_max(across, down));
    }
    return least;
}

static void include_reach(survey *self, const trn_reach *reach)
{
    if (!trn_rects_overlap(reach->rect, self->rect))
        return;
    const trn_river_plan *plan = &self->rivers->plan;
    const float widest = trn_reach_widest(reach);
    include(self, reach->level[TRN_REACH_SEGMENTS] - deepest_channel(plan, widest),
            reach->level[0]);
    self->highest_river = trn_max(self->highest_river, reach->level[0]);
    if (trn_channel_shown(widest, trn_level_cell(plan, self->level)) > 0.0f)
        self->nearest_channel =
            trn_min(self->nearest_channel, gap_to(reach, self->rect, plan->spacing) - widest);
}

static void include_tile(survey *self, const trn_tile *tile, cell_range cells)
{
    const trn_reach *reaches = trn_network_reaches(self->rivers->network);
    const int32_t radius =
        (int32_t)((TRN_NODE_RADIUS + TRN_RIM_WARP) * (float)self->rivers->plan.pitch) + 1;
    const trn_tile_node *row = trn_tile_near_nodes(tile, cells.first);
    for (int z = 0; z < cells.last.z - cells.first.z + TRN_NEAR_SIDE; z++) {
        for (int x = 0; x < cells.last.x - cells.first.x + TRN_NEAR_SIDE; x++) {
            const trn_tile_node *node = &row[z * TRN_TILE_SIDE + x];
            if (node->reach != TRN_NO_REACH)
                include_reach(self, &reaches[node->reach]);
            if (node->lake_level != TRN_NO_WATER &&
                trn_rects_overlap(self->rect, (trn_rect){node->x - radius, node->z - radius,
                                                         node->x + radius, node->z + radius}))
                include_lake(self, TRN_POND_DEPTH, node->lake_level);
        }
    }
}

static void include_routed(survey *self, const terrain_world *world, int widest)
{
    const trn_rivers *rivers = self->rivers;
    const cell_range cells = cells_under(&rivers->plan, self->rect);
    if (trn_cells_apart(cells.first, cells.last) > widest) {
        const trn_interval land = trn_world_land_range(world);
        const float channel = deepest_channel(&rivers->plan, 0.2f * trn_plan_pitch(&rivers->plan));
        include_lake(self, land.high - land.low + DEEPEST_LEVEL + channel, land.high + 2.0f);
        return;
    }
    trn_cell corner = trn_tile_corner(cells.first);
    do {
        const trn_tile *tile = trn_network_open(rivers->network, world, corner);
        if (!tile)
            return;
        include_tile(self, tile, cells_in_tile(cells, corner));
        trn_network_close(rivers->network, tile);
    } while (next_tile(cells, &corner));
}

static trn_river_extent find_extent(const terrain_world *world, trn_rect rect, int level,
                                    int widest)
{
    const trn_rivers *rivers = world->state->rivers;
    survey self = {.rivers = rivers,
                   .rect = rect,
                   .level = level,
                   .extent = {.lowest_bed = -TRN_NO_WATER, .highest_water = TRN_NO_WATER},
                   .highest_lake = TRN_NO_WATER,
                   .highest_river = TRN_NO_WATER,
                   .nearest_channel = -TRN_NO_WATER};
    if (trn_rivers_routed_at(rivers, level))
        include_routed(&self, world, widest);
    for (uint32_t i = 0; i < rivers->wanted.lake_count; i++)
        if (trn_rects_overlap(rivers->lakes[i].rect, rect))
            include_lake(&self, rivers->wanted.lakes[i].depth, rivers->wanted.lakes[i].level);
    for (size_t i = 0; i < rivers->reach_count; i++)
        include_reach(&self, &rivers->reaches[i]);

    const float sunk = trn_sinking(&rivers->plan, self.nearest_channel - TRN_RAGGED_EDGE, level);
    self.extent.highest_drawn = trn_max(self.highest_lake, self.highest_river - sunk);
    return self.extent;
}

trn_river_extent trn_rivers_extent(const terrain_world *world, trn_rect rect, int level)
{
    return find_extent(world, rect, level, WIDEST);
}

bool trn_rivers_may_touch(const terrain_world *world, trn_rect rect, int level)
{
    const trn_rivers *rivers = world->state->rivers;
    if (trn_rivers_routed_at(rivers, level)) {
        const cell_range cells = cells_under(&rivers->plan, rect);
        trn_cell corner = trn_tile_corner(cells.first);
        do {
            if (!trn_network_has(rivers->network, corner))
                return true;
        } while (next_tile(cells, &corner));
    }
    return trn_rivers_extent(world, rect, level).touched;
}

trn_interval trn_rivers_range(const terrain_world *world, trn_rect rect, trn_interval heights)
{
    const trn_river_extent extent = find_extent(world, rect, 0, WIDEST_BOUNDED);
    if (!extent.touched)
        return heights;
    const float rounding = 0.25f * TRN_CARVE_ROUNDING;
    return (trn_interval){trn_min(heights.low, extent.lowest_bed) - rounding,
                          trn_max(heights.high, extent.highest_water + TRN_HIGHEST_BANK) +
                              rounding};
}

static void visit_tile(const terrain_world *world, cell_range cells, trn_cell corner,
                       const trn_reach_visitor *visitor)
{
    trn_network *network = world->state->rivers->network;
    const trn_reach *reaches = trn_network_reaches(network);
    const trn_tile *tile = trn_network_open(network, world, corner);
    if (!tile)
        return;
    for (int32_t z = cells.first.z; z <= cells.last.z; z++) {
        const trn_tile_node *node = trn_tile_near_nodes(tile, (trn_cell){cells.first.x, z}) +
                                    (ptrdiff_t)TRN_TILE_MARGIN * (TRN_TILE_SIDE + 1);
        for (int32_t x = cells.first.x; x <= cells.last.x; x++, node++)
            if (node->reach != TRN_NO_REACH)
                visitor->visit(&reaches[node->reach], visitor->user);
    }
    trn_network_close(network, tile);
}

void trn_rivers_visit(const terrain_world *world, trn_rect rect, const trn_reach_visitor *visitor)
{
    const trn_rivers *rivers = world->state->rivers;
    for (size_t i = 0; i < rivers->reach_count; i++)
        if (trn_rects_overlap(rivers->reaches[i].rect, rect))
            visitor->visit(&rivers->reaches[i], visitor->user);
    if (!rivers->network)
        return;
    const cell_range all = cells_under(&rivers->plan, rect);
    trn_cell corner = trn_tile_corner(all.first);
    do {
        const cell_range cells = cells_in_tile(all, corner);
        const trn_rect part = trn_rect_union(trn_cell_rect(&rivers->plan, cells.first),
                                             trn_cell_rect(&rivers->plan, cells.last));
        if (!visitor->enters ||
            visitor->enters(part, trn_network_has(rivers->network, corner), visitor->user))
            visit_tile(world, cells, corner, visitor);
    } while (next_tile(all, &corner));
}

const trn_river_plan *trn_rivers_plan(const trn_rivers *rivers)
{
    return &rivers->plan;
}
