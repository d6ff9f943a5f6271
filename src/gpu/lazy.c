#include "gpu/lazy.h"

#include <string.h>

enum {
    /* Of the staging buffer: more than an update uploads within the default budget. */
    SEGMENT_SIZE = 256 * 1024,
    ALIGNMENT = 16 /* of each upload in it: the largest texel */
};

terrain_result trn_lazy_create(trn_gpu *gpu, terrain_error *error)
{
    if (!gpu->is_lazy)
        return TERRAIN_OK;
    trn_lazy *lazy = &gpu->lazy;
    gpu->gl.GenVertexArrays(1, &lazy->no_vertices);
    /* First, so that it is not placed: it should stay in main memory. */
    TRN_TRY(trn_buffer_create(gpu, "uploads", TRN_COUNT(lazy->fences) * SEGMENT_SIZE, NULL,
                              GL_STREAM_DRAW, &lazy->staging, error));
    return trn_buffer_create(gpu, "an empty command", sizeof(GLuint[4]), (const GLuint[4]){0},
                             GL_STATIC_DRAW, &lazy->no_work, error);
}

void trn_lazy_destroy(trn_gpu *gpu)
{
    trn_lazy *lazy = &gpu->lazy;
    for (size_t i = 0; i < TRN_COUNT(lazy->fences); i++)
        if (lazy->fences[i] && !gpu->lost)
            gpu->gl.DeleteSync(lazy->fences[i]);
    trn_vertex_array_destroy(gpu, &lazy->no_vertices);
    trn_buffer_destroy(gpu, &lazy->no_work);
    trn_buffer_destroy(gpu, &lazy->staging);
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

/* Makes sure of `size` bytes in the present segment. It fails rather than wait for the GPU to
 * finish reading the next one. */
static bool make_room(trn_gpu *gpu, size_t size)
{
    const trn_gl *gl = &gpu->gl;
    trn_lazy *lazy = &gpu->lazy;
    if (!lazy->staging.name || size > SEGMENT_SIZE)
        return false;
    if (lazy->used + size <= SEGMENT_SIZE)
        return true;
    const size_t next = (lazy->segment + 1) % TRN_COUNT(lazy->fences);
    if (lazy->fences[next] && gl->ClientWaitSync(lazy->fences[next], 0, 0) == GL_TIMEOUT_EXPIRED)
        return false;
    lazy->fences[lazy->segment] = gl->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    if (!lazy->fences[lazy->segment])
        return false;
    gl->DeleteSync(lazy->fences[next]);
    lazy->fences[next] = NULL;
    lazy->segment = next;
    lazy->used = 0;
    return true;
}

/* Copies the texels into the staging buffer, and leaves that bound for unpacking. */
static bool stage(trn_gpu *gpu, size_t offset, size_t size, const void *texels)
{
    const trn_gl *gl = &gpu->gl;
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, gpu->lazy.staging.name);
    void *mapped = gl->MapBufferRange(GL_PIXEL_UNPACK_BUFFER, (GLintptr)offset, (GLsizeiptr)size,
                                      GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_RANGE_BIT |
                                          GL_MAP_UNSYNCHRONIZED_BIT);
    if (!mapped)
        return false;
    memcpy(mapped, texels, size);
    return gl->UnmapBuffer(GL_PIXEL_UNPACK_BUFFER);
}

void trn_texture_update(trn_gpu *gpu, const trn_texture *texture, int x, int y, int width,
                        int height, const void *texels)
{
    trn_lazy *lazy = &gpu->lazy;
    const size_t size = (size_t)width * (size_t)height * trn_texel_size(texture->format);
    if (make_room(gpu, size)) {
        const size_t offset = lazy->segment * SEGMENT_SIZE + lazy->used;
        lazy->used += (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
        const bool staged = stage(gpu, offset, size, texels);
        if (staged) /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset so */
            trn_texture_write(gpu, texture, x, y, 0, width, height, (const void *)offset);
        gpu->gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
        if (staged)
            return;
    }
    trn_texture_write(gpu, texture, x, y, 0, width, height, texels);
}
