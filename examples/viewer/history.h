/* Undo and redo. A step is a run of edits whose IDs follow each other, such as one stroke. */
#ifndef EXAMPLES_VIEWER_HISTORY_H
#define EXAMPLES_VIEWER_HISTORY_H

#include "viewer.h"

#define HISTORY_DEPTH 256

typedef struct history_step {
    uint32_t first, last;

    /* While the step is undone, a snapshot from before that, which holds its edits and paths. */
    const terrain_world *source;
} history_step;

/* Starts zeroed. */
typedef struct history {
    history_step steps[HISTORY_DEPTH]; /* oldest first */
    uint32_t done, count;              /* the steps from `done` on can be redone */
} history;

/* Notes an edit that was just added, as a new step or as more of the latest. */
void history_record(history *self, uint32_t id, bool continues);

void history_undo(history *self, viewer *shown);
void history_redo(history *self, viewer *shown);
void history_clear(history *self);

#endif
