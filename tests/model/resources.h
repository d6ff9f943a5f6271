/* Asks OpenGL about the memory behind the current program's samplers, images, buffers and
 * attributes. */
#ifndef TESTS_MODEL_RESOURCES_H
#define TESTS_MODEL_RESOURCES_H

#include <glad/gles2.h>
#include <stdint.h>

GLint resources_integer(GLenum name);

enum {
    RESOURCES_SAMPLERS = 1024 /* as in probe.glsl */
};

/* Writes the bytes of each sampler's texels at the hash of its name. Returns the most of any image.
 */
GLint resources_texel_bytes(GLuint program, uint32_t bytes[RESOURCES_SAMPLERS]);

/* Prints `["name", bytes]` for each storage block below binding `limit`. */
void resources_print_storage(GLuint program, GLint limit);

/* What a draw reads from its vertex buffers, if it reads nothing twice. */
uint64_t resources_attribute_bytes(uint32_t vertices, uint32_t instances);

#endif
