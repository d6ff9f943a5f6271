/* Where the camera starts, when the command line does not say. */
#ifndef EXAMPLES_VIEWER_START_H
#define EXAMPLES_VIEWER_START_H

#include "camera.h"

/* `name` is the command line's WORLD, or NULL. */
camera_pose start_pose(const terrain_world *world, const char *name);

#endif
