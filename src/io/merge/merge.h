/* Saving over a file that someone wrote: its text is changed only where it does not yet say what
 * the world does, so that its comments, its order and its preset stay. */
#ifndef TRN_IO_MERGE_MERGE_H
#define TRN_IO_MERGE_MERGE_H

#include <terrain/world.h>

#include "base/text.h"

typedef struct trn_merge_goal {
    const char *destination;
    terrain_world_config *config; /* with paths from the destination; they may be respelt */
    uint32_t format, last_edit;
    const trn_text *fresh; /* the world as it would be saved to a new file */
} trn_merge_goal;

/* Replaces the fresh `text` by the destination's, brought up to date, if that has anything to keep.
 * One that cannot be read as a world file is kept in comments, if it has any itself. */
terrain_result trn_merge(const trn_merge_goal *goal, trn_text *text, terrain_error *error);

/* Each rewrites its part of `text`, and fails if that is no world file. */
terrain_result trn_merge_settings(const trn_merge_goal *goal, trn_text *text, terrain_error *error);
terrain_result trn_merge_records(const trn_merge_goal *goal, trn_text *text, terrain_error *error);

#endif
