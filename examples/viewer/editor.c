#include "editor.h"

void editor_init(editor *self, viewer *shown)
{
    *self = (editor){.shown = shown, .brush = brush_defaults()};
    world_file_init(&self->file, &shown->options.world);
}

static void reload_if_changed(editor *self)
{
    terrain_world *world = world_file_poll(&self->file, self->shown);
    if (!world || !viewer_replace_world(self->shown, world))
        return;
    self->brush.stroke_count = 0;
    self->brush.in_stroke = false;
    viewer_say(self->shown, "reloaded %s", self->file.watched_path);
}

static void move_plates(editor *self)
{
    viewer *shown = self->shown;
    const double clearance = pilot_clearance(&shown->pilot, shown->world);
    terrain_error error;
    bool committed;
    const terrain_result result =
        plates_control_tick(&self->plates, shown->world, shown->renderer, &committed, &error);
    if (!viewer_check(shown, result, &error) || !committed)
        return;
    viewer_restore_clearance(shown, clearance);
    const terrain_plates_config *plates = &terrain_world_get_config(shown->world)->plates;
    viewer_say(shown, "plates: seed %u, step %u", plates->seed, plates->steps);
}

void editor_tick(editor *self)
{
    reload_if_changed(self);
    move_plates(self);
}

void editor_save(editor *self)
{
    if (world_file_would_overwrite(&self->file))
        viewer_say(self->shown, "not saved: %s is another file", self->file.save_path);
    else
        world_file_save(&self->file, self->shown);
}

void editor_next_brush(editor *self)
{
    int *tool = &self->brush.tool;
    *tool = brush_tool_names[*tool + 1] ? *tool + 1 : BRUSH_OFF;
    viewer_say(self->shown, "brush: %s", brush_tool_names[*tool]);
}

void editor_run_plates(editor *self, plates_action action)
{
    terrain_error error;
    viewer *shown = self->shown;
    viewer_check(shown, action(&self->plates, shown->world, shown->renderer, &error), &error);
}
