/* The viewer in a window: its keys, its mouse and its loop. */
#ifndef EXAMPLES_VIEWER_INTERACTIVE_H
#define EXAMPLES_VIEWER_INTERACTIVE_H

#include "viewer.h"
#include "window.h"

/* Starts the viewer's renderer, and returns when the window closes or the frames are drawn. */
terrain_result interactive_run(viewer *shown, GLFWwindow *window, terrain_error *error);

#endif
