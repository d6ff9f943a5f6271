#include "field/requests.h"

static bool precedes(const trn_request *a, const trn_request *b)
{
    if (a->since != b->since)
        return a->since < b->since;
    return a->rank != b->rank ? a->rank < b->rank : a->level < b->level;
}

void trn_requests_push(trn_requests *requests, trn_request request)
{
    trn_request *heap = requests->heap;
    int index = requests->count++;
    for (; index > 0 && precedes(&request, &heap[(index - 1) / 2]); index = (index - 1) / 2)
        heap[index] = heap[(index - 1) / 2];
    heap[index] = request;
}

trn_request trn_requests_pop(trn_requests *requests)
{
    trn_request *heap = requests->heap;
    const trn_request first = heap[0], last = heap[--requests->count];
    int index = 0;
    for (int child = 1; child < requests->count; index = child, child = 2 * child + 1) {
        child += child + 1 < requests->count && precedes(&heap[child + 1], &heap[child]);
        if (!precedes(&heap[child], &last))
            break;
        heap[index] = heap[child];
    }
    heap[index] = last;
    return first;
}
