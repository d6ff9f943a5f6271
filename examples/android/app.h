/* The flyover on plain EGL. Its window comes and goes, and its context may be lost at any moment;
 * the world and the camera outlive both. Nothing here knows Android. */
#ifndef EXAMPLES_ANDROID_APP_H
#define EXAMPLES_ANDROID_APP_H

#include "flyover.h"
#include "touch.h"

#include <EGL/egl.h>

typedef struct app {
    terrain_world *world;
    terrain_renderer_config settings; /* may be changed before the first frame */
    camera eye;
    flyover flight;
    touch gesture;
    bool hovering;
    double time;

    EGLDisplay display;
    EGLConfig config;
    EGLNativeWindowType window; /* 0 while there is none */
    EGLSurface surface;         /* these three are made by the frame that misses them */
    EGLContext context;
    terrain_renderer *renderer;
} app;

/* Call app_close even if it fails. */
terrain_result app_open(app *self, terrain_error *error);
void app_close(app *self);

/* Gives the app a window, or with 0 takes it away. The context is kept for the next one. */
void app_set_window(app *self, EGLNativeWindowType window);

void app_touch(app *self, fingers now);

/* Advances by `seconds`, draws and swaps; without a window it does nothing. A lost context or
 * surface is no error: the next frame makes another. */
terrain_result app_frame(app *self, double seconds, terrain_error *error);

#endif
