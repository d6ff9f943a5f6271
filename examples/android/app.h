/* The flyover. The world, the camera and the menu outlive the window and the context; whatever
 * needs those is made again by the frame that misses it. Nothing here knows Android. */
#ifndef EXAMPLES_ANDROID_APP_H
#define EXAMPLES_ANDROID_APP_H

#include "display.h"
#include "graph.h"
#include "self_check.h"
#include "touch.h"

/* What the system lends to the app. */
typedef struct app_host {
    void (*log)(bool is_error, const char *message);
    char *cache_folder;
    const char *report_folders[3]; /* the best first; ends with NULL */
} app_host;

typedef struct app {
    app_host host;
    terrain_world *world;
    pilot pilot;
    double time;
    menu menu, applied; /* a frame brings the world and the renderer up to the menu */
    touch fingers;
    graph graph;
    terrain_error failure; /* shown in place of the landscape, until a button is pressed */

    display display;
    overlay overlay;
    terrain_renderer *renderer;
    float progress;   /* of building its programs: it draws at 1 */
    bool catching_up; /* with streaming, which then has a larger budget */
    self_check self_check;
} app;

/* `self` is zeroed. Call app_close even if it fails. */
terrain_result app_open(app *self, app_host host, terrain_error *error);
void app_close(app *self);

void app_touch(app *self, touch_event event);

/* Gives back the memory that the picture does not need. */
void app_trim(app *self);

/* Advances by `seconds`, draws and swaps. It fails only if nothing can be shown: a missing window,
 * or a lost surface or context, is no error. */
terrain_result app_frame(app *self, double seconds, terrain_error *error);

#endif
