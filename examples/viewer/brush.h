/* A brush that edits the land under the cursor. */
#ifndef EXAMPLES_VIEWER_BRUSH_H
#define EXAMPLES_VIEWER_BRUSH_H

#include "viewer.h"

#define BRUSH_OFF 0
#define BRUSH_UNDO_DEPTH 256

typedef struct brush {
    int tool; /* BRUSH_OFF, or 1 + a terrain_edit_kind */
    float radius;
    float strength; /* 0 to 1 */
    terrain_material material;

    bool aimed;       /* the cursor is on the ground, */
    double target[3]; /* here */

    bool in_stroke;
    double stroke_height; /* where the stroke began, which is what it flattens to */
    double last_dab[2], last_dab_time;
    uint32_t strokes[BRUSH_UNDO_DEPTH]; /* the ID of each one's first edit, oldest first */
    uint32_t stroke_count;
} brush;

/* Indexed by `tool`; ends with NULL. */
extern const char *const brush_tool_names[];

brush brush_defaults(void);

/* Call it every frame with the direction from the eye through the cursor, or NULL for none. */
void brush_update(brush *self, viewer *shown, const double *direction, bool pressed);

/* Removes the latest stroke. */
void brush_undo(brush *self, viewer *shown);

#endif
