/* One view's share of the ground: the chunks that it holds, and the patches of them that it draws.
 * selection.c chooses the chunks, and culling.c the patches. */
#ifndef TRN_FIELD_SELECTION_H
#define TRN_FIELD_SELECTION_H

#include "field/horizon.h"
#include "field/mesh.h"
#include "field/streaming.h"
#include "field/table.h"
#include "scene/slack.h"

/* A patch inside the frustum. */
typedef struct trn_candidate {
    trn_patch patch;
    trn_box box; /* spread by the slack */
    trn_footprint print;
    trn_interval heights; /* relative to the eye */
    float water;          /* likewise: none lies higher */
    uint8_t wet;          /* a bit for each block that may show water */
    bool holed;
} trn_candidate;

/* What the patches were culled for. They are kept while this holds. */
typedef struct trn_culling {
    uint64_t update; /* in which that was */
    bool is_new;     /* it was in this one */
    trn_slack slack;
    trn_camera camera;
    double focus[3];
    uint64_t walked;   /* the streaming's */
    unsigned switches; /* the settings and findings that it depends on, a bit each */
} trn_culling;

typedef struct trn_selection {
    trn_camera camera;
    trn_focus focus;
    trn_streaming streaming;
    uint8_t pin;    /* of the slot whose chunks it draws */
    int unmeasured; /* patches in view whose extent is still the whole world's */
    trn_horizon horizon;
    trn_culling culling;

    trn_patch_run solid, holed, flooded; /* each near to far; water comes in blocks */
    bool skirts;

    /* The rest is not for features. */
    struct trn_field *field;
    trn_camera previous_camera;
    float most_zoom; /* that the cache has room for; 0 until it has run short */
    trn_request *requests;
    trn_jobs jobs; /* the chunks to build in this update */
    trn_candidate *candidates;
    trn_patch *patches;
    trn_stream patch_stream;
    trn_chunk_table own_table;
    const trn_chunk_table *table; /* that, or the one of the view that it borrows from */
} trn_selection;

/* Bounds the drawn ground over a box's footprint, relative to the eye. */
trn_interval trn_selection_heights(const trn_selection *selection, const trn_box *box);

/* Draws one of its runs with the current program, and returns the number of triangles. */
uint32_t trn_selection_draw(const trn_selection *selection, trn_patch_run patches, bool skirts);

/* The rest is for the renderer. */

terrain_result trn_selection_create(trn_selection *selection, struct trn_field *field,
                                    terrain_error *error);
void trn_selection_destroy(trn_selection *selection, trn_gpu *gpu);

/* With the camera set, either finds its own focus and streams the chunks for it, or takes those of
 * another view. */
void trn_selection_stream(trn_selection *selection, struct trn_field *field,
                          const terrain_view *view, float governor_scale, trn_budget *budget);
void trn_selection_borrow(trn_selection *selection, const trn_selection *source);

/* Then culls their patches for the camera, and uploads what is left. */
void trn_selection_cull(trn_selection *selection, trn_budget *budget);

void trn_selection_describe(const trn_selection *selection, const struct trn_field *field,
                            trn_lod_values *values);

#endif
