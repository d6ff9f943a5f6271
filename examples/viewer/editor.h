/* What the keys and the inspector both work on. */
#ifndef EXAMPLES_VIEWER_EDITOR_H
#define EXAMPLES_VIEWER_EDITOR_H

#include "brush.h"
#include "day.h"
#include "plates_control.h"
#include "world_file.h"

typedef struct editor {
    viewer *shown;
    world_file file;
    struct brush brush;
    struct day day;
    plates_control plates;
} editor;

typedef terrain_result (*plates_action)(plates_control *self, const terrain_world *world,
                                        terrain_renderer *renderer, terrain_error *error);

void editor_init(editor *self, viewer *shown);
void editor_close(editor *self);

/* Call it before each frame: it follows the world's file, and moves the sun and the plates. */
void editor_tick(editor *self, double seconds);

/* Saves, unless that would replace a file that is not the world's. */
void editor_save(editor *self);

/* `step` is 1 or -1. */
void editor_next_brush(editor *self, int step);

void editor_toggle_day(editor *self);
void editor_run_plates(editor *self, plates_action action);

#endif
