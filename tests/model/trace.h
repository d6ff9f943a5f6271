/* Reports a renderer's shaders, draws and dispatches to walk.py, a line each on standard output:
 *
 *   shader NAME STAGE LENGTH    the text follows; the answer is a length and the text to compile
 *   attach PROGRAM SHADER
 *   draw PROGRAM VERTICES FRAGMENTS
 *   dispatch PROGRAM COUNT...   for each probe, the invocations and then the warps that passed it
 *
 * It needs a desktop context, with glad loaded: OpenGL ES cannot count fragments. */
#ifndef TESTS_MODEL_TRACE_H
#define TESTS_MODEL_TRACE_H

#include <terrain/renderer.h>

/* For terrain_renderer_config.get_proc_address. */
terrain_gl_function trace_get_proc_address(const char *name);

#endif
