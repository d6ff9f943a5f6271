#include "trace.h"

#include "failure.h"
#include "geometry.h"
#include "resources.h"
#include "twins.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <inttypes.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* As in probe.glsl. */
enum {
    COUNTERS = 4096,
    CACHE_LINES = 1024,
    FIRST_BINDING = 7,
    WARP = 8
};

enum {
    PROBE_BUFFER,
    DEPTH_BUFFER,
    POSITION_BUFFER,
    BUFFER_COUNT
};

typedef struct probe_block {
    uint32_t width, tests_depth, writes_depth, first_vertex, vertex_count;
    uint32_t counts[COUNTERS], cache[CACHE_LINES], texel_bytes[RESOURCES_SAMPLERS];
} probe_block;

/* A draw, whichever call made it. */
typedef struct draw_call {
    GLenum mode, index_type; /* 0 without indices */
    uint32_t count, instances;
    uintptr_t first; /* a vertex; or with indices, their offset in bytes */
    int32_t base_vertex;
} draw_call;

static struct {
    GLuint buffers[BUFFER_COUNT];
    GLint framebuffer;
    uint32_t width, height;
    bool reporting;
    GLint image_bytes;
    probe_block block;
    void (*write_buffer)(GLuint, GLsizeiptr, const void *, GLenum);
    void (*read_buffer)(GLuint, GLintptr, GLsizeiptr, void *);
} trace;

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
    void *memory = calloc(count + 1, size);
    require(memory, "out of memory");
    return memory;
}

static void fill(int buffer, size_t size, const void *data)
{
    trace.write_buffer(trace.buffers[buffer], (GLsizeiptr)size, data, GL_DYNAMIC_READ);
}

static void read_back(GLuint buffer, uintptr_t offset, size_t size, void *data)
{
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    trace.read_buffer(buffer, (GLintptr)offset, (GLsizeiptr)size, data);
}

static terrain_result open_desktop_context(headless *target, terrain_error *error)
{
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
    target->display =
        eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    if (eglInitialize(target->display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API))
        target->context =
            eglCreateContext(target->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    if (!target->context ||
        !eglMakeCurrent(target->display, EGL_NO_SURFACE, EGL_NO_SURFACE, target->context) ||
        !gladLoadGLES2(eglGetProcAddress))
        return FAILURE(error, TERRAIN_ERROR_UNSUPPORTED, "Mesa offers no OpenGL 4.5 context");
    return TERRAIN_OK;
}

terrain_result trace_open(headless *target, uint32_t width, uint32_t height, terrain_error *error)
{
    TRY(open_desktop_context(target, error));
    TRY(headless_resize(target, width, height, 1, error));
    trace.write_buffer =
        (void (*)(GLuint, GLsizeiptr, const void *, GLenum))eglGetProcAddress("glNamedBufferData");
    trace.read_buffer = (void (*)(GLuint, GLintptr, GLsizeiptr, void *))eglGetProcAddress(
        "glGetNamedBufferSubData");
    trace.framebuffer = resources_integer(GL_DRAW_FRAMEBUFFER_BINDING);
    trace.width = width;
    trace.height = height;
    glGenBuffers(BUFFER_COUNT, trace.buffers);
    for (GLuint i = 0; i < BUFFER_COUNT; i++) {
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, FIRST_BINDING + i, trace.buffers[i]);
        fill((int)i, sizeof trace.block, &trace.block);
    }
    return TERRAIN_OK;
}

void trace_clear(void)
{
    glViewport(0, 0, (GLsizei)trace.width, (GLsizei)trace.height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    const size_t pixels = (size_t)trace.width * trace.height;
    float *depths = allocate(pixels, sizeof *depths);
    for (size_t i = 0; i < pixels; i++)
        depths[i] = 1;
    fill(DEPTH_BUFFER, pixels * sizeof *depths, depths);
    free(depths);
}

void trace_report(bool on)
{
    trace.reporting = on;
    trace.block = (probe_block){0};
    fill(PROBE_BUFFER, sizeof trace.block, &trace.block);
}

void trace_end_phase(const char *name, int frames, int updates)
{
    printf("{\"phase\": \"%s\", \"frames\": %d, \"updates\": %d}\n", name, frames, updates);
}

static void shader_source(GLuint shader, GLsizei count, const GLchar *const *texts,
                          const GLint *lengths)
{
    size_t total = 0;
    for (GLsizei i = 0; i < count; i++)
        total += lengths && lengths[i] >= 0 ? (size_t)lengths[i] : strlen(texts[i]);
    GLint type = 0;
    glGetShaderiv(shader, GL_SHADER_TYPE, &type);
    require(type != GL_COMPUTE_SHADER || twins_add(shader, count, texts), "too many shaders");
    printf("{\"shader\": %u, \"stage\": \"%s\", \"length\": %zu}\n", shader,
           type == GL_COMPUTE_SHADER  ? "compute"
           : type == GL_VERTEX_SHADER ? "vertex"
                                      : "fragment",
           total);
    for (GLsizei i = 0; i < count; i++)
        printf("%.*s", lengths ? lengths[i] : -1, texts[i]);
    fflush(stdout);

    char line[32];
    require(fgets(line, sizeof line, stdin), "no answer: run scripts/phone-model instead");
    const size_t length = strtoul(line, NULL, 10);
    char *answer = allocate(length, 1);
    require(fread(answer, 1, length, stdin) == length, "the answer was cut short");
    glShaderSource(shader, 1, &(const GLchar *){answer}, NULL);
    free(answer);
}

static void attach_shader(GLuint program, GLuint shader)
{
    printf("{\"attach\": %u, \"program\": %u}\n", shader, program);
    glAttachShader(program, shader);
    require(twins_attach(program, shader), "too many programs");
}

static void start_counting(const probe_block *block)
{
    trace.block = *block;
    trace.image_bytes = resources_texel_bytes((GLuint)resources_integer(GL_CURRENT_PROGRAM),
                                              trace.block.texel_bytes);
    fill(PROBE_BUFFER, sizeof trace.block, &trace.block);
}

/* Starts a report's line, up to the inside of "work". */
static GLuint print_counts(void)
{
    const GLuint program = (GLuint)resources_integer(GL_CURRENT_PROGRAM);
    read_back(trace.buffers[PROBE_BUFFER], 0, sizeof trace.block, &trace.block);
    printf("{\"program\": %u, \"counts\": [", program);
    for (int i = 0, printed = 0; i < COUNTERS; i++)
        if (trace.block.counts[i])
            printf("%s[%d, %u]", printed++ ? ", " : "", i, trace.block.counts[i]);
    printf("], \"storage\": [");
    resources_print_storage(program, FIRST_BINDING);
    printf("], \"image_bytes\": %d, \"work\": {", trace.image_bytes);
    return program;
}

static void dispatch_compute(GLuint x, GLuint y, GLuint z)
{
    if (!trace.reporting) {
        twins_dispatch(x, y, z);
        return;
    }
    start_counting(&(probe_block){0});
    glDispatchCompute(x, y, z);
    const GLuint program = print_counts();
    GLint group[3];
    glGetProgramiv(program, GL_COMPUTE_WORK_GROUP_SIZE, group);
    const uint64_t warps = (uint64_t)(group[0] * group[1] * group[2] + WARP - 1) / WARP * x * y * z;
    printf("\"dispatches\": 1, \"lanes\": %" PRIu64 "}}\n", warps * WARP);
}

static size_t index_size(GLenum type)
{
    return type == GL_UNSIGNED_INT ? 4 : type == GL_UNSIGNED_SHORT ? 2 : type != 0;
}

/* Returns the call's indices, counted from the lowest, which goes into `lowest`. */
static uint32_t *read_indices(const draw_call *call, uint32_t *lowest, uint32_t *vertices)
{
    const size_t size = index_size(call->index_type);
    uint8_t *bytes = allocate(call->count, 4);
    if (size)
        read_back((GLuint)resources_integer(GL_ELEMENT_ARRAY_BUFFER_BINDING), call->first,
                  call->count * size, bytes);
    const bool restarts = size && glIsEnabled(GL_PRIMITIVE_RESTART_FIXED_INDEX);
    uint32_t *indices = allocate(call->count, sizeof *indices), highest = 0;
    *lowest = UINT32_MAX;
    for (uint32_t i = 0; i < call->count; i++) {
        indices[i] = size ? 0 : (uint32_t)call->first + i;
        memcpy(&indices[i], bytes + i * size, size); /* little-endian */
        if (restarts && indices[i] == UINT32_MAX >> (32 - 8 * size)) {
            indices[i] = GEOMETRY_RESTART;
            continue;
        }
        *lowest = indices[i] < *lowest ? indices[i] : *lowest;
        highest = indices[i] > highest ? indices[i] : highest;
    }
    for (uint32_t i = 0; i < call->count; i++)
        indices[i] -= indices[i] == GEOMETRY_RESTART ? 0 : *lowest;
    *vertices = highest >= *lowest ? highest - *lowest + 1 : 0;
    free(bytes);
    return indices;
}

static geometry_draw describe_state(GLenum mode)
{
    require(mode != GL_TRIANGLE_FAN && mode != GL_LINE_LOOP, "fans and loops are not traced");
    GLint viewport[4];
    glGetIntegerv(GL_VIEWPORT, viewport);
    const bool anticlockwise = (resources_integer(GL_FRONT_FACE) == GL_CCW) ==
                               (resources_integer(GL_CULL_FACE_MODE) == GL_FRONT);
    return (geometry_draw){.corners = mode == GL_POINTS     ? 1
                                      : mode < GL_TRIANGLES ? 2
                                                            : 3,
                           .strip = mode == GL_TRIANGLE_STRIP || mode == GL_LINE_STRIP,
                           .culled_winding = !glIsEnabled(GL_CULL_FACE) ? 0
                                             : anticlockwise            ? 1
                                                                        : -1,
                           .width = (float)viewport[2],
                           .height = (float)viewport[3]};
}

static void issue(const draw_call *call)
{
    typedef void draw_indexed(GLenum, GLsizei, GLenum, const void *, GLsizei, GLint);
    if (call->index_type)
        ((draw_indexed *)eglGetProcAddress("glDrawElementsInstancedBaseVertex"))(
            call->mode, (GLsizei)call->count, call->index_type, (const void *)call->first,
            (GLsizei)call->instances, call->base_vertex);
    else
        glDrawArraysInstanced(call->mode, (GLint)call->first, (GLsizei)call->count,
                              (GLsizei)call->instances);
}

static void draw(draw_call call)
{
    if (!trace.reporting) {
        issue(&call);
        return;
    }
    geometry_draw shape = describe_state(call.mode);
    uint32_t lowest, *indices = read_indices(&call, &lowest, &shape.vertices);
    const size_t vertex_count = (size_t)shape.vertices * call.instances;
    float(*positions)[4] = allocate(vertex_count, sizeof *positions);
    const bool main_picture = resources_integer(GL_DRAW_FRAMEBUFFER_BINDING) == trace.framebuffer;
    const bool tests = main_picture && glIsEnabled(GL_DEPTH_TEST);
    start_counting(
        &(probe_block){.width = main_picture ? trace.width : 0,
                       .tests_depth = tests && resources_integer(GL_DEPTH_FUNC) != GL_ALWAYS,
                       .writes_depth = tests && resources_integer(GL_DEPTH_WRITEMASK),
                       .first_vertex = lowest + (uint32_t)call.base_vertex,
                       .vertex_count = shape.vertices});
    fill(POSITION_BUFFER, (vertex_count + 1) * sizeof *positions, positions);
    issue(&call);
    read_back(trace.buffers[POSITION_BUFFER], 0, vertex_count * sizeof *positions, positions);

    geometry_counts counts;
    shape.indices = indices;
    shape.index_count = call.count;
    shape.instances = call.instances;
    shape.positions = (const float(*)[4])positions;
    require(geometry_count(&shape, &counts), "out of memory");
    print_counts();
    printf("\"draws\": 1, \"positions\": %" PRIu64 ", \"varyings\": %" PRIu64
           ", \"triangles\": %" PRIu64 ", \"visible\": %" PRIu64 ", \"tile_entries\": %" PRIu64
           ", \"input_bytes\": %" PRIu64 ", \"offscreen_pixels\": %.0f}}\n",
           counts.positions, counts.varyings, counts.triangles, counts.visible, counts.tile_entries,
           call.instances ? resources_attribute_bytes(shape.vertices, call.instances) +
                                call.count * index_size(call.index_type)
                          : 0,
           main_picture ? 0 : shape.width * shape.height);
    free(positions);
    free(indices);
}

static void draw_arrays_instanced(GLenum mode, GLint first, GLsizei count, GLsizei instances)
{
    draw((draw_call){mode, 0, (uint32_t)count, (uint32_t)instances, (uintptr_t)first, 0});
}

static void draw_elements_instanced(GLenum mode, GLsizei count, GLenum type, const void *offset,
                                    GLsizei instances)
{
    draw((draw_call){mode, type, (uint32_t)count, (uint32_t)instances, (uintptr_t)offset, 0});
}

static void draw_arrays(GLenum mode, GLint first, GLsizei count)
{
    draw_arrays_instanced(mode, first, count, 1);
}

static void draw_elements(GLenum mode, GLsizei count, GLenum type, const void *offset)
{
    draw_elements_instanced(mode, count, type, offset, 1);
}

static void draw_range_elements(GLenum mode, GLuint start, GLuint end, GLsizei count, GLenum type,
                                const void *offset)
{
    (void)start, (void)end;
    draw_elements(mode, count, type, offset);
}

static void draw_arrays_indirect(GLenum mode, const void *offset)
{
    uint32_t command[3];
    read_back((GLuint)resources_integer(GL_DRAW_INDIRECT_BUFFER_BINDING), (uintptr_t)offset,
              sizeof command, command);
    draw((draw_call){mode, 0, command[0], command[1], command[2], 0});
}

static void draw_elements_indirect(GLenum mode, GLenum type, const void *offset)
{
    uint32_t command[4];
    read_back((GLuint)resources_integer(GL_DRAW_INDIRECT_BUFFER_BINDING), (uintptr_t)offset,
              sizeof command, command);
    draw((draw_call){mode, type, command[0], command[1], command[2] * index_size(type),
                     (int32_t)command[3]});
}

static void dispatch_compute_indirect(GLintptr offset)
{
    GLuint groups[3];
    read_back((GLuint)resources_integer(GL_DISPATCH_INDIRECT_BUFFER_BINDING), (uintptr_t)offset,
              sizeof groups, groups);
    dispatch_compute(groups[0], groups[1], groups[2]);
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
        {"glDispatchComputeIndirect", (terrain_gl_function)dispatch_compute_indirect},
        {"glDrawArrays", (terrain_gl_function)draw_arrays},
        {"glDrawArraysInstanced", (terrain_gl_function)draw_arrays_instanced},
        {"glDrawArraysIndirect", (terrain_gl_function)draw_arrays_indirect},
        {"glDrawElements", (terrain_gl_function)draw_elements},
        {"glDrawRangeElements", (terrain_gl_function)draw_range_elements},
        {"glDrawElementsInstanced", (terrain_gl_function)draw_elements_instanced},
        {"glDrawElementsIndirect", (terrain_gl_function)draw_elements_indirect},
    };
    for (size_t i = 0; i < sizeof traced / sizeof *traced; i++)
        if (strcmp(name, traced[i].name) == 0)
            return traced[i].function;
    return eglGetProcAddress(name);
}
