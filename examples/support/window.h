/* A GLFW window with an OpenGL ES 3.1 context. A program has at most one. */
#ifndef EXAMPLES_SUPPORT_WINDOW_H
#define EXAMPLES_SUPPORT_WINDOW_H

#include "render_options.h"

#include <GLFW/glfw3.h>

/* Opens the window, makes its context current, loads glad and calls render_options_fit_context.
 * The size is in screen units, which hold more pixels on a HiDPI monitor. The renderer's loader is
 * glfwGetProcAddress. A failure suggests `alternative`, the option that runs without a display. */
terrain_result window_open(const char *title, const char *alternative, render_options *options,
                           GLFWwindow **window, terrain_error *error);

/* In pixels. Returns false while there are none, as when the window is minimised. */
bool window_size(GLFWwindow *window, uint32_t *width, uint32_t *height);

/* Accepts NULL. */
void window_close(GLFWwindow *window);

#endif
