#include "shader_program.h"

#include "failure.h"

#include <glad/gles2.h>

static terrain_result attach(GLuint program, GLenum stage, const terrain_modules *modules,
                             const char *text, terrain_error *error)
{
    const char *const parts[] = {"#version 310 es\n", modules ? terrain_modules_glsl(modules) : "",
                                 text};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 3, parts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    GLint compiled;
    char log[512] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glDeleteShader(shader);
    return compiled ? TERRAIN_OK
                    : FAILURE(error, TERRAIN_ERROR_SHADER, "a shader does not compile: %s", log);
}

terrain_result shader_program_build(const terrain_modules *modules, const char *vertex,
                                    const char *fragment, uint32_t *program, terrain_error *error)
{
    glDeleteProgram(*program);
    *program = glCreateProgram();
    TRY(attach(*program, GL_VERTEX_SHADER, modules, vertex, error));
    TRY(attach(*program, GL_FRAGMENT_SHADER, modules, fragment, error));
    glLinkProgram(*program);
    GLint linked;
    char log[512] = "";
    glGetProgramiv(*program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(*program, sizeof log, NULL, log);
    return linked ? TERRAIN_OK
                  : FAILURE(error, TERRAIN_ERROR_SHADER, "a program does not link: %s", log);
}
