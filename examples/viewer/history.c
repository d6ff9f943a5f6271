#include "history.h"

#include "failure.h"

#include <string.h>

static void forget_undone(history *self)
{
    while (self->count > self->done)
        terrain_snapshot_destroy(self->steps[--self->count].source);
}

void history_clear(history *self)
{
    forget_undone(self);
    self->done = self->count = 0;
}

void history_record(history *self, uint32_t id, bool continues)
{
    forget_undone(self);
    if (continues && self->done > 0) {
        self->steps[self->done - 1].last = id;
        return;
    }
    if (self->done == HISTORY_DEPTH)
        memmove(self->steps, self->steps + 1, --self->done * sizeof *self->steps);
    self->steps[self->done++] = (history_step){.first = id, .last = id};
    self->count = self->done;
}

static bool holds(const terrain_world *world, uint32_t id)
{
    terrain_edit edit;
    return terrain_world_edits(world, id - 1, &edit, 1) && edit.id == id;
}

/* From the latest back, which is the cheap way through a pile. */
static terrain_result remove_step(terrain_world *world, const history_step *step,
                                  terrain_error *error)
{
    for (uint32_t id = step->last; id >= step->first; id--)
        if (holds(world, id))
            TRY(terrain_world_remove_edit(world, id, error));
    return TERRAIN_OK;
}

/* Edits come back under their old IDs, and paths with their old profiles. */
static terrain_result restore_step(terrain_world *world, const history_step *step,
                                   terrain_error *error)
{
    for (terrain_edit edit = {.id = step->first - 1};
         terrain_world_edits(step->source, edit.id, &edit, 1) && edit.id <= step->last;) {
        terrain_path path;
        if (holds(world, edit.id))
            continue;
        if (edit.kind != TERRAIN_EDIT_PATH) {
            TRY(terrain_world_add_edit(world, &edit, NULL, error));
            continue;
        }
        TRY(terrain_world_path(step->source, edit.id, &path, error));
        TRY(terrain_world_add_path(world, &path, NULL, error));
    }
    return TERRAIN_OK;
}

void history_undo(history *self, viewer *shown)
{
    if (self->done == 0) {
        viewer_say(shown, "no stroke to undo");
        return;
    }
    terrain_error error;
    history_step *step = &self->steps[self->done - 1];
    if (!viewer_check(shown, terrain_snapshot_create(shown->world, &step->source, &error), &error))
        return;
    self->done--;
    if (viewer_check(shown, remove_step(shown->world, step, &error), &error))
        viewer_say(shown, "stroke undone; edits left: %zu", terrain_world_edit_count(shown->world));
}

void history_redo(history *self, viewer *shown)
{
    if (self->done == self->count) {
        viewer_say(shown, "no stroke to redo");
        return;
    }
    terrain_error error;
    history_step *step = &self->steps[self->done];
    if (!viewer_check(shown, restore_step(shown->world, step, &error), &error)) {
        remove_step(shown->world, step, NULL);
        return;
    }
    terrain_snapshot_destroy(step->source);
    self->done++;
    viewer_say(shown, "stroke redone; edits: %zu", terrain_world_edit_count(shown->world));
}
