/* The Dear ImGui panel. In a build without ImGui these calls do nothing. */
#ifndef EXAMPLES_VIEWER_INSPECTOR_H
#define EXAMPLES_VIEWER_INSPECTOR_H

#include "editor.h"
#include "window.h"

typedef struct inspector inspector;

/* The input that the panel is using, and the rest of the viewer should leave alone. */
typedef struct inspector_claims {
    bool mouse, keyboard;
} inspector_claims;

/* Set the window's callbacks first: the panel passes events on to them. */
inspector *inspector_create(GLFWwindow *window, editor *edited);
void inspector_destroy(inspector *self);

/* Lays the panel out, unless it is hidden, and carries out what the user did to it. */
inspector_claims inspector_update(inspector *self, bool hidden, double frame_seconds);

/* Draws it over the frame. */
void inspector_draw(inspector *self);

#endif
