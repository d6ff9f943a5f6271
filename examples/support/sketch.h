/* The shell of a small example: its command line, and a window or one headless frame. */
#ifndef EXAMPLES_SUPPORT_SKETCH_H
#define EXAMPLES_SUPPORT_SKETCH_H

#include "window.h"

#define SKETCH_HELP                                                                                \
    "  --size WxH          the picture's size\n"                                                   \
    "  --headless          draw one frame, with no display\n"                                      \
    "  --screenshot FILE   save that frame\n"                                                      \
    "  --help, --version\n"

typedef struct sketch_frame {
    GLFWwindow *window; /* NULL when headless */
    uint32_t framebuffer, width, height;
    double time, elapsed; /* since the first frame and since the last; both 0 when headless */
} sketch_frame;

/* Each function gets `self`. */
typedef struct sketch {
    const char *name, *help;
    void *self;
    render_options *options; /* holds the size; `parse` may set the quality */

    /* Takes any other argument, and leaves *index on its last word. */
    terrain_result (*parse)(void *self, int argc, char **argv, int *index, terrain_error *error);
    terrain_result (*start)(void *self, terrain_gl_loader loader, terrain_error *error);
    terrain_result (*draw)(void *self, const sketch_frame *frame, terrain_error *error);
    void (*stop)(void *self); /* may be NULL; called whatever failed, before the context goes */
} sketch;

/* Returns the exit status: 2 for a mistake in the command line, and 1 for any other failure. */
int sketch_main(const sketch *example, int argc, char **argv);

#endif
