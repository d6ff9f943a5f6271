/* Buffers and textures. A failed allocation is told by the object's size afterwards, since the
 * error queue is the game's. */
#include "gpu/gpu.h"

#include "base/assert.h"
#include "gpu/lazy.h"

typedef struct texel_format {
    GLenum sized, channels, type; /* the last two as texels are uploaded */
    size_t size;
} texel_format;

/* Halves are uploaded as floats. */
static const texel_format formats[] = {
    {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
    {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
    {GL_RGB565, GL_RGB, GL_UNSIGNED_SHORT_5_6_5, 2},
    {GL_RGBA4, GL_RGBA, GL_UNSIGNED_SHORT_4_4_4_4, 2},
    {GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1},
    {GL_RGBA16F, GL_RGBA, GL_FLOAT, 8},
    {GL_R32F, GL_RED, GL_FLOAT, 4},
    {GL_RGBA32F, GL_RGBA, GL_FLOAT, 16},
    {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, 4},
    {GL_RGBA16UI, GL_RGBA_INTEGER, GL_UNSIGNED_SHORT, 8},
    {GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT, 8},
    {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16},
};

static const texel_format *find_format(GLenum sized)
{
    size_t index = 0;
    while (index + 1 < TRN_COUNT(formats) && formats[index].sized != sized)
        index++;
    TRN_ASSERT(formats[index].sized == sized);
    return &formats[index];
}

size_t trn_texel_size(GLenum format)
{
    return find_format(format)->size;
}

static terrain_result fail_allocation(const char *purpose, size_t size, terrain_error *error)
{
    return TRN_FAIL(error, TERRAIN_ERROR_MEMORY, "the GPU could not allocate %zu bytes for %s",
                    size, purpose);
}

terrain_result trn_buffer_create(trn_gpu *gpu, const char *purpose, size_t size, const void *data,
                                 GLenum usage, trn_buffer *buffer, terrain_error *error)
{
    const trn_gl *gl = &gpu->gl;
    *buffer = (trn_buffer){.size = size};
    gpu->bytes += size;
    gl->GenBuffers(1, &buffer->name);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
    gl->BufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)size, data, usage);
    GLint allocated = 0;
    gl->GetBufferParameteriv(GL_COPY_WRITE_BUFFER, GL_BUFFER_SIZE, &allocated);
    if ((size_t)allocated != size) {
        trn_buffer_destroy(gpu, buffer);
        return fail_allocation(purpose, size, error);
    }
    if (!data && usage == GL_DYNAMIC_COPY)
        trn_lazy_place_buffer(gpu, size);
    return TERRAIN_OK;
}

void trn_buffer_destroy(trn_gpu *gpu, trn_buffer *buffer)
{
    if (buffer->name && !gpu->lost)
        gpu->gl.DeleteBuffers(1, &buffer->name);
    gpu->bytes -= buffer->size;
    *buffer = (trn_buffer){0};
}

void trn_buffer_write(trn_gpu *gpu, const trn_buffer *buffer, size_t offset, size_t size,
                      const void *data)
{
    gpu->gl.BindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
    gpu->gl.BufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)size, data);
}

static void set_sampling(const trn_gl *gl, GLenum target, trn_texture_plan plan)
{
    const GLint filter = plan.filtered ? GL_LINEAR : GL_NEAREST;
    const GLint wrap = plan.repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE;
    gl->TexParameteri(target, GL_TEXTURE_MIN_FILTER,
                      plan.mipmapped ? GL_LINEAR_MIPMAP_LINEAR : filter);
    gl->TexParameteri(target, GL_TEXTURE_MAG_FILTER, filter);
    gl->TexParameteri(target, GL_TEXTURE_WRAP_S, wrap);
    gl->TexParameteri(target, GL_TEXTURE_WRAP_T, wrap);
}

static size_t size_of(trn_texture_plan plan)
{
    const size_t top = (size_t)plan.width * (size_t)plan.height *
                       (size_t)(plan.layers ? plan.layers : 1) * trn_texel_size(plan.format);
    return plan.mipmapped ? top + top / 3 : top;
}

terrain_result trn_texture_create(trn_gpu *gpu, trn_texture_plan plan, trn_texture *texture,
                                  terrain_error *error)
{
    const trn_gl *gl = &gpu->gl;
    const size_t size = plan.size ? plan.size : size_of(plan);
    GLsizei levels = plan.levels ? plan.levels : 1;
    while (plan.mipmapped && !plan.levels && (plan.width | plan.height) >> levels)
        levels++;

    const GLenum target = plan.layers ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
    *texture = (trn_texture){0, target, plan.format, plan.width, plan.height, plan.layers, size};
    gpu->bytes += size;
    gl->GenTextures(1, &texture->name);
    trn_texture_bind(gpu, 0, texture);
    if (plan.layers)
        gl->TexStorage3D(target, levels, plan.format, plan.width, plan.height, plan.layers);
    else
        gl->TexStorage2D(target, levels, plan.format, plan.width, plan.height);
    set_sampling(gl, target, plan);

    GLint allocated = GL_FALSE;
    gl->GetTexParameteriv(target, GL_TEXTURE_IMMUTABLE_FORMAT, &allocated);
    if (allocated)
        return TERRAIN_OK;
    trn_texture_destroy(gpu, texture);
    return fail_allocation(plan.purpose, size, error);
}

void trn_texture_destroy(trn_gpu *gpu, trn_texture *texture)
{
    if (texture->name && !gpu->lost)
        gpu->gl.DeleteTextures(1, &texture->name);
    gpu->bytes -= texture->size;
    *texture = (trn_texture){0};
}

void trn_texture_bind(trn_gpu *gpu, GLuint unit, const trn_texture *texture)
{
    if (!texture->name)
        return;
    gpu->gl.ActiveTexture(GL_TEXTURE0 + unit);
    gpu->gl.BindTexture(texture->target, texture->name);
}

void trn_image_bind(trn_gpu *gpu, GLuint unit, const trn_texture *texture, GLenum access)
{
    gpu->gl.BindImageTexture(unit, texture->name, 0, texture->layers > 0, 0, access,
                             texture->format);
}

void trn_texture_write(trn_gpu *gpu, const trn_texture *texture, int x, int y, int layer, int width,
                       int height, const void *texels)
{
    const GLenum format = find_format(texture->format)->channels;
    const GLenum type = find_format(texture->format)->type;
    trn_texture_bind(gpu, 0, texture);
    if (texture->layers)
        gpu->gl.TexSubImage3D(texture->target, 0, x, y, layer, width, height, 1, format, type,
                              texels);
    else
        gpu->gl.TexSubImage2D(texture->target, 0, x, y, width, height, format, type, texels);
}

void trn_texture_make_mipmaps(trn_gpu *gpu, const trn_texture *texture)
{
    /* Drivers make them by drawing, copying or computing. */
    gpu->gl.MemoryBarrier(GL_ALL_BARRIER_BITS);
    trn_texture_bind(gpu, 0, texture);
    gpu->gl.GenerateMipmap(texture->target);
}

void trn_vertex_array_destroy(trn_gpu *gpu, GLuint *vertex_array)
{
    if (*vertex_array && !gpu->lost)
        gpu->gl.DeleteVertexArrays(1, vertex_array);
    *vertex_array = 0;
}

void trn_dispatch(trn_gpu *gpu, int width, int height, int depth)
{
    gpu->gl.DispatchCompute((GLuint)(width + 7) / 8, (GLuint)(height + 7) / 8, (GLuint)depth);
    gpu->dispatches++;
}

terrain_result trn_stream_create(trn_gpu *gpu, const char *purpose, size_t size, trn_stream *stream,
                                 terrain_error *error)
{
    terrain_result result = TERRAIN_OK;
    for (size_t i = 0; i < TRN_COUNT(stream->buffers) && result == TERRAIN_OK; i++)
        result = trn_buffer_create(gpu, purpose, size, NULL, GL_DYNAMIC_DRAW, &stream->buffers[i],
                                   error);
    if (result != TERRAIN_OK)
        trn_stream_destroy(gpu, stream);
    return result;
}

void trn_stream_destroy(trn_gpu *gpu, trn_stream *stream)
{
    for (size_t i = 0; i < TRN_COUNT(stream->buffers); i++)
        trn_buffer_destroy(gpu, &stream->buffers[i]);
}

void trn_stream_write(trn_gpu *gpu, trn_stream *stream, size_t size, const void *data)
{
    stream->turn = (stream->turn + 1) % TRN_COUNT(stream->buffers);
    const trn_buffer *buffer = &stream->buffers[stream->turn];
    if (size && !trn_lazy_refill_buffer(gpu, buffer, size, data))
        trn_buffer_write(gpu, buffer, 0, size, data);
}
