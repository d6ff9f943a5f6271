#include "editor.h"

void editor_init(editor *self, viewer *shown)
{
    *self = (editor){.shown = shown, .brush = brush_defaults(), .day = day_defaults()};
    world_file_init(&self->file, &shown->options.world);
}

void editor_close(editor *self)
{
    brush_forget(&self->brush);
}

static void reload_if_changed(editor *self)
{
    terrain_world *world = world_file_poll(&self->file, self->shown);
    if (!world || !viewer_replace_world(self->shown, world))
        return;
    brush_forget(&self->brush);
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

void editor_tick(editor *self, double seconds)
{
    reload_if_changed(self);
    day_advance(&self->day, self->shown, seconds);
    move_plates(self);
}

void editor_save(editor *self)
{
    if (world_file_would_overwrite(&self->file))
        viewer_say(self->shown, "not saved: %s is another file", self->file.save_path);
    else
        world_file_save(&self->file, self->shown);
}

void editor_next_brush(editor *self, int step)
{
    const int count = BRUSH_PLANT + 1, next = ((int)self->brush.tool + step + count) % count;
    brush_choose(&self->brush, self->shown, (brush_tool)next);
    viewer_say(self->shown, "brush: %s", brush_tool_names[next]);
}

void editor_toggle_day(editor *self)
{
    self->day.passing = !self->day.passing;
    viewer_say(self->shown, "the day %s at %.1f h", self->day.passing ? "passes" : "stands",
               self->day.hour);
}

void editor_run_plates(editor *self, plates_action action)
{
    terrain_error error;
    viewer *shown = self->shown;
    viewer_check(shown, action(&self->plates, shown->world, shown->renderer, &error), &error);
}
