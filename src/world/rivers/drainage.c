/* Lets pits escape, and counts what drains through each node. */
#include "world/rivers/drainage.h"

#include "base/assert.h"
#include "world/rivers/frontier.h"

enum {
    STEPS_A_WORD = TRN_ESCAPE_STEPS / 2,
    MOST_FLOODED = 400, /* nodes, before a pit gives up */

    /* A river this many links long is full-sized, whatever its count, so that no search goes
     * further upstream. By Hack's law a basin of TRN_FULL_NODES is about as long. With the floods
     * around it and a tile's margin, all that one tile needs fits the window. */
    FULL_CHAIN = 64
};

static int step_of(const trn_escape *escape, int step)
{
    return (int)(escape->steps[step / STEPS_A_WORD] >> 3 * (step % STEPS_A_WORD) & 7);
}

/* Follows the flood back from `end`. False if that is too far, or leaves no fall for each step. */
static bool trace_escape(const trn_frontier *frontier, trn_cell end, int32_t fall,
                         trn_escape *escape)
{
    uint8_t ways[TRN_ESCAPE_STEPS];
    int length = 0;
    for (trn_cell cell = end; trn_cells_apart(cell, frontier->origin) > 0; length++) {
        if (length == TRN_ESCAPE_STEPS || length == fall)
            return false;
        ways[length] = (uint8_t)trn_frontier_way(frontier, cell);
        cell = trn_neighbor(cell, ways[length] ^ 4);
    }
    for (int step = 0; step < length; step++)
        escape->steps[step / STEPS_A_WORD] |= (uint64_t)ways[length - 1 - step]
                                              << 3 * (step % STEPS_A_WORD);
    escape->length = (int16_t)length;
    return true;
}

static bool search_escape(trn_drainage *drainage, trn_cell cell, const trn_node *pit,
                          trn_escape *escape)
{
    const int32_t deepest = (int32_t)(drainage->plan->deepest_cut / TRN_LEVEL_UNIT);
    trn_frontier frontier;
    trn_frontier_begin(&frontier, cell);
    *escape = (trn_escape){0};
    int32_t pass = 0;
    int flooded = 0;
    do {
        const trn_node *node = trn_node_linked(drainage, cell);
        if (!node)
            return false;
        const int32_t rise = node->height - pit->height;
        pass = rise > pass ? rise : pass;
        if (pass > deepest)
            break;
        if (rise < 0 && trace_escape(&frontier, cell, -rise, escape)) {
            escape->end = node->height;
            escape->pass = (int16_t)((float)pass * TRN_LEVEL_UNIT);
            break;
        }
        for (int way = 0; way < TRN_NEIGHBORS; way++) {
            const trn_cell next = trn_neighbor(cell, way);
            if (!(node->links >> way & 1) || !trn_frontier_admits(&frontier, next))
                continue;
            const trn_node *other = trn_node_placed(drainage, next);
            if (!other)
                return false;
            trn_frontier_add(&frontier, next, way, other->height);
        }
    } while (++flooded < MOST_FLOODED && trn_frontier_take(&frontier, &cell));
    drainage->allowance -= flooded;
    return true;
}

const trn_escape *trn_pit_escape(trn_drainage *drainage, trn_cell pit)
{
    static const trn_escape none;
    trn_node *node = trn_node_placed(drainage, pit);
    TRN_ASSERT(node->links && node->steepest == TRN_NO_DRAIN);

    /* Two pits side by side are on a flat, where a search from every node would find nothing. */
    const trn_node *beside = trn_node_placed(drainage, (trn_cell){pit.x - 1, pit.z});
    if (!beside)
        return NULL;
    if (node->sea || beside->height == node->height)
        return &none;
    trn_node_block *block = trn_node_block_of(drainage, pit);
    trn_escape *escape = &block->escapes[(node - block->nodes) / 2];
    if (!node->searched && drainage->allowance > 0)
        node->searched = search_escape(drainage, pit, node, escape);
    return node->searched ? escape : NULL;
}

/* Lowers the block's nodes that a pit's trench passes. It falls evenly from end to end. */
static void cut_trench(trn_node_block *block, trn_cell cell, int32_t start,
                       const trn_escape *escape)
{
    for (int step = 0; step < escape->length; step++) {
        const int way = step_of(escape, step);
        const uint32_t x = (uint32_t)(cell.x - block->place.x);
        const uint32_t z = (uint32_t)(cell.z - block->place.z);
        cell = trn_neighbor(cell, way);
        if (x >= TRN_NODE_BLOCK || z >= TRN_NODE_BLOCK)
            continue;
        trn_node *node = &block->nodes[z * TRN_NODE_BLOCK + x];
        const int32_t level =
            start - (int32_t)((int64_t)(start - escape->end) * step / escape->length);
        if (level < node->level || (level == node->level && node->drain == TRN_NO_DRAIN)) {
            node->level = level;
            node->drain = (uint8_t)way;
        }
    }
}

/* Each node takes the lowest level on offer, with that offer's way out. The node there has a lower
 * offer from the same source, so it ends lower still. */
static bool drain_block(trn_drainage *drainage, trn_node_block *block)
{
    const trn_cell corner = block->place;
    for (int i = 0; i < TRN_NODE_BLOCK * TRN_NODE_BLOCK; i++) {
        trn_node *node = trn_node_linked(
            drainage, (trn_cell){corner.x + i % TRN_NODE_BLOCK, corner.z + i / TRN_NODE_BLOCK});
        if (!node)
            return false;
        node->level = node->height;
        node->drain = node->steepest;
    }
    for (int z = -TRN_FLOOD_RADIUS; z < TRN_NODE_BLOCK + TRN_FLOOD_RADIUS; z++) {
        for (int x = -TRN_FLOOD_RADIUS; x < TRN_NODE_BLOCK + TRN_FLOOD_RADIUS; x++) {
            const trn_cell cell = {corner.x + x, corner.z + z};
            const trn_node *node = trn_node_linked(drainage, cell);
            if (!node)
                return false;
            if (node->steepest != TRN_NO_DRAIN)
                continue;
            const trn_escape *escape = trn_pit_escape(drainage, cell);
            if (!escape)
                return false;
            cut_trench(block, cell, node->height, escape);
        }
    }
    drainage->allowance -= TRN_NODE_BLOCK * TRN_NODE_BLOCK;
    return true;
}

trn_node *trn_node_drained(trn_drainage *drainage, trn_cell cell)
{
    trn_node *node = trn_node_placed(drainage, cell);
    trn_node_block *block = trn_node_block_of(drainage, cell);
    if (node && !block->drained && drainage->allowance > 0)
        block->drained = drain_block(drainage, block);
    return node && block->drained ? node : NULL;
}

typedef enum outcome {
    COUNTED,
    FULL, /* the node that the search began from is full-sized; those between stay unknown */
    STOPPED
} outcome;

/* `total` is what the whole search has counted so far. */
static outcome count_upstream(trn_drainage *drainage, trn_cell cell, trn_node *node, int depth,
                              int *total)
{
    if (node->count) {
        *total += node->count;
        return *total >= TRN_FULL_NODES || depth + node->chain >= FULL_CHAIN ? FULL : COUNTED;
    }
    if (++*total >= TRN_FULL_NODES || depth >= FULL_CHAIN)
        return FULL;
    int count = 1, chain = 0;
    for (int way = 0; way < TRN_NEIGHBORS; way++) {
        if (!(node->links >> way & 1))
            continue;
        trn_node *other = trn_node_drained(drainage, trn_neighbor(cell, way));
        if (!other)
            return STOPPED;
        if (other->drain != (way ^ 4))
            continue;
        TRN_ASSERT(other->level > node->level);
        const outcome found =
            count_upstream(drainage, trn_neighbor(cell, way), other, depth + 1, total);
        if (found != COUNTED)
            return found;
        count += other->count;
        chain = other->chain >= chain ? other->chain + 1 : chain;
    }
    node->count = (uint16_t)count;
    node->chain = (uint8_t)chain;
    return COUNTED;
}

trn_node *trn_node_sized(trn_drainage *drainage, trn_cell cell)
{
    trn_node *node = trn_node_drained(drainage, cell);
    if (!node || node->count)
        return node;
    int total = 0;
    const outcome found = count_upstream(drainage, cell, node, 0, &total);
    if (found == FULL)
        node->count = TRN_FULL_NODES;
    return found == STOPPED ? NULL : node;
}

float trn_node_size(const trn_node *node)
{
    const float length = (float)node->chain / FULL_CHAIN;
    return trn_max(node->count, TRN_FULL_NODES * length * length * length);
}
