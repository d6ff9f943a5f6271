#include "gpu/lazy.h"

#include <string.h>

enum {
    /* Of each staging buffer: more than an update uploads within the default budget. */
    STAGING_SIZE = 256 * 1024,
    ALIGNMENT = 16 /* of each upload in it: the largest texel */
};

terrain_result trn_lazy_create(trn_gpu *gpu, terrain_error *error)
{
    if (!gpu->is_lazy)
        return TERRAIN_OK;
    trn_lazy *lazy = &gpu->lazy;
    gpu->gl.GenVertexArrays(1, &lazy->no_vertices);
    TRN_TRY(trn_stream_create(gpu, "uploads", STAGING_SIZE, &lazy->staging, error));
    return trn_buffer_create(gpu, "an empty command", sizeof(GLuint[4]), (const GLuint[4]){0},
                             GL_STATIC_DRAW, &lazy->no_work, error);
}

void trn_lazy_destroy(trn_gpu *gpu)
{
    trn_lazy *lazy = &gpu->lazy;
    trn_vertex_array_destroy(gpu, &lazy->no_vertices);
    trn_buffer_destroy(gpu, &lazy->no_work);
    trn_stream_destroy(gpu, &lazy->staging);
}

/* The command is indirect, so that the driver cannot see that it is empty. A draw is made into the
 * game's framebuffer, if that is complete, since the code may depend on its formats. */
void trn_lazy_finish_program(trn_gpu *gpu, GLuint program, bool computes)
{
    const trn_gl *gl = &gpu->gl;
    if (!gpu->lazy.no_work.name ||
        (!computes && gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE))
        return;
    const GLenum target = computes ? GL_DISPATCH_INDIRECT_BUFFER : GL_DRAW_INDIRECT_BUFFER;
    GLint had_program = 0, had_vertices = 0, had_commands = 0;
    gl->GetIntegerv(GL_CURRENT_PROGRAM, &had_program);
    gl->GetIntegerv(GL_VERTEX_ARRAY_BINDING, &had_vertices);
    gl->GetIntegerv(computes ? GL_DISPATCH_INDIRECT_BUFFER_BINDING
                             : GL_DRAW_INDIRECT_BUFFER_BINDING,
                    &had_commands);

    gl->UseProgram(program);
    gl->BindVertexArray(gpu->lazy.no_vertices);
    gl->BindBuffer(target, gpu->lazy.no_work.name);
    if (computes)
        gl->DispatchComputeIndirect(0);
    else
        gl->DrawArraysIndirect(GL_TRIANGLES, NULL);

    gl->BindBuffer(target, (GLuint)had_commands);
    gl->BindVertexArray((GLuint)had_vertices);
    gl->UseProgram(gl->IsProgram((GLuint)had_program) ? (GLuint)had_program : 0);
}

void trn_lazy_place_buffer(trn_gpu *gpu, size_t size)
{
    if (!gpu->lazy.no_work.name || size < sizeof(GLuint))
        return;
    gpu->gl.BindBuffer(GL_COPY_READ_BUFFER, gpu->lazy.no_work.name);
    gpu->gl.CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, sizeof(GLuint));
}

/* Into the buffer that is bound to `target`. */
static bool write_mapped(const trn_gl *gl, GLenum target, size_t offset, size_t size,
                         GLbitfield access, const void *data)
{
    void *mapped =
        gl->MapBufferRange(target, (GLintptr)offset, (GLsizeiptr)size, GL_MAP_WRITE_BIT | access);
    if (!mapped)
        return false;
    memcpy(mapped, data, size);
    return gl->UnmapBuffer(target);
}

bool trn_lazy_refill_buffer(trn_gpu *gpu, const trn_buffer *buffer, size_t size, const void *data)
{
    if (!gpu->is_lazy)
        return false;
    gpu->gl.BindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
    return write_mapped(&gpu->gl, GL_COPY_WRITE_BUFFER, 0, size, GL_MAP_INVALIDATE_BUFFER_BIT,
                        data);
}

/* Copies texels into a staging buffer, and leaves that bound for unpacking. Only the first write to
 * a buffer has the driver check that the GPU is done with it, which it has been for some frames. */
static bool stage(trn_gpu *gpu, size_t size, const void *texels, size_t *offset)
{
    const trn_gl *gl = &gpu->gl;
    trn_lazy *lazy = &gpu->lazy;
    const bool is_full = lazy->used + size > STAGING_SIZE;
    if (is_full)
        trn_stream_write(gpu, &lazy->staging, 0, NULL);
    *offset = is_full ? 0 : lazy->used;
    lazy->used = *offset + (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;

    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, trn_stream_buffer(&lazy->staging));
    return write_mapped(gl, GL_PIXEL_UNPACK_BUFFER, *offset, size,
                        is_full ? 0 : GL_MAP_UNSYNCHRONIZED_BIT, texels);
}

void trn_texture_update(trn_gpu *gpu, const trn_texture *texture, int x, int y, int width,
                        int height, const void *texels)
{
    const size_t size = (size_t)width * (size_t)height * trn_texel_size(texture->format);
    bool staged = false;
    if (gpu->lazy.no_work.name && size <= STAGING_SIZE) {
        size_t offset;
        staged = stage(gpu, size, texels, &offset);
        if (staged) /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset so */
            trn_texture_write(gpu, texture, x, y, 0, width, height, (const void *)offset);
        gpu->gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    }
    if (!staged)
        trn_texture_write(gpu, texture, x, y, 0, width, height, texels);
}
