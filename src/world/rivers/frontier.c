#include "world/rivers/frontier.h"

enum {
    INDICES = 1024 /* a power of two above TRN_FLOOD_SIDE squared */
};

static int index_of(const trn_frontier *frontier, trn_cell cell)
{
    return (cell.z - frontier->origin.z + TRN_FLOOD_RADIUS) * TRN_FLOOD_SIDE +
           (cell.x - frontier->origin.x + TRN_FLOOD_RADIUS);
}

void trn_frontier_begin(trn_frontier *frontier, trn_cell origin)
{
    frontier->origin = origin;
    frontier->count = 0;
    memset(frontier->ways, 0, sizeof frontier->ways);
    frontier->ways[index_of(frontier, origin)] = 1 + TRN_NO_DRAIN;
}

bool trn_frontier_admits(const trn_frontier *frontier, trn_cell cell)
{
    return trn_cells_apart(cell, frontier->origin) <= TRN_FLOOD_RADIUS &&
           !frontier->ways[index_of(frontier, cell)];
}

void trn_frontier_add(trn_frontier *frontier, trn_cell cell, int way, int32_t height)
{
    const int index = index_of(frontier, cell);
    const int64_t key = (int64_t)height * INDICES + index;
    frontier->ways[index] = (uint8_t)(1 + way);
    int gap = frontier->count++;
    for (; gap > 0 && frontier->heap[(gap - 1) / 2] > key; gap = (gap - 1) / 2)
        frontier->heap[gap] = frontier->heap[(gap - 1) / 2];
    frontier->heap[gap] = key;
}

bool trn_frontier_take(trn_frontier *frontier, trn_cell *cell)
{
    if (frontier->count == 0)
        return false;
    int64_t *heap = frontier->heap;
    const int index = (int)(heap[0] & (INDICES - 1));
    *cell = (trn_cell){frontier->origin.x + index % TRN_FLOOD_SIDE - TRN_FLOOD_RADIUS,
                       frontier->origin.z + index / TRN_FLOOD_SIDE - TRN_FLOOD_RADIUS};
    const int64_t last = heap[--frontier->count];
    int gap = 0;
    for (int child = 1; child < frontier->count; child = 2 * gap + 1) {
        child += child + 1 < frontier->count && heap[child + 1] < heap[child];
        if (heap[child] >= last)
            break;
        heap[gap] = heap[child];
        gap = child;
    }
    heap[gap] = last;
    return true;
}

int trn_frontier_way(const trn_frontier *frontier, trn_cell cell)
{
    return frontier->ways[index_of(frontier, cell)] - 1;
}
