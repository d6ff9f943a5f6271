#include "gpu/guard.h"

#include <string.h>

/* State that only desktop OpenGL has. */
#define GL_UNPACK_SWAP_BYTES 0x0CF0
#define GL_COLOR_LOGIC_OP 0x0BF2
#define GL_PRIMITIVE_RESTART 0x8F9D
#define GL_CLIP_DISTANCE0 0x3000

static const GLenum texture_targets[][2] = {
    {GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
    {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY},
};

static const GLenum buffer_targets[][2] = {
    {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING},
    {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING},
    {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING},
    {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING},
    {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING},
    {GL_DRAW_INDIRECT_BUFFER, GL_DRAW_INDIRECT_BUFFER_BINDING},
    {GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING},
};

static const GLenum uniform_range[] = {GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START,
                                       GL_UNIFORM_BUFFER_SIZE};
static const GLenum storage_range[] = {GL_SHADER_STORAGE_BUFFER_BINDING,
                                       GL_SHADER_STORAGE_BUFFER_START,
                                       GL_SHADER_STORAGE_BUFFER_SIZE};

static const GLenum image_state[] = {GL_IMAGE_BINDING_NAME,    GL_IMAGE_BINDING_LEVEL,
                                     GL_IMAGE_BINDING_LAYERED, GL_IMAGE_BINDING_LAYER,
                                     GL_IMAGE_BINDING_ACCESS,  GL_IMAGE_BINDING_FORMAT};

/* The last is desktop OpenGL's. */
static const GLenum unpack_state[] = {
    GL_UNPACK_ALIGNMENT,   GL_UNPACK_ROW_LENGTH,  GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_ROWS,
    GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_IMAGES, GL_UNPACK_SWAP_BYTES};

/* All are turned off, and blending too; the last ten are desktop OpenGL's. The scissor and stencil
 * tests stay as the game set them, since they say where to draw. */
static const GLenum switches[] = {
    GL_CULL_FACE,
    GL_DEPTH_TEST,
    GL_DITHER,
    GL_POLYGON_OFFSET_FILL,
    GL_PRIMITIVE_RESTART_FIXED_INDEX,
    GL_RASTERIZER_DISCARD,
    GL_SAMPLE_ALPHA_TO_COVERAGE,
    GL_SAMPLE_COVERAGE,
    GL_SAMPLE_MASK,
    GL_COLOR_LOGIC_OP,
    GL_PRIMITIVE_RESTART,
    GL_CLIP_DISTANCE0,
    GL_CLIP_DISTANCE0 + 1,
    GL_CLIP_DISTANCE0 + 2,
    GL_CLIP_DISTANCE0 + 3,
    GL_CLIP_DISTANCE0 + 4,
    GL_CLIP_DISTANCE0 + 5,
    GL_CLIP_DISTANCE0 + 6,
    GL_CLIP_DISTANCE0 + 7,
};

static const GLenum blend_state[] = {GL_BLEND_SRC_RGB,      GL_BLEND_DST_RGB,
                                     GL_BLEND_SRC_ALPHA,    GL_BLEND_DST_ALPHA,
                                     GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};

static size_t unpack_count(const trn_gpu *gpu)
{
    return TRN_COUNT(unpack_state) - (gpu->desktop ? 0 : 1);
}

static size_t switch_count(const trn_gpu *gpu)
{
    return TRN_COUNT(switches) - (gpu->desktop ? 0 : 10);
}

static void save_ranges(const trn_gl *gl, const GLenum names[3], trn_buffer_range *ranges,
                        GLuint count)
{
    for (GLuint i = 0; i < count; i++) {
        ranges[i] = (trn_buffer_range){0};
        gl->GetIntegeri_v(names[0], i, &ranges[i].buffer);
        if (ranges[i].buffer) {
            gl->GetInteger64i_v(names[1], i, &ranges[i].start);
            gl->GetInteger64i_v(names[2], i, &ranges[i].size);
        }
    }
}

static void restore_ranges(const trn_gl *gl, GLenum target, const trn_buffer_range *ranges,
                           GLuint count)
{
    for (GLuint i = 0; i < count; i++) {
        if (ranges[i].size)
            gl->BindBufferRange(target, i, (GLuint)ranges[i].buffer, (GLintptr)ranges[i].start,
                                (GLsizeiptr)ranges[i].size);
        else
            gl->BindBufferBase(target, i, (GLuint)ranges[i].buffer);
    }
}

static void save_bindings(trn_guard *guard, const trn_gl *gl)
{
    gl->GetIntegerv(GL_CURRENT_PROGRAM, &guard->program);
    gl->GetIntegerv(GL_VERTEX_ARRAY_BINDING, &guard->vertex_array);
    gl->GetIntegerv(GL_ACTIVE_TEXTURE, &guard->active_texture);
    for (GLuint unit = 0; unit < TRN_TEXTURE_UNITS; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->GetIntegerv(GL_SAMPLER_BINDING, &guard->samplers[unit]);
        for (size_t i = 0; i < TRN_COUNT(texture_targets); i++)
            gl->GetIntegerv(texture_targets[i][1], &guard->textures[unit][i]);
    }
    for (size_t i = 0; i < TRN_COUNT(buffer_targets); i++)
        gl->GetIntegerv(buffer_targets[i][1], &guard->buffers[i]);
    save_ranges(gl, uniform_range, guard->uniform_ranges, TRN_UNIFORM_BINDINGS);
}

static void restore_bindings(const trn_guard *guard, const trn_gl *gl)
{
    restore_ranges(gl, GL_UNIFORM_BUFFER, guard->uniform_ranges, TRN_UNIFORM_BINDINGS);
    for (size_t i = 0; i < TRN_COUNT(buffer_targets); i++)
        gl->BindBuffer(buffer_targets[i][0], (GLuint)guard->buffers[i]);
    for (GLuint unit = 0; unit < TRN_TEXTURE_UNITS; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        if (guard->samplers[unit])
            gl->BindSampler(unit, (GLuint)guard->samplers[unit]);
        for (size_t i = 0; i < TRN_COUNT(texture_targets); i++)
            gl->BindTexture(texture_targets[i][0], (GLuint)guard->textures[unit][i]);
    }
    gl->ActiveTexture((GLenum)guard->active_texture);
    gl->BindVertexArray((GLuint)guard->vertex_array);
    /* A program that the game deleted while using it ended when ours took its place. */
    const GLuint program = (GLuint)guard->program;
    gl->UseProgram(program && gl->IsProgram(program) ? program : 0);
}

static void save_compute(trn_guard *guard, const trn_gpu *gpu)
{
    const trn_gl *gl = &gpu->gl;
    save_ranges(gl, storage_range, guard->storage_ranges, TRN_STORAGE_BINDINGS);
    for (GLuint unit = 0; unit < TRN_IMAGE_UNITS; unit++)
        for (size_t i = 0; i < TRN_COUNT(image_state); i++)
            gl->GetIntegeri_v(image_state[i], unit, &guard->images[unit][i]);
    for (size_t i = 0; i < unpack_count(gpu); i++)
        gl->GetIntegerv(unpack_state[i], &guard->unpack[i]);
}

static void restore_compute(const trn_guard *guard, const trn_gpu *gpu)
{
    const trn_gl *gl = &gpu->gl;
    restore_ranges(gl, GL_SHADER_STORAGE_BUFFER, guard->storage_ranges, TRN_STORAGE_BINDINGS);
    for (GLuint unit = 0; unit < TRN_IMAGE_UNITS; unit++) {
        const GLint *image = guard->images[unit];
        /* Some ES drivers start an empty unit at desktop OpenGL's GL_R8, which they then refuse. */
        const bool refused = !gpu->desktop && !image[0] && image[5] == GL_R8;
        gl->BindImageTexture(unit, (GLuint)image[0], image[1], (GLboolean)image[2], image[3],
                             (GLenum)image[4], refused ? GL_R32UI : (GLenum)image[5]);
    }
    for (size_t i = 0; i < unpack_count(gpu); i++)
        gl->PixelStorei(unpack_state[i], guard->unpack[i]);
}

static void save_blending(trn_blending *saved, const trn_gpu *gpu)
{
    const trn_gl *gl = &gpu->gl;
    saved->enabled = gl->IsEnabled(GL_BLEND);
    gl->GetBooleanv(GL_COLOR_WRITEMASK, saved->color_mask);
    for (size_t i = 0; i < TRN_COUNT(blend_state); i++)
        gl->GetIntegerv(blend_state[i], &saved->factors_and_equations[i]);

    for (GLuint buffer = 1; buffer < gpu->indexed.draw_buffers; buffer++) {
        saved[buffer].enabled = gpu->indexed.IsEnabledi(GL_BLEND, buffer);
        gl->GetBooleani_v(GL_COLOR_WRITEMASK, buffer, saved[buffer].color_mask);
        for (size_t i = 0; i < TRN_COUNT(blend_state); i++)
            gl->GetIntegeri_v(blend_state[i], buffer, &saved[buffer].factors_and_equations[i]);
    }
}

/* The plain calls set every draw buffer; those that differed from the first are then put right. */
static void restore_blending(const trn_blending *saved, const trn_gpu *gpu)
{
    const trn_gl *gl = &gpu->gl;
    const GLenum *blend = (const GLenum *)saved->factors_and_equations;
    const GLboolean *mask = saved->color_mask;
    (saved->enabled ? gl->Enable : gl->Disable)(GL_BLEND);
    gl->BlendFuncSeparate(blend[0], blend[1], blend[2], blend[3]);
    gl->BlendEquationSeparate(blend[4], blend[5]);
    gl->ColorMask(mask[0], mask[1], mask[2], mask[3]);

    const trn_indexed_gl *indexed = &gpu->indexed;
    for (GLuint buffer = 1; buffer < indexed->draw_buffers; buffer++) {
        if (memcmp(&saved[buffer], saved, sizeof *saved) == 0)
            continue;
        blend = (const GLenum *)saved[buffer].factors_and_equations;
        mask = saved[buffer].color_mask;
        (saved[buffer].enabled ? indexed->Enablei : indexed->Disablei)(GL_BLEND, buffer);
        indexed->BlendFuncSeparatei(buffer, blend[0], blend[1], blend[2], blend[3]);
        indexed->BlendEquationSeparatei(buffer, blend[4], blend[5]);
        indexed->ColorMaski(buffer, mask[0], mask[1], mask[2], mask[3]);
    }
}

static void save_draw(trn_guard *guard, const trn_gpu *gpu)
{
    const trn_gl *gl = &gpu->gl;
    for (size_t i = 0; i < switch_count(gpu); i++)
        guard->switches[i] = gl->IsEnabled(switches[i]);
    save_blending(guard->blending, gpu);
    gl->GetBooleanv(GL_DEPTH_WRITEMASK, &guard->depth_mask);
    gl->GetIntegerv(GL_DEPTH_FUNC, &guard->depth_function);
    gl->GetIntegerv(GL_CULL_FACE_MODE, &guard->cull_face);
    gl->GetIntegerv(GL_FRONT_FACE, &guard->front_face);
    gl->GetFloatv(GL_POLYGON_OFFSET_FACTOR, &guard->polygon_offset[0]);
    gl->GetFloatv(GL_POLYGON_OFFSET_UNITS, &guard->polygon_offset[1]);
}

static void restore_draw(const trn_guard *guard, const trn_gpu *gpu)
{
    const trn_gl *gl = &gpu->gl;
    for (size_t i = 0; i < switch_count(gpu); i++)
        (guard->switches[i] ? gl->Enable : gl->Disable)(switches[i]);
    restore_blending(guard->blending, gpu);
    gl->DepthMask(guard->depth_mask);
    gl->DepthFunc((GLenum)guard->depth_function);
    gl->CullFace((GLenum)guard->cull_face);
    gl->FrontFace((GLenum)guard->front_face);
    gl->PolygonOffset(guard->polygon_offset[0], guard->polygon_offset[1]);
}

void trn_guard_enter(trn_guard *guard, const trn_gpu *gpu, trn_guard_scope scope, bool restores)
{
    const trn_gl *gl = &gpu->gl;
    guard->scope = scope;
    guard->restores = restores;
    if (restores) {
        save_bindings(guard, gl);
        (scope == TRN_GUARD_COMPUTE ? save_compute : save_draw)(guard, gpu);
    }
    for (GLuint unit = 0; unit < TRN_TEXTURE_UNITS; unit++)
        if (!restores || guard->samplers[unit])
            gl->BindSampler(unit, 0);
    if (scope == TRN_GUARD_COMPUTE) {
        /* Earlier draws may still read what the coming dispatches will write. */
        gl->MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
        gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
        for (size_t i = 0; i < unpack_count(gpu); i++)
            gl->PixelStorei(unpack_state[i], unpack_state[i] == GL_UNPACK_ALIGNMENT ? 4 : 0);
    } else {
        gl->Disable(GL_BLEND);
        for (size_t i = 0; i < switch_count(gpu); i++)
            gl->Disable(switches[i]);
    }
}

void trn_guard_leave(const trn_guard *guard, const trn_gpu *gpu)
{
    if (!guard->restores)
        return;
    (guard->scope == TRN_GUARD_COMPUTE ? restore_compute : restore_draw)(guard, gpu);
    restore_bindings(guard, &gpu->gl);
}
