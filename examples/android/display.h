/* EGL on a window that comes and goes, with a context that may be lost at any moment. */
#ifndef EXAMPLES_ANDROID_DISPLAY_H
#define EXAMPLES_ANDROID_DISPLAY_H

#include <EGL/egl.h>
#include <terrain/common.h>

typedef struct display {
    EGLDisplay connection;
    EGLConfig config;
    EGLNativeWindowType window; /* 0 while there is none */
    EGLSurface surface;         /* these two are made by the frame that misses them */
    EGLContext context;
} display;

typedef enum display_state {
    DISPLAY_READY,
    DISPLAY_ABSENT, /* there is nothing to draw on for now */
    DISPLAY_LOST,   /* so is every GL object; the next frame gets a new context */
    DISPLAY_FAILED
} display_state;

/* Call display_close even if it fails. */
terrain_result display_open(display *self, terrain_error *error);
void display_close(display *self);

/* Gives it a window, or with 0 takes it away. The context is kept for the next one. */
void display_set_window(display *self, EGLNativeWindowType window);

/* Makes the context current, and gets the surface's size. */
display_state display_begin(display *self, uint32_t *width, uint32_t *height, terrain_error *error);

display_state display_swap(display *self, terrain_error *error);

#endif
