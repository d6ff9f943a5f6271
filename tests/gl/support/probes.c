#include "gl/support/probes.h"

#include <stdio.h>

GLuint probe_compile(GLenum stage, const terrain_modules *modules, const char *body)
{
    const char *parts[] = {context_is_desktop() ? "#version 430 core\n" : "#version 310 es\n",
                           terrain_modules_glsl(modules), body};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, COUNT(parts), parts, NULL);
    glCompileShader(shader);
    return shader;
}

void probe_link_and_use(const GLuint *shaders)
{
    const GLuint program = glCreateProgram();
    char log[1024] = "";
    for (; *shaders; shaders++) {
        glAttachShader(program, *shaders);
        if (!log[0])
            glGetShaderInfoLog(*shaders, sizeof log, NULL, log);
    }
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked)
        FAIL("a shader with modules does not link: %s", log);
    glUseProgram(program);
}

void probe_evaluate(terrain_modules *modules, const char *expression, probe *probes)
{
    char body[1024];
    snprintf(body, sizeof body,
             "layout(local_size_x = %d) in;\n"
             "layout(std430, binding = 0) buffer all { vec4 probes[]; };\n"
             "void main() { vec4 p = probes[gl_GlobalInvocationID.x];\n"
             "              probes[gl_GlobalInvocationID.x] = %s; }",
             PROBE_SIDE, expression);
    probe_link_and_use((GLuint[]){probe_compile(GL_COMPUTE_SHADER, modules, body), 0});
    assert_ok(terrain_modules_bind(modules, 0, &error));
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    glBufferData(GL_SHADER_STORAGE_BUFFER, PROBES * sizeof(probe), probes, GL_STREAM_READ);
    glDispatchCompute(PROBE_SIDE, 1, 1);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    memcpy(probes,
           glMapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, PROBES * sizeof(probe), GL_MAP_READ_BIT),
           PROBES * sizeof(probe));
    glUnmapBuffer(GL_SHADER_STORAGE_BUFFER);
}

terrain_modules *probe_modules(terrain_renderer *renderer, uint32_t bits)
{
    terrain_modules_config config = terrain_modules_defaults();
    config.modules = bits;
    config.first_texture_unit = 21;
    config.first_uniform_binding = 9;
    terrain_modules *modules;
    assert_ok(terrain_modules_create(renderer, &config, &modules, &error));
    return modules;
}
