/* What the viewer shows, with or without a window: a world, its renderer and a camera. */
#ifndef EXAMPLES_VIEWER_VIEWER_H
#define EXAMPLES_VIEWER_VIEWER_H

#include "options.h"
#include "pilot.h"

typedef struct viewer {
    viewer_options options;
    terrain_world *world;
    terrain_renderer *renderer;
    terrain_renderer_config settings; /* as chosen; the renderer's view distance may be longer */
    uint64_t overlay_revision;        /* of the world, when its plates were last pictured; or 0 */
    struct pilot pilot;
    double time;
    char status[1100]; /* the latest remark */
    bool status_is_error;
} viewer;

/* Opens the world and places the camera. It needs no context. */
terrain_result viewer_open(viewer *self, const viewer_options *options, terrain_error *error);

/* Creates the renderer on the current context. */
terrain_result viewer_start(viewer *self, terrain_gl_loader loader, terrain_error *error);

/* Releases whatever the two calls above made, even if they failed. */
void viewer_close(viewer *self);

/* Draws into the bound framebuffer; with `settle`, only once nothing is pending. */
terrain_result viewer_draw(viewer *self, uint32_t width, uint32_t height, bool settle,
                           terrain_error *error);

bool viewer_has_plates(const viewer *self);

/* Puts the camera `clearance` above the ground or the water, after those have changed. */
void viewer_restore_clearance(viewer *self, double clearance);

/* Prints a line and keeps it as the status. */
void viewer_say(viewer *self, const char *format, ...);

/* Does the same with the error, if `result` is one. Returns whether all was well. */
bool viewer_check(viewer *self, terrain_result result, const terrain_error *error);

/* These report through viewer_check, and change nothing if they fail. The camera keeps its height
 * above the ground. */
bool viewer_configure_world(viewer *self, const terrain_world_config *config);
bool viewer_configure_sky(viewer *self, const terrain_sky_config *sky);
bool viewer_configure_renderer(viewer *self, const terrain_renderer_config *settings);
bool viewer_replace_world(viewer *self, terrain_world *world); /* takes it, even on failure */
void viewer_choose_preset(viewer *self, const char *name);
void viewer_choose_quality(viewer *self, terrain_quality quality);
void viewer_choose_show(viewer *self, terrain_show show);
void viewer_new_seed(viewer *self);

#endif
