/* Sends the members of a C struct to plain uniforms. Mesa's Mali compiler keeps those in registers,
 * where every vector of a uniform block costs each invocation a load. */
#ifndef TRN_GPU_UNIFORMS_H
#define TRN_GPU_UNIFORMS_H

#include "gpu/gpu.h"

enum {
    TRN_MOST_UNIFORMS = 32
};

/* A list of these ends with one that has no name. */
typedef struct trn_uniform {
    const char *name;
    GLenum type; /* GL_FLOAT_VEC4, GL_INT_VEC4 or GL_FLOAT_MAT4; one, or an array */
    size_t offset, size;
} trn_uniform;

/* A member of the GLSL struct `variable`, which is a `c_type` in C. */
#define TRN_UNIFORM(c_type, variable, member, gl_type)                                             \
    {                                                                                              \
        .name = #variable "." #member, gl_type, offsetof(c_type, member),                          \
        sizeof(((c_type *)0)->member)                                                              \
    }

/* Where one program has the uniforms of a list. */
typedef struct trn_uniform_places {
    const trn_uniform *list; /* may be NULL */
    GLint locations[TRN_MOST_UNIFORMS];
} trn_uniform_places;

void trn_uniforms_find(const trn_gl *gl, GLuint program, const trn_uniform *list,
                       trn_uniform_places *places);

/* The program is current. */
void trn_uniforms_send(const trn_gl *gl, const trn_uniform_places *places, const void *values);

#endif
