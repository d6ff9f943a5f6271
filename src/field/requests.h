/* A queue of the chunks that a view asks to have built. The oldest comes first, so that a world
 * that changes in every frame starves none; then the lowest in rank; then the finest. */
#ifndef TRN_FIELD_REQUESTS_H
#define TRN_FIELD_REQUESTS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct trn_request {
    uint64_t since;    /* an update */
    float gap_squared; /* from the focus */
    int level;
    int32_t x, z;
    int parent, slot; /* the slot is TRN_NO_CHUNK for a chunk that is not resident */
    float rank;
} trn_request;

/* A binary heap, whose owner sees that it has room. */
typedef struct trn_requests {
    trn_request *heap;
    int count;
} trn_requests;

void trn_requests_push(trn_requests *requests, trn_request request);
trn_request trn_requests_pop(trn_requests *requests);

#endif
