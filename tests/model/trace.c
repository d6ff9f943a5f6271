#include "trace.h"

#include <EGL/egl.h>
#include <glad/gles2.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define GL_SAMPLES_PASSED 0x8914

/* As in probe.glsl. */
enum {
    PROBES = 64,
    PROBE_BINDING = 7,
    WARP = 8
};

/* A GL function cannot return an error, and a trace with a gap in it is worthless. */
static void require(bool condition, const char *failure)
{
    if (condition)
        return;
    fprintf(stderr, "terrain-model-walk: %s\n", failure);
    exit(1);
}

static void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    require(memory, "out of memory");
    return memory;
}

static GLuint current_program(void)
{
    GLint program = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    return (GLuint)program;
}

static const void *map(GLenum target, const void *offset, size_t size)
{
    const void *data =
        glMapBufferRange(target, (GLintptr)offset, (GLsizeiptr)size, GL_MAP_READ_BIT);
    require(data, "cannot read a buffer");
    return data;
}

static void shader_source(GLuint shader, GLsizei count, const GLchar *const *texts,
                          const GLint *lengths)
{
    require(count == 1 && !lengths, "a shader came in pieces");
    GLint type = 0;
    glGetShaderiv(shader, GL_SHADER_TYPE, &type);
    const char *stage = type == GL_COMPUTE_SHADER  ? "compute"
                        : type == GL_VERTEX_SHADER ? "vertex"
                                                   : "fragment";
    printf("shader %u %s %zu\n%s", shader, stage, strlen(texts[0]), texts[0]);
    fflush(stdout);

    char line[32];
    require(fgets(line, sizeof line, stdin), "no answer: run scripts/phone-model instead");
    const size_t length = strtoul(line, NULL, 10);
    char *answer = allocate(length + 1, 1);
    require(fread(answer, 1, length, stdin) == length, "the answer was cut short");
    glShaderSource(shader, 1, &(const GLchar *){answer}, NULL);
    free(answer);
}

static void attach_shader(GLuint program, GLuint shader)
{
    printf("attach %u %u\n", program, shader);
    glAttachShader(program, shader);
}

static void dispatch_compute(GLuint x, GLuint y, GLuint z)
{
    GLint group[3];
    glGetProgramiv(current_program(), GL_COMPUTE_WORK_GROUP_SIZE, group);
    const size_t warps = (size_t)(group[0] * group[1] * group[2] + WARP - 1) / WARP * x * y * z;
    const size_t size = (2 + warps) * PROBES * sizeof(GLuint);
    void *zeros = allocate(size, 1);
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, PROBE_BINDING, buffer);
    glBufferData(GL_SHADER_STORAGE_BUFFER, (GLsizeiptr)size, zeros, GL_DYNAMIC_READ);
    free(zeros);

    glDispatchCompute(x, y, z);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    const GLuint *counts = map(GL_SHADER_STORAGE_BUFFER, NULL, size);
    printf("dispatch %u", current_program());
    for (int i = 0; i < 2 * PROBES; i++)
        printf(" %u", counts[i]);
    printf("\n");
    glUnmapBuffer(GL_SHADER_STORAGE_BUFFER);
    glDeleteBuffers(1, &buffer);
}

static GLuint begin_draw(void)
{
    GLuint query;
    glGenQueries(1, &query);
    glBeginQuery(GL_SAMPLES_PASSED, query);
    return query;
}

static void end_draw(GLuint query, GLuint vertices)
{
    GLuint fragments = 0;
    glEndQuery(GL_SAMPLES_PASSED);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &fragments);
    glDeleteQueries(1, &query);
    printf("draw %u %u %u\n", current_program(), vertices, fragments);
}

static void draw_arrays(GLenum mode, GLint first, GLsizei count)
{
    const GLuint query = begin_draw();
    glDrawArrays(mode, first, count);
    end_draw(query, (GLuint)count);
}

static void draw_arrays_indirect(GLenum mode, const void *offset)
{
    const GLuint *command = map(GL_DRAW_INDIRECT_BUFFER, offset, 2 * sizeof(GLuint));
    const GLuint vertices = command[0] * command[1];
    glUnmapBuffer(GL_DRAW_INDIRECT_BUFFER);
    const GLuint query = begin_draw();
    glDrawArraysIndirect(mode, offset);
    end_draw(query, vertices);
}

/* Mali shades each vertex in the range of the indices once. */
static void draw_elements_instanced(GLenum mode, GLsizei count, GLenum type, const void *offset,
                                    GLsizei instances)
{
    require(type == GL_UNSIGNED_SHORT, "only 16-bit indices are traced");
    const GLushort *indices =
        map(GL_ELEMENT_ARRAY_BUFFER, offset, (size_t)count * sizeof(GLushort));
    GLuint least = UINT16_MAX, most = 0;
    for (GLsizei i = 0; i < count; i++) {
        least = indices[i] < least ? indices[i] : least;
        most = indices[i] > most ? indices[i] : most;
    }
    glUnmapBuffer(GL_ELEMENT_ARRAY_BUFFER);
    const GLuint query = begin_draw();
    glDrawElementsInstanced(mode, count, type, offset, instances);
    end_draw(query, (most - least + 1) * (GLuint)instances);
}

static void untraced(void)
{
    require(false, "the renderer draws or dispatches with a call that trace.c does not know");
}

terrain_gl_function trace_get_proc_address(const char *name)
{
    static const struct {
        const char *name;
        terrain_gl_function function;
    } traced[] = {
        {"glShaderSource", (terrain_gl_function)shader_source},
        {"glAttachShader", (terrain_gl_function)attach_shader},
        {"glDispatchCompute", (terrain_gl_function)dispatch_compute},
        {"glDrawArrays", (terrain_gl_function)draw_arrays},
        {"glDrawArraysIndirect", (terrain_gl_function)draw_arrays_indirect},
        {"glDrawElementsInstanced", (terrain_gl_function)draw_elements_instanced},
        {"glDispatchComputeIndirect", untraced},
        {"glDrawArraysInstanced", untraced},
        {"glDrawElements", untraced},
        {"glDrawElementsIndirect", untraced},
        {"glDrawRangeElements", untraced},
    };
    for (size_t i = 0; i < sizeof traced / sizeof *traced; i++)
        if (strcmp(name, traced[i].name) == 0)
            return traced[i].function;
    return eglGetProcAddress(name);
}
