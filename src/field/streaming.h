/* Brings in the chunks that a focus needs: nearest first, within a budget. */
#ifndef TRN_FIELD_STREAMING_H
#define TRN_FIELD_STREAMING_H

#include "field/focus.h"
#include "field/jobs.h"

struct trn_field;
typedef struct trn_request trn_request;

typedef struct trn_streaming {
    int roots[9], root_count; /* nearest first */
    int built;
    int pending;   /* chunks that are missing, outdated, blending in or due to be refined */
    bool has_gaps; /* neighbours may not meet */
} trn_streaming;

trn_request *trn_requests_allocate(int chunk_capacity, const terrain_allocator *allocator,
                                   terrain_error *error);

/* Pins the chunks that the view will draw to `view_slot`, and queues the cache's jobs. `streaming`
 * holds that slot's previous result. */
void trn_stream_chunks(struct trn_field *field, const trn_focus *focus, uint32_t view_slot,
                       trn_request *requests, trn_jobs *jobs, trn_streaming *streaming);

#endif
