/* What each tool does to the world at one place. */
#ifndef EXAMPLES_VIEWER_DABS_H
#define EXAMPLES_VIEWER_DABS_H

#include "brush.h"

/* Whether a second dab in one place does more than the first. */
bool dabs_pile_up(brush_tool tool);

/* Whether the tool covers the whole way from the last dab with one edit. */
bool dabs_are_lines(brush_tool tool);

/* Applies the brush at `to`, having come from `last_dab`, and records its edits. */
terrain_result dab(brush *self, terrain_world *world, const double to[2], terrain_error *error);

#endif
