/* One renderer's access to OpenGL: its functions, its limits, and the objects made through it. */
#ifndef TRN_GPU_GPU_H
#define TRN_GPU_GPU_H

#include <terrain/renderer.h>

#include "base/error.h"
#include "base/memory.h"

#include <glad/gles2.h>

/* The library binds only texture units, image units and buffer binding points below these. */
enum {
    TRN_TEXTURE_UNITS = 12,
    TRN_IMAGE_UNITS = 4,
    TRN_UNIFORM_BINDINGS = 6,
    TRN_STORAGE_BINDINGS = 4
};

enum {
    TRN_DRAW_BUFFERS = 8 /* whose blending is put back one by one */
};

/* Functions of ES 3.2 and desktop OpenGL, needed only to restore what a game set with them. */
typedef struct trn_indexed_gl {
    GLuint draw_buffers; /* 0 where the context lacks them */
    GLboolean(GLAD_API_PTR *IsEnabledi)(GLenum, GLuint);
    void(GLAD_API_PTR *Enablei)(GLenum, GLuint);
    void(GLAD_API_PTR *Disablei)(GLenum, GLuint);
    void(GLAD_API_PTR *ColorMaski)(GLuint, GLboolean, GLboolean, GLboolean, GLboolean);
    void(GLAD_API_PTR *BlendFuncSeparatei)(GLuint, GLenum, GLenum, GLenum, GLenum);
    void(GLAD_API_PTR *BlendEquationSeparatei)(GLuint, GLenum, GLenum);
} trn_indexed_gl;

typedef struct trn_buffer {
    GLuint name;
    size_t size;
} trn_buffer;

/* Data that is rewritten every frame. Writes rotate through several buffers, so that none is
 * changed while an earlier frame still reads it. */
typedef struct trn_stream {
    trn_buffer buffers[3];
    unsigned turn;
} trn_stream;

/* See gpu/lazy.h. */
typedef struct trn_lazy {
    GLuint no_vertices;
    trn_buffer no_work;
    trn_stream staging;
    size_t used; /* bytes of its present buffer */
} trn_lazy;

typedef struct trn_gpu {
    trn_gl gl;
    trn_indexed_gl indexed;
    terrain_allocator allocator;
    terrain_program_cache program_cache;
    uint64_t driver_digest;    /* of its name and version */
    bool compiles_in_parallel; /* it has KHR_parallel_shader_compile */
    bool has_astc;             /* ASTC textures, which ES 3.1 does not promise */
    bool limits_instances;     /* to TRN_MOST_INSTANCES in a draw */
    bool is_lazy;              /* it needs the remedies of gpu/lazy.h */
    bool multiplies_wide;      /* to 64 bits, in hardware */
    bool desktop;              /* OpenGL rather than OpenGL ES */
    bool lost;                 /* the context is gone: destroying an object makes no GL call */
    trn_lazy lazy;
    uint64_t bytes;
    uint32_t draws, dispatches;
} trn_gpu;

typedef struct trn_texture {
    GLuint name;
    GLenum target, format;
    int width, height, layers;
    size_t size;
} trn_texture;

typedef struct trn_texture_plan {
    const char *purpose; /* for the error */
    GLenum format;       /* one of the table in gpu/objects.c */
    int width, height;
    int layers; /* 0 for a GL_TEXTURE_2D, otherwise a GL_TEXTURE_2D_ARRAY */
    bool filtered, mipmapped, repeats;

    /* Both 0 unless given, for a compressed format or a partial chain of mip levels. */
    int levels;
    size_t size;
} trn_texture_plan;

/* Checks the current context and loads its functions. */
terrain_result trn_gpu_load(trn_gpu *gpu, terrain_gl_loader loader,
                            const terrain_allocator *allocator, terrain_error *error);

/* Every call below needs a trn_guard. Destroying accepts a zeroed object, and zeroes it.
 * Buffers are made and written through GL_COPY_WRITE_BUFFER, and textures on unit 0. */

/* `data` may be NULL. */
terrain_result trn_buffer_create(trn_gpu *gpu, const char *purpose, size_t size, const void *data,
                                 GLenum usage, trn_buffer *buffer, terrain_error *error);
void trn_buffer_destroy(trn_gpu *gpu, trn_buffer *buffer);
void trn_buffer_write(trn_gpu *gpu, const trn_buffer *buffer, size_t offset, size_t size,
                      const void *data);

terrain_result trn_texture_create(trn_gpu *gpu, trn_texture_plan plan, trn_texture *texture,
                                  terrain_error *error);
void trn_texture_destroy(trn_gpu *gpu, trn_texture *texture);
void trn_texture_bind(trn_gpu *gpu, GLuint unit, const trn_texture *texture);
void trn_image_bind(trn_gpu *gpu, GLuint unit, const trn_texture *texture, GLenum access);

/* In bytes, as the GPU keeps it. */
size_t trn_texel_size(GLenum format);

/* Writes tightly packed texels into a rectangle of one layer of the top mip level. */
void trn_texture_write(trn_gpu *gpu, const trn_texture *texture, int x, int y, int layer, int width,
                       int height, const void *texels);

/* After the top level was written, by an upload or a dispatch. */
void trn_texture_make_mipmaps(trn_gpu *gpu, const trn_texture *texture);

void trn_vertex_array_destroy(trn_gpu *gpu, GLuint *vertex_array);

/* Dispatches enough groups of 8 x 8 x 1 to cover the extent. */
void trn_dispatch(trn_gpu *gpu, int width, int height, int depth);

terrain_result trn_stream_create(trn_gpu *gpu, const char *purpose, size_t size, trn_stream *stream,
                                 terrain_error *error);
void trn_stream_destroy(trn_gpu *gpu, trn_stream *stream);
void trn_stream_write(trn_gpu *gpu, trn_stream *stream, size_t size, const void *data);

/* The buffer that was written last. */
static inline GLuint trn_stream_buffer(const trn_stream *stream)
{
    return stream->buffers[stream->turn].name;
}

#endif
