#include "gl/support/spy.h"

#define GL_COMPLETION_STATUS_KHR 0x91B1

gl_spy spy;

/* Each row: the name, the parameters, the arguments, and whether to pass the call on. */
#define PROCEDURES(X)                                                                              \
    X(GenBuffers, (GLsizei n, GLuint * names), (n, names), made(n))                                \
    X(GenTextures, (GLsizei n, GLuint * names), (n, names), made(n))                               \
    X(GenVertexArrays, (GLsizei n, GLuint * names), (n, names), made(n))                           \
    X(DeleteBuffers, (GLsizei n, const GLuint *names), (n, names), deleted(n, names))              \
    X(DeleteTextures, (GLsizei n, const GLuint *names), (n, names), deleted(n, names))             \
    X(DeleteVertexArrays, (GLsizei n, const GLuint *names), (n, names), deleted(n, names))         \
    X(DeleteProgram, (GLuint name), (name), deleted(1, &name))                                     \
    X(DeleteShader, (GLuint name), (name), deleted(1, &name))                                      \
    X(DeleteSync, (GLsync sync), (sync), made(sync ? -1 : 0))                                      \
    X(BufferData, (GLenum target, GLsizeiptr size, const void *data, GLenum usage),                \
      (target, size, data, usage), allocates())                                                    \
    X(TexStorage2D, (GLenum target, GLsizei levels, GLenum format, GLsizei x, GLsizei y),          \
      (target, levels, format, x, y), allocates())                                                 \
    X(TexStorage3D,                                                                                \
      (GLenum target, GLsizei levels, GLenum format, GLsizei x, GLsizei y, GLsizei z),             \
      (target, levels, format, x, y, z), allocates())                                              \
    X(LinkProgram, (GLuint program), (program), links())                                           \
    X(DispatchCompute, (GLuint x, GLuint y, GLuint z), (x, y, z), dispatches())                    \
    X(BufferSubData, (GLenum target, GLintptr start, GLsizeiptr size, const void *data),           \
      (target, start, size, data), ++spy.buffer_writes)                                            \
    X(DispatchComputeIndirect, (GLintptr at), (at), ++spy.empty_dispatches)                        \
    X(DrawArrays, (GLenum mode, GLint first, GLsizei count), (mode, first, count), ++spy.draws)    \
    X(DrawArraysInstanced, (GLenum mode, GLint first, GLsizei count, GLsizei copies),              \
      (mode, first, count, copies), ++spy.draws)                                                   \
    X(DrawArraysIndirect, (GLenum mode, const void *at), (mode, at), ++spy.draws)                  \
    X(DrawElements, (GLenum mode, GLsizei count, GLenum type, const void *at),                     \
      (mode, count, type, at), ++spy.draws)                                                        \
    X(DrawElementsInstanced,                                                                       \
      (GLenum mode, GLsizei count, GLenum type, const void *at, GLsizei copies),                   \
      (mode, count, type, at, copies), ++spy.draws)                                                \
    X(DrawElementsIndirect, (GLenum mode, GLenum type, const void *at), (mode, type, at),          \
      ++spy.draws)                                                                                 \
    X(Finish, (void), (), ++spy.waits)                                                             \
    X(ReadPixels, (GLint x, GLint y, GLsizei w, GLsizei h, GLenum format, GLenum type, void *to),  \
      (x, y, w, h, format, type, to), ++spy.waits)                                                 \
    X(BindFramebuffer, (GLenum target, GLuint name), (target, name), ++spy.intrusions)             \
    X(Clear, (GLbitfield mask), (mask), ++spy.intrusions)                                          \
    X(Viewport, (GLint x, GLint y, GLsizei w, GLsizei h), (x, y, w, h), ++spy.intrusions)          \
    X(DebugMessageCallbackKHR, (GLDEBUGPROC callback, const void *user), (callback, user),         \
      ++spy.intrusions)                                                                            \
    X(GetIntegerv, (GLenum name, GLint * value), (name, value), true)                              \
    X(UseProgram, (GLuint name), (name), true)                                                     \
    X(BindSampler, (GLuint unit, GLuint name), (unit, name), true)                                 \
    X(BindBuffer, (GLenum target, GLuint name), (target, name), true)

/* Each row: the result, the name, the parameters, the arguments, and what to note. */
#define FUNCTIONS(X)                                                                               \
    X(GLuint, CreateProgram, (void), (), made(1))                                                  \
    X(GLuint, CreateShader, (GLenum stage), (stage), made(1))                                      \
    X(GLsync, FenceSync, (GLenum condition, GLbitfield flags), (condition, flags), made(1))        \
    X(GLenum, GetError, (void), (), spy.intrusions++)                                              \
    X(GLenum, ClientWaitSync, (GLsync sync, GLbitfield flags, GLuint64 timeout),                   \
      (sync, flags, timeout), spy.waits += timeout > 0)                                            \
    X(void *, MapBufferRange, (GLenum target, GLintptr start, GLsizeiptr size, GLbitfield access), \
      (target, start, size, access), maps(size, access))

#define glDebugMessageCallbackKHR glDebugMessageCallback

static bool made(GLsizei count)
{
    spy.objects += count;
    return true;
}

static bool deleted(GLsizei count, const GLuint *names)
{
    for (GLsizei i = 0; i < count; i++)
        spy.objects -= names[i] != 0;
    return true;
}

static bool allocates(void)
{
    return ++spy.allocations != spy.fail_at;
}

static bool dispatches(void)
{
    GLint program = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    bool *seen = &spy.dispatched[(size_t)program % COUNT(spy.dispatched)];
    spy.first_dispatches += !*seen;
    spy.dispatches++;
    spy.sowings += glGetUniformLocation((GLuint)program, "trn_sowing_density") >= 0;
    *seen = true;
    return true;
}

static void maps(GLsizeiptr size, GLbitfield access)
{
    if (access & GL_MAP_WRITE_BIT)
        spy.staged_bytes += access & GL_MAP_INVALIDATE_BUFFER_BIT ? 0 : (size_t)size;
    else
        spy.waits++;
}

static bool links(void)
{
    spy.links++;
    return allocates();
}

#define DEFINE_PROCEDURE(name, parameters, arguments, passes)                                      \
    static void GL_APIENTRY wrap_##name parameters                                                 \
    {                                                                                              \
        spy.calls++;                                                                               \
        if (passes)                                                                                \
            gl##name arguments;                                                                    \
    }

#define DEFINE_FUNCTION(result, name, parameters, arguments, note)                                 \
    static result GL_APIENTRY wrap_##name parameters                                               \
    {                                                                                              \
        spy.calls++;                                                                               \
        (void)(note);                                                                              \
        return gl##name arguments;                                                                 \
    }

PROCEDURES(DEFINE_PROCEDURE)
FUNCTIONS(DEFINE_FUNCTION)

static const GLubyte *GL_APIENTRY wrap_GetString(GLenum name)
{
    const char *own = name == GL_VERSION ? spy.version : name == GL_RENDERER ? spy.renderer : NULL;
    return own ? (const GLubyte *)own : glGetString(name);
}

static void GL_APIENTRY wrap_GetProgramiv(GLuint program, GLenum name, GLint *value)
{
    if (name == GL_COMPLETION_STATUS_KHR && spy.compiles_for_ever)
        *value = GL_FALSE;
    else
        glGetProgramiv(program, name, value);
}

terrain_gl_function find_wrapper(const gl_wrapper *wrappers, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(wrappers[i].name, name) == 0)
            return wrappers[i].function;
    return context_loader(name);
}

#define PROCEDURE_ROW(name, ...) GL_WRAPPER(name)
#define FUNCTION_ROW(result, name, ...) GL_WRAPPER(name)

static terrain_gl_function load(const char *name)
{
    static const gl_wrapper wrappers[] = {PROCEDURES(PROCEDURE_ROW) FUNCTIONS(FUNCTION_ROW)
                                              GL_WRAPPER(GetString) GL_WRAPPER(GetProgramiv)};
    if (spy.missing && strcmp(name, spy.missing) == 0)
        return NULL;
    return find_wrapper(wrappers, COUNT(wrappers), name);
}

terrain_gl_loader spy_start(void)
{
    spy = (gl_spy){0};
    return load;
}
