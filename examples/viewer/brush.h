/* The tools that edit the land under the cursor. The cursor is known only once a frame, so a stroke
 * fills in the way between its samples. */
#ifndef EXAMPLES_VIEWER_BRUSH_H
#define EXAMPLES_VIEWER_BRUSH_H

#include "route.h"

typedef enum brush_tool {
    BRUSH_OFF,
    BRUSH_RAISE,
    BRUSH_LOWER,
    BRUSH_FLATTEN,
    BRUSH_HOLE,
    BRUSH_PAINT,
    BRUSH_MOW,
    BRUSH_CLEAR_GRASS,
    BRUSH_SMOOTH,
    BRUSH_PATH,
    BRUSH_FELL,
    BRUSH_PLANT
} brush_tool;

typedef struct brush {
    brush_tool tool;
    float radius;
    float strength; /* 0 to 1 */
    terrain_material material;
    uint32_t object_kind;

    bool aimed;             /* the cursor is on the ground, */
    double target[3];       /* here, */
    terrain_object pointed; /* or, for felling, on this object; otherwise its `id` is 0 */

    bool in_stroke;
    bool has_edited;      /* in this stroke */
    bool lifted;          /* the stroke has left the ground since its last dab */
    double stroke_height; /* where the stroke began, which is what it flattens to */
    double last_dab[2], last_dab_time;

    struct route route;
    struct history history;
} brush;

/* Indexed by brush_tool; ends with NULL. */
extern const char *const brush_tool_names[];

brush brush_defaults(void);

/* Ends the stroke or path in hand. */
void brush_choose(brush *self, viewer *shown, brush_tool tool);

/* Call it every frame with the direction from the eye through the cursor, or NULL for none. */
void brush_update(brush *self, viewer *shown, const double *direction, bool pressed);

/* Removes the latest stroke or path, or the latest point of a path that is being drawn. */
void brush_undo(brush *self, viewer *shown);
void brush_redo(brush *self, viewer *shown);

/* Drops all that refers to the world's edits. Call it when that world goes. */
void brush_forget(brush *self);

#endif
