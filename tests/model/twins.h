/* Probes make a compute shader many times slower, and most dispatches, such as those of loading,
 * are not counted. So each compute program has a twin without probes, which runs in its place then.
 */
#ifndef TESTS_MODEL_TWINS_H
#define TESTS_MODEL_TWINS_H

#include <glad/gles2.h>
#include <stdbool.h>

/* Builds a twin from a compute shader's own text. Returns false if there is no room for it. */
bool twins_add(GLuint shader, GLsizei count, const GLchar *const *texts);

/* Call it for every shader that is attached. */
bool twins_attach(GLuint program, GLuint shader);

/* Dispatches the current program's twin, with the same uniforms. */
void twins_dispatch(GLuint x, GLuint y, GLuint z);

#endif
