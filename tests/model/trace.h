/* Stands between a renderer and llvmpipe, and reports its shaders and work to walk.py. It knows
 * OpenGL's calls and nothing of what they draw, so a new feature is counted with no change here.
 * Each report is a line of JSON on standard output:
 *
 *   {"shader", "stage", "length"}
 *       The text follows. The answer is a length and the text to compile in its place.
 *   {"attach", "program"}
 *   {"program", "work", "counts", "storage", "image_bytes"}
 *       A draw or a dispatch: its totals by name, the counters of probe.glsl, the size of each
 *       storage block, and the bytes of a texel in its widest image.
 *   {"phase", "frames", "updates"}
 *       The work since the last phase stood for so many frames, and took so many updates. */
#ifndef TESTS_MODEL_TRACE_H
#define TESTS_MODEL_TRACE_H

#include "headless.h"

#include <terrain/renderer.h>

/* Opens an OpenGL 4.5 context, since OpenGL ES cannot count like this, and the main picture. */
terrain_result trace_open(headless *target, uint32_t width, uint32_t height, terrain_error *error);

/* Clears the main picture. */
void trace_clear(void);

/* Work is reported only while this is on. It starts off. */
void trace_report(bool on);

void trace_end_phase(const char *name, int frames, int updates);

/* For terrain_renderer_config.get_proc_address. */
terrain_gl_function trace_get_proc_address(const char *name);

#endif
