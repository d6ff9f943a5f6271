#include "gl/support/host_state.h"

enum {
    TEXTURE_UNITS = 48,
    UNIFORM_BINDINGS = 24,
    STORAGE_BINDINGS = 8,
    IMAGE_UNITS = 8,
    DRAW_BUFFERS = 4
};

/* ES 3.1 has one blend state for all draw buffers. */
static bool blends_by_buffer(void)
{
    GLint major, minor;
    glGetIntegerv(GL_MAJOR_VERSION, &major);
    glGetIntegerv(GL_MINOR_VERSION, &minor);
    return major > 3 || minor >= 2;
}

/* Desktop OpenGL's: the logic operation, primitive restart, and the first two clip distances. */
static const GLenum desktop_switches[] = {0x0BF2, 0x8F9D, 0x3000, 0x3001};

static const GLenum hostile_switches[] = {GL_BLEND,
                                          GL_CULL_FACE,
                                          GL_DITHER,
                                          GL_POLYGON_OFFSET_FILL,
                                          GL_PRIMITIVE_RESTART_FIXED_INDEX,
                                          GL_RASTERIZER_DISCARD,
                                          GL_SAMPLE_ALPHA_TO_COVERAGE,
                                          GL_SAMPLE_COVERAGE,
                                          GL_SAMPLE_MASK};

static const GLenum unpack_values[] = {GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT,
                                       GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS,
                                       GL_UNPACK_SKIP_IMAGES};

static const GLenum buffer_targets[][2] = {
    {GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING},
    {GL_ELEMENT_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER_BINDING},
    {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING},
    {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING},
    {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING},
    {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING},
    {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
    {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING},
    {GL_DRAW_INDIRECT_BUFFER, GL_DRAW_INDIRECT_BUFFER_BINDING},
    {GL_DISPATCH_INDIRECT_BUFFER, GL_DISPATCH_INDIRECT_BUFFER_BINDING},
    {GL_ATOMIC_COUNTER_BUFFER, GL_ATOMIC_COUNTER_BUFFER_BINDING},
};

static GLuint make_buffer(void)
{
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, 16384, NULL, GL_STATIC_DRAW);
    return buffer;
}

static void bind_textures(void)
{
    GLuint sampler;
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_MIRRORED_REPEAT);
    glSamplerParameterf(sampler, GL_TEXTURE_MIN_LOD, 3);
    for (GLuint unit = 0; unit < TEXTURE_UNITS; unit++) {
        GLuint textures[2];
        glGenTextures(2, textures);
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, textures[0]);
        glBindTexture(GL_TEXTURE_2D_ARRAY, textures[1]);
        glTexStorage3D(GL_TEXTURE_2D_ARRAY, 2, GL_R32F, 2, 2, 3);
        glBindSampler(unit, sampler);
        if (unit < IMAGE_UNITS)
            glBindImageTexture(unit, textures[1], 1, GL_FALSE, 2, GL_READ_WRITE, GL_R32F);
    }
    glActiveTexture(GL_TEXTURE7);
}

static void bind_buffers(void)
{
    GLuint vertex_array;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    const GLuint ranges = make_buffer();
    glEnableVertexAttribArray(1);
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, 20, NULL);
    for (GLuint i = 0; i < UNIFORM_BINDINGS; i++)
        glBindBufferRange(GL_UNIFORM_BUFFER, i, ranges, 256 * (GLintptr)(i + 1), 32);
    for (GLuint i = 0; i < STORAGE_BINDINGS; i++)
        glBindBufferRange(GL_SHADER_STORAGE_BUFFER, i, ranges, 512 * (GLintptr)i, 64);
    glBindBufferBase(GL_UNIFORM_BUFFER, 1, ranges);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, ranges);
    for (size_t i = COUNT(buffer_targets); i-- > 0;)
        glBindBuffer(buffer_targets[i][0], make_buffer());
}

static void set_switches(void (*set)(GLenum))
{
    for (size_t i = 0; i < COUNT(hostile_switches); i++)
        set(hostile_switches[i]);
    for (size_t i = 0; context_is_desktop() && i < COUNT(desktop_switches); i++)
        set(desktop_switches[i]);
}

void host_state_make_hostile(void)
{
    bind_textures();
    bind_buffers();
    glUseProgram(context_compute_program("layout(local_size_x = 1) in; void main() {}"));
    glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
    for (size_t i = 0; i < COUNT(unpack_values); i++)
        glPixelStorei(unpack_values[i], 3 + 2 * (GLint)i);

    set_switches(glEnable);
    glDisable(GL_DEPTH_TEST);
    glBlendFuncSeparate(GL_DST_COLOR, GL_SRC_COLOR, GL_ZERO, GL_DST_ALPHA);
    glBlendEquationSeparate(GL_FUNC_REVERSE_SUBTRACT, GL_MIN);
    glFrontFace(GL_CW);
    glCullFace(GL_FRONT_AND_BACK);
    glDepthFunc(GL_NEVER);
    glDepthMask(GL_FALSE);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glPolygonOffset(40, 9000);
    glSampleCoverage(0, GL_FALSE);
    glSampleMaski(0, 0);

    /* As a deferred renderer leaves them: different for each draw buffer. */
    if (!blends_by_buffer())
        return;
    glDisablei(GL_BLEND, 1);
    glColorMaski(2, GL_TRUE, GL_FALSE, GL_TRUE, GL_FALSE);
    glBlendFunci(3, GL_ONE, GL_ONE);
    glBlendEquationi(3, GL_MAX);
}

void host_state_relent(void)
{
    set_switches(glDisable);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

static void note(host_state *state, GLenum name, GLuint index, double value)
{
    assert_true(state->count < COUNT(state->entries));
    state->entries[state->count].name = name;
    state->entries[state->count].index = index;
    state->entries[state->count++].value = value;
}

/* No value has more than four parts. */
static void note_values(host_state *state, GLuint index, const GLenum *names, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        GLfloat parts[4] = {0};
        glGetFloatv(names[i], parts);
        note(state, names[i], index, parts[0] + 3.0 * parts[1] + 7.0 * parts[2] + 17.0 * parts[3]);
    }
}

static void note_indexed(host_state *state, GLuint indices, const GLenum *names, size_t count)
{
    for (size_t i = 0; i < count * indices; i++) {
        GLint64 parts[4] = {0};
        glGetInteger64i_v(names[i % count], (GLuint)(i / count), parts);
        note(state, names[i % count], (GLuint)(i / count),
             (double)(parts[0] + 3 * parts[1] + 7 * parts[2] + 17 * parts[3]));
    }
}

#define NAMES(...) (const GLenum[]){__VA_ARGS__}, COUNT(((const GLenum[]){__VA_ARGS__}))

void host_state_record(host_state *state)
{
    state->count = 0;
    note_values(state, 0,
                NAMES(GL_CURRENT_PROGRAM, GL_VERTEX_ARRAY_BINDING, GL_ACTIVE_TEXTURE,
                      GL_DRAW_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER_BINDING, GL_VIEWPORT,
                      GL_SCISSOR_BOX, GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_DEPTH_TEST,
                      GL_DEPTH_FUNC, GL_DEPTH_WRITEMASK, GL_DEPTH_RANGE, GL_FRONT_FACE,
                      GL_CULL_FACE_MODE, GL_BLEND_COLOR, GL_POLYGON_OFFSET_FACTOR,
                      GL_POLYGON_OFFSET_UNITS, GL_UNPACK_ALIGNMENT, GL_PACK_ALIGNMENT));
    note_values(state, 0, unpack_values, COUNT(unpack_values));
    for (size_t i = 0; i < COUNT(hostile_switches); i++)
        note(state, hostile_switches[i], 0, glIsEnabled(hostile_switches[i]));
    for (size_t i = 0; context_is_desktop() && i < COUNT(desktop_switches); i++)
        note(state, desktop_switches[i], 0, glIsEnabled(desktop_switches[i]));
    for (size_t i = 0; i < COUNT(buffer_targets); i++)
        note_values(state, 0, &buffer_targets[i][1], 1);

    note_indexed(state, UNIFORM_BINDINGS,
                 NAMES(GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE));
    note_indexed(state, STORAGE_BINDINGS,
                 NAMES(GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START,
                       GL_SHADER_STORAGE_BUFFER_SIZE));
    note_indexed(state, IMAGE_UNITS,
                 NAMES(GL_IMAGE_BINDING_NAME, GL_IMAGE_BINDING_LEVEL, GL_IMAGE_BINDING_LAYERED,
                       GL_IMAGE_BINDING_LAYER, GL_IMAGE_BINDING_ACCESS, GL_IMAGE_BINDING_FORMAT));
    static const GLenum blending[] = {
        GL_COLOR_WRITEMASK, GL_BLEND_SRC_RGB,      GL_BLEND_DST_RGB,       GL_BLEND_SRC_ALPHA,
        GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};
    if (blends_by_buffer()) {
        note_indexed(state, DRAW_BUFFERS, blending, COUNT(blending));
        for (GLuint i = 0; i < DRAW_BUFFERS; i++)
            note(state, GL_BLEND, i, glIsEnabledi(GL_BLEND, i));
    } else {
        note_values(state, 0, blending, COUNT(blending));
        note(state, GL_BLEND, 0, glIsEnabled(GL_BLEND));
    }
    note_indexed(state, 4, NAMES(GL_VERTEX_BINDING_STRIDE, GL_VERTEX_BINDING_DIVISOR));

    GLint active;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (GLuint unit = 0; unit < TEXTURE_UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        note_values(state, unit,
                    NAMES(GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_2D_ARRAY, GL_TEXTURE_BINDING_3D,
                          GL_SAMPLER_BINDING));
    }
    glActiveTexture((GLenum)active);
}

void host_state_check(const host_state *before, const char *call)
{
    static host_state after;
    host_state_record(&after);
    for (size_t i = 0; i < before->count; i++)
        if (after.entries[i].value != before->entries[i].value)
            FAIL("%s changed state 0x%04X[%u] from %g to %g", call, before->entries[i].name,
                 before->entries[i].index, before->entries[i].value, after.entries[i].value);
}
