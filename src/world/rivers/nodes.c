/* Places the lattice's nodes on the land, and joins them into triangles. */
#include "world/rivers/drainage.h"

#include "kernels/hash.h"
#include "world/world.h"

enum {
    TRIES = 4, /* places for a node. With one, rivers would run along the sides of their valleys */
    NODES = TRN_NODE_BLOCK * TRN_NODE_BLOCK,
    NODES_A_BATCH = TRN_BLOCK_SIZE / TRIES,
    COAST = 96 /* level units above the sea, which leaves a trench room to fall */
};

/* A stream runs this far under the smooth land, and deeper where the tries differ, since the true
 * floor of a steep valley lies below the lowest of them. */
#define INCISION 1.5f
#define INCISION_BY_RELIEF 0.25f
#define DEEPEST_INCISION 12.0f

/* Gullies that nodes do not see would still leave a stream on a dyke, so a node lies under most of
 * their beds. The land's ruggedness is taken to be the tries' spread over this many cells. */
#define GULLY_SHARE 0.7f
#define TRIES_SPAN 0.4f

/* Shallower than this, the land's fine detail may lift a node out of the sea. */
#define OPEN_SEA 1.5f
#define FLAT_SEA 0.01f /* but many maps store their sea as land at exactly its level */

/* In cells: what a node keeps from its cell's edges, and what a diagonal should keep from the other
 * two corners of its quad. Rivers need that room to pass one another. */
#define MARGIN 0.14f
#define CLEARANCE 0.3

#define HIGHEST 1e6f /* metres, so that levels fit 32 bits */

trn_node_block *trn_node_block_of(trn_drainage *drainage, trn_cell cell)
{
    const uint32_t x = (uint32_t)cell.x / TRN_NODE_BLOCK, z = (uint32_t)cell.z / TRN_NODE_BLOCK;
    return &drainage->blocks[z % TRN_WINDOW_BLOCKS][x % TRN_WINDOW_BLOCKS];
}

static float fraction(float value)
{
    return value - trn_floor(value);
}

/* The tries are evenly spread and shifted together at random, so no row of the lattice shows. */
static void add_tries(const trn_river_plan *plan, trn_cell cell, trn_block *block)
{
    const uint hash = trn_hash(trn_hash_cell((uint)cell.x, (uint)cell.z, plan->seed));
    const float shift_x = trn_hash_unit(hash), shift_z = trn_hash_unit(trn_hash(hash));
    for (int i = 0; i < TRIES; i++) {
        const float u = MARGIN + (1.0f - 2.0f * MARGIN) * fraction(shift_x + 0.25f * (float)i);
        const float v = MARGIN + (1.0f - 2.0f * MARGIN) * fraction(shift_z + 0.5f * (float)i);
        trn_block_add_clamped(block,
                              (int64_t)cell.x * plan->pitch + (int32_t)(u * (float)plan->pitch),
                              (int64_t)cell.z * plan->pitch + (int32_t)(v * (float)plan->pitch));
    }
}

static int32_t to_level(float height)
{
    return (int32_t)floor((double)trn_clamp(height, -HIGHEST, HIGHEST) / TRN_LEVEL_UNIT);
}

static trn_node settle(const trn_river_plan *plan, const trn_block *block, const float *heights,
                       int first)
{
    int lowest = first;
    float mean = 0.0f, highest = heights[first];
    for (int i = first; i < first + TRIES; i++) {
        lowest = heights[i] < heights[lowest] ? i : lowest;
        mean += heights[i] / TRIES;
        highest = trn_max(highest, heights[i]);
    }
    const float ruggedness = (highest - heights[lowest]) / (TRIES_SPAN * trn_plan_pitch(plan));
    const float gullies =
        GULLY_SHARE * plan->gully_depth * trn_vigor(ruggedness, plan->gully_slope);
    const float coast = trn_min(plan->sea_level + OPEN_SEA, heights[lowest]);
    const float ground = trn_max(heights[lowest] - gullies, coast);
    const float above_sea = ground - plan->sea_level;
    const float incision =
        trn_min(INCISION + INCISION_BY_RELIEF * (mean - heights[lowest]), DEEPEST_INCISION);
    trn_node node = {.x = block->x[lowest], .z = block->z[lowest], .ground = ground};
    node.sea = above_sea < -OPEN_SEA || highest < plan->sea_level + FLAT_SEA;
    if (node.sea)
        node.height = to_level(plan->sea_level);
    else if (above_sea > DEEPEST_INCISION + OPEN_SEA)
        node.height = to_level(ground - incision) + COAST;
    else /* land by the coast keeps its order, and stays above the sea */
        node.height =
            to_level(trn_max(ground - incision, plan->sea_level + 0.1f * (above_sea + OPEN_SEA))) +
            COAST;
    return node;
}

static void place_block(trn_drainage *drainage, trn_cell corner, trn_node_block *nodes)
{
    for (int first = 0; first < NODES; first += NODES_A_BATCH) {
        trn_block block = {.level = drainage->plan->routing_level};
        for (int i = first; i < first + NODES_A_BATCH; i++)
            add_tries(drainage->plan,
                      (trn_cell){corner.x + i % TRN_NODE_BLOCK, corner.z + i / TRN_NODE_BLOCK},
                      &block);
        float heights[TRN_BLOCK_SIZE];
        trn_world_land_heights(drainage->world, &block, heights);
        for (int i = 0; i < NODES_A_BATCH; i++)
            nodes->nodes[first + i] = settle(drainage->plan, &block, heights, i * TRIES);
    }
    nodes->place = corner;
    nodes->placed = true;
    nodes->drained = false;
}

trn_node *trn_node_placed(trn_drainage *drainage, trn_cell cell)
{
    const int32_t x = cell.x & (TRN_NODE_BLOCK - 1), z = cell.z & (TRN_NODE_BLOCK - 1);
    const trn_cell corner = {cell.x - x, cell.z - z};
    trn_node_block *block = trn_node_block_of(drainage, cell);
    if (!block->placed || block->place.x != corner.x || block->place.z != corner.z) {
        if (!trn_drainage_spend(drainage, NODES * TRIES))
            return NULL;
        place_block(drainage, corner, block);
    }
    return &block->nodes[z * TRN_NODE_BLOCK + x];
}

/* How far the line through a and c keeps from b and d, in grid steps; negative unless it passes
 * between them. The corners run the way that the neighbours do. */
static double clearance_of(const trn_node *a, const trn_node *b, const trn_node *c,
                           const trn_node *d)
{
    const int64_t x = c->x - a->x, z = c->z - a->z;
    const int64_t b_side = z * (b->x - a->x) - x * (b->z - a->z);
    const int64_t d_side = x * (d->z - a->z) - z * (d->x - a->x);
    return (double)(b_side < d_side ? b_side : d_side) / sqrt((double)(x * x + z * z + 1));
}

/* Of a quad's two diagonals, whether a to c is the one: it must have room, and where both do, the
 * lower follows the valley. All four corners reach the same answer, so links never cross. */
static bool is_diagonal(const trn_river_plan *plan, const trn_node *a, const trn_node *b,
                        const trn_node *c, const trn_node *d, bool wins_ties)
{
    const double own = clearance_of(a, b, c, d), other = clearance_of(b, c, d, a);
    if (own != other && fmin(own, other) < CLEARANCE * plan->pitch)
        return own > other;
    const int64_t excess = (int64_t)a->height + c->height - b->height - d->height;
    return excess == 0 ? wins_ties : excess < 0;
}

trn_node *trn_node_linked(trn_drainage *drainage, trn_cell cell)
{
    trn_node *node = trn_node_placed(drainage, cell);
    if (!node || node->links)
        return node;
    const trn_node *around[TRN_NEIGHBORS];
    for (int way = 0; way < TRN_NEIGHBORS; way++) {
        around[way] = trn_node_placed(drainage, trn_neighbor(cell, way));
        if (!around[way])
            return NULL;
    }
    node->steepest = TRN_NO_DRAIN;
    float steepest = 0.0f; /* squared */
    for (int way = 0; way < TRN_NEIGHBORS; way++) {
        const trn_node *other = around[way];
        if (way % 2 == 1 && !is_diagonal(drainage->plan, node, around[way - 1], other,
                                         around[(way + 1) % TRN_NEIGHBORS], way % 4 == 1))
            continue;
        node->links |= (uint8_t)(1 << way);
        const float x = (float)(other->x - node->x), z = (float)(other->z - node->z);
        const float drop = (float)(node->height - other->height);
        const float slope = drop * fabsf(drop) / (x * x + z * z + 1.0f);
        if (slope > steepest) {
            steepest = slope;
            node->steepest = (uint8_t)way;
        }
    }
    drainage->allowance--;
    return node;
}
