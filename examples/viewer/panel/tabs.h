/* The tabs that are not made from a table, and what the brush draws over the land. */
#ifndef EXAMPLES_VIEWER_PANEL_TABS_H
#define EXAMPLES_VIEWER_PANEL_TABS_H

#include "controls.h"

void show_brush(editor *edited);
void show_weather(editor *edited);
void show_plates(editor *edited);

/* The brush's ring, or the points of the path in hand, behind the windows. */
void show_brush_marks(const editor *edited);

#endif
