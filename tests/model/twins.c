#include "twins.h"

#include "resources.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_NAMES = 4096
};

static GLuint twins[MOST_NAMES]; /* by a shader's or a program's name, which are never the same */

bool twins_add(GLuint shader, GLsizei count, const GLchar *const *texts)
{
    if (shader < MOST_NAMES)
        twins[shader] = glCreateShaderProgramv(GL_COMPUTE_SHADER, count, texts);
    return shader < MOST_NAMES;
}

bool twins_attach(GLuint program, GLuint shader)
{
    const bool fits = program < MOST_NAMES && shader < MOST_NAMES;
    if (fits)
        twins[program] = twins[shader];
    return fits;
}

/* To the current program. Any other type is a sampler or an image, whose unit is in the text. */
static void copy_uniform(GLuint source, GLint from, GLint to, GLenum type)
{
    const GLenum types[][4] = {
        {GL_FLOAT, GL_FLOAT_VEC2, GL_FLOAT_VEC3, GL_FLOAT_VEC4},
        {GL_INT, GL_INT_VEC2, GL_INT_VEC3, GL_INT_VEC4},
        {GL_BOOL, GL_BOOL_VEC2, GL_BOOL_VEC3, GL_BOOL_VEC4},
        {GL_UNSIGNED_INT, GL_UNSIGNED_INT_VEC2, GL_UNSIGNED_INT_VEC3, GL_UNSIGNED_INT_VEC4},
        {0, GL_FLOAT_MAT2, GL_FLOAT_MAT3, GL_FLOAT_MAT4}};
    GLfloat floats[16];
    GLint ints[16];
    GLuint uints[16];
    glGetUniformfv(source, from, floats);
    glGetUniformiv(source, from, ints);
    glGetUniformuiv(source, from, uints);
    for (int n = 0; n < 4; n++) {
        if (type == types[0][n])
            (PFNGLUNIFORM1FVPROC[]){glUniform1fv, glUniform2fv, glUniform3fv,
                                    glUniform4fv}[n](to, 1, floats);
        else if (type == types[1][n] || type == types[2][n])
            (PFNGLUNIFORM1IVPROC[]){glUniform1iv, glUniform2iv, glUniform3iv,
                                    glUniform4iv}[n](to, 1, ints);
        else if (type == types[3][n])
            (PFNGLUNIFORM1UIVPROC[]){glUniform1uiv, glUniform2uiv, glUniform3uiv,
                                     glUniform4uiv}[n](to, 1, uints);
        else if (n > 0 && type == types[4][n])
            (PFNGLUNIFORMMATRIX2FVPROC[]){glUniformMatrix2fv, glUniformMatrix3fv,
                                          glUniformMatrix4fv}[n - 1](to, 1, GL_FALSE, floats);
    }
}

void twins_dispatch(GLuint x, GLuint y, GLuint z)
{
    const GLuint program = (GLuint)resources_integer(GL_CURRENT_PROGRAM), twin = twins[program];
    GLint count = 0;
    glUseProgram(twin);
    glGetProgramiv(twin, GL_ACTIVE_UNIFORMS, &count);
    for (GLint i = 0; i < count; i++) {
        char name[128], element[160];
        GLint size, length;
        GLenum type;
        glGetActiveUniform(twin, (GLuint)i, sizeof name, &length, &size, &type, name);
        const int stem = name[length - 1] == ']' ? (int)(strrchr(name, '[') - name) : length;
        for (GLint index = 0; index < size; index++) {
            snprintf(element, sizeof element, index ? "%.*s[%d]" : "%.*s", stem, name, index);
            const GLint from = glGetUniformLocation(program, element);
            if (from >= 0)
                copy_uniform(program, from, glGetUniformLocation(twin, element), type);
        }
    }
    glDispatchCompute(x, y, z);
    glUseProgram(program);
}
