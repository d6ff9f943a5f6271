/* Keeps the chunks that a view needs, and has the missing and the stale ones built.
 *
 * An update walks down the tree from the roots around the focus. It pins each chunk that lies
 * within its level's reach, and requests each that is missing or stale. Then it serves as many
 * requests as the budgets allow. Whatever is left over is simply requested again next time.
 *
 * The levels are those of Strugar, "Continuous Distance-Dependent Level of Detail for Rendering
 * Heightmaps" (2009). */
#ifndef TRN_FIELD_STREAMING_H
#define TRN_FIELD_STREAMING_H

#include "field/focus.h"
#include "field/jobs.h"
#include "field/requests.h"
#include "field/tree.h"

struct trn_field;

/* All that decides which chunks an ordinary view needs. The focus counts in whole grid steps, so in
 * most frames of a walk none of this changes, and the update has nothing to do. */
typedef struct trn_streaming_key {
    uint64_t edition; /* the field's */
    int32_t x, z;
    float clearance, reach, view_distance;
    uint32_t crosses, far_crosses, far_level;
} trn_streaming_key;

typedef struct trn_streaming {
    trn_streaming_key key;
    uint64_t pool_edition;                 /* the field's */
    int roots[TRN_MOST_ROOTS], root_count; /* nearest first */
    int used;                              /* chunks that it has pinned, or would like to */
    int built;
    int pending;     /* chunks that are missing, stale or blending in */
    bool behind;     /* some are missing or blending in */
    bool has_gaps;   /* neighbours may not meet */
    bool bare;       /* a root within half the view distance is missing */
    uint64_t walked; /* the update in which all this was found */
} trn_streaming;

/* What one view streams with. */
typedef struct trn_stream_order {
    struct trn_field *field;
    const trn_focus *focus;
    const trn_camera *camera;
    uint8_t pin;
    trn_request *requests; /* from trn_requests_allocate */
    trn_jobs *jobs;        /* for the cache to build */
    trn_budget *budget;
} trn_stream_order;

trn_request *trn_requests_allocate(int chunk_capacity, const terrain_allocator *allocator,
                                   terrain_error *error);

/* `streaming` holds the same view's previous result. */
void trn_stream_chunks(const trn_stream_order *order, trn_streaming *streaming);

#endif
