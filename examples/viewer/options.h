/* The viewer's command line. */
#ifndef EXAMPLES_VIEWER_OPTIONS_H
#define EXAMPLES_VIEWER_OPTIONS_H

#include "camera.h"
#include "models.h"
#include "render_options.h"

/* Points into argv. */
typedef struct viewer_options {
    world_options world;
    render_options render;
    model_options models;
    camera_pose pose;
    bool pose_given;
    double time;
    bool time_given;
    terrain_show show;
    bool show_given;
    bool headless;
    uint32_t frames; /* 0: until the window closes */
    const char *screenshot;
    bool help, version, presets;
} viewer_options;

/* Indexed by terrain_show, whose overlay is the plates here; ends with NULL. */
extern const char *const viewer_show_names[];
extern const char viewer_help[];

terrain_result viewer_options_parse(viewer_options *options, int argc, char **argv,
                                    terrain_error *error);

#endif
