/* Makes a tile in three stages, each a list of small steps that can be taken up again: survey the
 * nodes, raise them to their lakes, and shape the reaches. */
#include "world/rivers/tile.h"

#include "kernels/water.h"
#include "world/rivers/lakes.h"
#include "world/rivers/shape.h"

enum {
    FLOODED = 1,
    DUG = 2,
    PITS_MARGIN = TRN_SURVEY_MARGIN - 1 + TRN_LAKE_RADIUS,
    PITS_SIDE = TRN_TILE_CELLS + 2 * PITS_MARGIN,
    REACH_WORK = 128 /* its heights, and as much again for the rest */
};

/* In cells. A reach's line strays this far from its two cells, and it shapes the land this far
 * from its line. Together they make one cell, which keeps it within TRN_TILE_MARGIN. */
#define STRAY 0.2f
#define SWAY 0.78f
#define WIDEST_CHANNEL 0.09f /* half of it; two such must fit between links */
#define POND_SHORE 0.45f
#define DIVIDE 0.035f /* the least land between two rivers */

#define MOST_WIDENING 1.25f /* along one reach; the rest comes at once, at its confluence */

typedef struct worker {
    trn_tile_job *job;
    trn_drainage *drainage;
    trn_reach_store *store;
} worker;

/* Cell `step` of the square that is the tile and `margin` more all round. */
static trn_cell cell_at(const worker *self, int margin, int step)
{
    const int side = TRN_TILE_CELLS + 2 * margin;
    const trn_cell corner = self->job->tile->corner;
    return (trn_cell){corner.x - margin + step % side, corner.z - margin + step / side};
}

static bool survey_node(const worker *self, int step)
{
    const trn_node *node = trn_node_sized(self->drainage, cell_at(self, TRN_SURVEY_MARGIN, step));
    if (node) {
        self->job->levels[step / TRN_SURVEY_SIDE][step % TRN_SURVEY_SIDE] = node->level;
        self->job->flags[step / TRN_SURVEY_SIDE][step % TRN_SURVEY_SIDE] = 0;
    }
    return node != NULL;
}

static bool raise_lake(const worker *self, int step)
{
    trn_lake lake;
    if (!trn_lake_find(self->drainage, cell_at(self, PITS_MARGIN, step), &lake))
        return false;
    const int shift = TRN_SURVEY_MARGIN - PITS_MARGIN - TRN_LAKE_RADIUS;
    for (int i = 0; lake.exists && i < TRN_LAKE_SIDE * TRN_LAKE_SIDE; i++) {
        const int part = lake.parts[i / TRN_LAKE_SIDE][i % TRN_LAKE_SIDE];
        const int x = step % PITS_SIDE + i % TRN_LAKE_SIDE + shift;
        const int z = step / PITS_SIDE + i / TRN_LAKE_SIDE + shift;
        if (part == TRN_LAKE_UNTOUCHED || x < 0 || z < 0 || x >= TRN_SURVEY_SIDE ||
            z >= TRN_SURVEY_SIDE)
            continue;
        int32_t *level = &self->job->levels[z][x];
        *level = lake.level > *level ? lake.level : *level;
        if (part == TRN_LAKE_FLOODED)
            self->job->flags[z][x] |= FLOODED;
        if (lake.dug && i == TRN_LAKE_SIDE * TRN_LAKE_SIDE / 2)
            self->job->flags[z][x] |= DUG;
    }
    return true;
}

/* From here on the survey's nodes are known, so nothing can stop for want of allowance. */
static const trn_node *node_at(const worker *self, trn_cell cell)
{
    return trn_node_placed(self->drainage, cell);
}

_Static_assert(TRN_TILE_MARGIN + TRN_CORRIDOR_RADIUS <= TRN_SURVEY_MARGIN,
               "corridors are surveyed");

static bool is_river(const trn_node *node)
{
    return trn_node_size(node) >= TRN_SOURCE_NODES;
}

/* The way to the largest node that drains into a cell, or TRN_NO_DRAIN. */
static int main_inflow(const worker *self, trn_cell cell)
{
    int main = TRN_NO_DRAIN;
    float largest = 0.0f;
    for (int way = 0; way < TRN_NEIGHBORS; way++) {
        const trn_node *other = node_at(self, trn_neighbor(cell, way));
        if (other->drain == (way ^ 4) && trn_node_size(other) > largest) {
            largest = trn_node_size(other);
            main = way;
        }
    }
    return main;
}

/* Adds the direction from one node to another. */
static void add_heading(const trn_node *from, const trn_node *to, float sum[2])
{
    float heading[2];
    trn_heading((float)(to->x - from->x), (float)(to->z - from->z), heading);
    sum[0] += heading[0];
    sum[1] += heading[1];
}

/* Width grows with the root of the land that is drained (Leopold and Maddock, 1953). */
static float half_width_of(const trn_river_plan *plan, float size)
{
    return trn_clamp(0.5f * plan->width * sqrtf(size / TRN_SOURCE_NODES),
                     trn_least_half_width(plan), WIDEST_CHANNEL * trn_plan_pitch(plan));
}

/* The main stream, as it passes a node. */
static trn_reach_end end_at(const worker *self, trn_cell cell)
{
    const trn_river_plan *plan = self->drainage->plan;
    const trn_node *node = node_at(self, cell);
    const int x = cell.x - self->job->tile->corner.x + TRN_SURVEY_MARGIN;
    const int z = cell.z - self->job->tile->corner.z + TRN_SURVEY_MARGIN;
    trn_reach_end end = {
        .x = node->x,
        .z = node->z,
        .level = node->sea ? plan->sea_level : (float)self->job->levels[z][x] * TRN_LEVEL_UNIT,
        .half_width = half_width_of(plan, trn_node_size(node)),
        .standing = node->sea || self->job->flags[z][x] & FLOODED,
    };
    if (self->job->flags[z][x] & DUG)
        end.dug.radius = POND_SHORE * trn_plan_pitch(plan);
    float sum[2] = {0.0f, 0.0f};
    const int inflow = main_inflow(self, cell);
    if (inflow != TRN_NO_DRAIN)
        add_heading(node_at(self, trn_neighbor(cell, inflow)), node, sum);
    if (node->drain != TRN_NO_DRAIN)
        add_heading(node, node_at(self, trn_neighbor(cell, node->drain)), sum);
    trn_heading(sum[0], sum[1], end.heading);
    return end;
}

/* The links of the other rivers around a cell. False if the allowance ran out. */
static bool find_corridor(const worker *self, trn_cell cell, trn_corridor *corridor)
{
    const trn_river_plan *plan = self->drainage->plan;
    const trn_node *own = node_at(self, cell);
    const float own_width = half_width_of(plan, trn_node_size(own));
    corridor->count = 0;
    for (int i = 0; i < TRN_CORRIDOR_SIDE * TRN_CORRIDOR_SIDE; i++) {
        const trn_cell start = {cell.x + i % TRN_CORRIDOR_SIDE - TRN_CORRIDOR_RADIUS,
                                cell.z + i / TRN_CORRIDOR_SIDE - TRN_CORRIDOR_RADIUS};
        const trn_node *from = node_at(self, start);
        if (from == own || from->drain == TRN_NO_DRAIN || !is_river(from))
            continue;
        const trn_node *to = trn_node_placed(self->drainage, trn_neighbor(start, from->drain));
        if (!to)
            return false;
        const float spacing = plan->spacing;
        corridor->others[corridor->count++] =
            (trn_link){{(float)(from->x - own->x) * spacing, (float)(from->z - own->z) * spacing},
                       {(float)(to->x - own->x) * spacing, (float)(to->z - own->z) * spacing},
                       MOST_WIDENING * (own_width + half_width_of(plan, trn_node_size(from))) +
                           DIVIDE * trn_plan_pitch(plan)};
    }
    return true;
}

static trn_rect confines_of(const trn_river_plan *plan, trn_cell cell)
{
    const int32_t stray = (int32_t)(STRAY * (float)plan->pitch);
    return (trn_rect){(cell.x - 1) * plan->pitch - stray, (cell.z - 1) * plan->pitch - stray,
                      (cell.x + 2) * plan->pitch + stray, (cell.z + 2) * plan->pitch + stray};
}

static trn_reach_plan plan_reach(const worker *self, trn_cell cell, const trn_corridor *corridor)
{
    const trn_river_plan *plan = self->drainage->plan;
    const trn_node *node = node_at(self, cell);
    const trn_cell next = trn_neighbor(cell, node->drain);
    trn_reach_plan wanted = {.from = end_at(self, cell),
                             .to = end_at(self, next),
                             .corridor = corridor,
                             .wander = 1.0f,
                             .confines = confines_of(plan, cell)};
    wanted.to.half_width = trn_min(MOST_WIDENING * wanted.from.half_width, wanted.to.half_width);
    wanted.widest_valley = SWAY * trn_plan_pitch(plan) - wanted.to.half_width;

    if (main_inflow(self, next) != (node->drain ^ 4)) { /* a tributary turns a little to join */
        float sum[2] = {0.4f * wanted.to.heading[0], 0.4f * wanted.to.heading[1]};
        add_heading(node, node_at(self, next), sum);
        trn_heading(sum[0], sum[1], wanted.to.heading);
    }
    const int inflow = main_inflow(self, cell);
    if (inflow == TRN_NO_DRAIN || !is_river(node_at(self, trn_neighbor(cell, inflow))))
        wanted.from.half_width = /* a spring */
            trn_max(0.45f * wanted.from.half_width, trn_least_half_width(plan));
    return wanted;
}

/* Tells the tile's cells around a node that it may change them. */
static void mark_near(const worker *self, trn_cell cell, const trn_reach *reach, bool flooded)
{
    trn_tile *tile = self->job->tile;
    for (int bit = 0; bit < TRN_NEAR_SIDE * TRN_NEAR_SIDE; bit++) {
        const trn_cell other = {cell.x + TRN_TILE_MARGIN - bit % TRN_NEAR_SIDE,
                                cell.z + TRN_TILE_MARGIN - bit / TRN_NEAR_SIDE};
        const int32_t x = other.x - tile->corner.x, z = other.z - tile->corner.z;
        if (x < 0 || z < 0 || x >= TRN_TILE_CELLS || z >= TRN_TILE_CELLS)
            continue;
        if (reach && trn_rects_overlap(reach->rect, trn_cell_rect(self->drainage->plan, other)))
            tile->near[z][x] |= 1u << bit;
        if (flooded)
            tile->near[z][x] |= TRN_NEAR_LAKE;
    }
}

static bool shape_node(const worker *self, int step)
{
    const trn_cell cell = cell_at(self, TRN_TILE_MARGIN, step);
    const trn_node *node = node_at(self, cell);
    const int shift = TRN_SURVEY_MARGIN - TRN_TILE_MARGIN;
    const int x = step % TRN_TILE_SIDE + shift, z = step / TRN_TILE_SIDE + shift;
    const int flags = self->job->flags[z][x];
    trn_tile_node *own = &self->job->tile->nodes[step];
    *own = (trn_tile_node){node->x, node->z, TRN_NO_WATER, TRN_NO_REACH, flags & DUG};
    if (flags & FLOODED)
        own->lake_level = (float)self->job->levels[z][x] * TRN_LEVEL_UNIT;

    trn_reach *reach = NULL;
    if (node->drain != TRN_NO_DRAIN && is_river(node)) {
        trn_corridor corridor;
        if (!find_corridor(self, cell, &corridor) ||
            !trn_drainage_spend(self->drainage, REACH_WORK))
            return false;
        own->reach = self->store->free[--self->store->free_count];
        reach = &self->store->reaches[own->reach];
        const trn_reach_plan wanted = plan_reach(self, cell, &corridor);
        trn_reach_shape(self->drainage->world, self->drainage->plan, &wanted, reach);
    }
    if (reach || flags & FLOODED)
        mark_near(self, cell, reach, flags & FLOODED);
    return true;
}

void trn_tile_begin(trn_tile_job *job, trn_tile *tile, trn_cell corner)
{
    job->tile = tile;
    job->stage = job->step = 0;
    tile->corner = corner;
    memset(tile->near, 0, sizeof tile->near);
    for (int i = 0; i < TRN_TILE_NODES; i++)
        tile->nodes[i].reach = TRN_NO_REACH;
}

bool trn_tile_advance(trn_tile_job *job, trn_drainage *drainage, trn_reach_store *store)
{
    static const struct {
        bool (*take)(const worker *self, int step);
        int side;
    } stages[] = {
        {survey_node, TRN_SURVEY_SIDE}, {raise_lake, PITS_SIDE}, {shape_node, TRN_TILE_SIDE}};
    const worker self = {job, drainage, store};
    for (; job->stage < (int)(sizeof stages / sizeof *stages); job->stage++, job->step = 0)
        for (; job->step < stages[job->stage].side * stages[job->stage].side; job->step++)
            if (drainage->allowance <= 0 || !stages[job->stage].take(&self, job->step))
                return false;
    return true;
}

void trn_tile_clear(trn_tile *tile, trn_reach_store *store)
{
    for (int i = 0; i < TRN_TILE_NODES; i++)
        if (tile->nodes[i].reach != TRN_NO_REACH)
            store->free[store->free_count++] = tile->nodes[i].reach;
}
