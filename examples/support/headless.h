/* An OpenGL ES 3.1 context that needs no display, and a framebuffer to draw into. */
#ifndef EXAMPLES_SUPPORT_HEADLESS_H
#define EXAMPLES_SUPPORT_HEADLESS_H

#include <terrain/renderer.h>

typedef struct headless {
    void *display, *context; /* EGL's */
    uint32_t width, height, samples;
    uint32_t framebuffer;      /* RGBA8 and 24 bits of depth */
    uint32_t resolved;         /* a single-sampled copy, where samples > 1 */
    uint32_t renderbuffers[3]; /* colour, depth and the copy's colour */
} headless;

/* For terrain_renderer_config.get_proc_address. */
terrain_gl_function headless_get_proc_address(const char *name);

/* Makes a context current and loads glad. It has no framebuffer until headless_resize. */
terrain_result headless_open(headless *target, terrain_error *error);

/* Makes the framebuffer, binds it and sets the viewport. `samples` is 1 for no multisampling, and
 * is lowered to what the driver has. */
terrain_result headless_resize(headless *target, uint32_t width, uint32_t height, uint32_t samples,
                               terrain_error *error);

/* Resolves the samples, as showing a frame would, and leaves the result bound for reading. */
void headless_resolve(const headless *target);

/* Resolves and saves the picture; see screenshot.h. */
terrain_result headless_screenshot(const headless *target, const char *path, terrain_error *error);

/* Also accepts a zeroed one, and one that failed to open. */
void headless_close(headless *target);

#endif
