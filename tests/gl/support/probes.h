/* Asks the modules' GLSL questions, as a game's shader would. */
#ifndef TESTS_GL_SUPPORT_PROBES_H
#define TESTS_GL_SUPPORT_PROBES_H

#include "gl/support/scene.h"

enum {
    PROBE_SIDE = 48,
    PROBES = PROBE_SIDE * PROBE_SIDE
};

/* What a shader is asked about, and then its answer. */
typedef float probe[4];

/* On units and bindings that are not the default ones. */
terrain_modules *probe_modules(terrain_renderer *renderer, uint32_t bits);

GLuint probe_compile(GLenum stage, const terrain_modules *modules, const char *body);

/* End the list with 0. */
void probe_link_and_use(const GLuint *shaders);

/* Replaces each of PROBES probes `p` by `expression`, in a compute shader, for slot 0. */
void probe_evaluate(terrain_modules *modules, const char *expression, probe *probes);

#endif
