/* One view's share of the ground: the patches that it draws, and a table by which shaders find
 * them. */
#ifndef TRN_FIELD_SELECTION_H
#define TRN_FIELD_SELECTION_H

#include "field/horizon.h"
#include "field/streaming.h"

typedef struct trn_candidate trn_candidate;

typedef struct trn_selection {
    trn_camera camera;
    trn_focus focus;
    trn_streaming streaming;
    uint8_t pin;    /* of the slot whose chunks it draws */
    int unmeasured; /* chunks in view whose bounds are still the whole world's */
    trn_horizon horizon;

    trn_patch_run solid, holed, flooded; /* each near to far */
    bool skirts;

    trn_candidate *candidates;
    trn_patch *patches;
    trn_stream patch_stream;
    int table_side;
    uint32_t *table, *uploaded_table;
    trn_texture table_texture;
} trn_selection;

/* `reach` is the most that a focus will have. */
terrain_result trn_selection_create(trn_selection *selection, const trn_field *field, float reach,
                                    terrain_error *error);
void trn_selection_destroy(trn_selection *selection, trn_gpu *gpu);

/* Culls the pinned chunks' patches for the camera, and uploads what is left. */
void trn_selection_update(trn_selection *selection, trn_field *field);

/* Bounds the drawn ground over a box's footprint, relative to the eye. */
trn_interval trn_selection_heights(const trn_selection *selection, const trn_field *field,
                                   const trn_box *box);

#endif
