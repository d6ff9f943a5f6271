/* Checks the game's context, and loads its functions. */
#include "gpu/gpu.h"

#include "world/digest.h"

#include <stdlib.h>
#include <string.h>

/* glad is told that it is loading ES 3.1 with one nameless extension, whatever the context: desktop
 * OpenGL 4.3 has every function that the library calls, and no extension's function is. */
static const GLubyte *GLAD_API_PTR pretend_version(GLenum name)
{
    return (const GLubyte *)(name == GL_VERSION ? "OpenGL ES 3.1" : "");
}

static void GLAD_API_PTR pretend_extension_count(GLenum name, GLint *count)
{
    *count = name == GL_NUM_EXTENSIONS;
}

static const GLubyte *GLAD_API_PTR pretend_extension(GLenum name, GLuint index)
{
    (void)name, (void)index;
    return (const GLubyte *)"";
}

typedef struct loading {
    terrain_gl_loader loader;
    const char *missing;
} loading;

static GLADapiproc load_function(void *user, const char *name)
{
    loading *state = user;
    if (strcmp(name, "glGetString") == 0)
        return (GLADapiproc)pretend_version;
    if (strcmp(name, "glGetIntegerv") == 0)
        return (GLADapiproc)pretend_extension_count;
    if (strcmp(name, "glGetStringi") == 0)
        return (GLADapiproc)pretend_extension;
    const GLADapiproc function = state->loader(name);
    if (!function && !strstr(name, "KHR") && strcmp(name, "glMemoryBarrierByRegion") != 0)
        state->missing = name;
    return function;
}

static terrain_result check_version(const char *version, bool *desktop, terrain_error *error)
{
    *desktop = strncmp(version, "OpenGL ES", strlen("OpenGL ES")) != 0;
    char *dot;
    const long major = strtol(version + strcspn(version, "0123456789"), &dot, 10);
    const long minor = *dot == '.' ? strtol(dot + 1, NULL, 10) : 0;
    if (major * 100 + minor < (*desktop ? 403 : 301))
        return TRN_FAIL(error, TERRAIN_ERROR_UNSUPPORTED,
                        "libterrain needs OpenGL ES 3.1 or OpenGL 4.3, and this context is \"%s\"",
                        version);
    return TERRAIN_OK;
}

static bool load_into(terrain_gl_loader loader, const char *name, void *pointer)
{
    const terrain_gl_function function = loader(name);
    memcpy(pointer, &function, sizeof function);
    return function != NULL;
}

static void load_indexed(trn_gpu *gpu, terrain_gl_loader loader)
{
    GLint minor = 0, draw_buffers = 0;
    gpu->gl.GetIntegerv(GL_MINOR_VERSION, &minor);
    gpu->gl.GetIntegerv(GL_MAX_DRAW_BUFFERS, &draw_buffers);
    trn_indexed_gl *indexed = &gpu->indexed;
    if ((gpu->desktop || minor >= 2) && load_into(loader, "glIsEnabledi", &indexed->IsEnabledi) &&
        load_into(loader, "glEnablei", &indexed->Enablei) &&
        load_into(loader, "glDisablei", &indexed->Disablei) &&
        load_into(loader, "glColorMaski", &indexed->ColorMaski) &&
        load_into(loader, "glBlendFuncSeparatei", &indexed->BlendFuncSeparatei) &&
        load_into(loader, "glBlendEquationSeparatei", &indexed->BlendEquationSeparatei))
        indexed->draw_buffers =
            (GLuint)(draw_buffers < TRN_DRAW_BUFFERS ? draw_buffers : TRN_DRAW_BUFFERS);
}

static bool has_extension(const trn_gl *gl, const char *name)
{
    GLint count = 0;
    gl->GetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint i = 0; i < count; i++)
        if (strcmp((const char *)gl->GetStringi(GL_EXTENSIONS, (GLuint)i), name) == 0)
            return true;
    return false;
}

terrain_result trn_gpu_load(trn_gpu *gpu, terrain_gl_loader loader,
                            const terrain_allocator *allocator, terrain_error *error)
{
    *gpu = (trn_gpu){.allocator = *allocator};
    const PFNGLGETSTRINGPROC get_string = (PFNGLGETSTRINGPROC)loader("glGetString");
    const char *version = get_string ? (const char *)get_string(GL_VERSION) : NULL;
    if (!version)
        return TRN_FAIL(error, TERRAIN_ERROR_UNSUPPORTED,
                        "no OpenGL context is current on this thread");
    TRN_TRY(check_version(version, &gpu->desktop, error));

    loading state = {.loader = loader};
    if (!trn_gl_load_with(&gpu->gl, load_function, &state) || state.missing)
        return TRN_FAIL(error, TERRAIN_ERROR_UNSUPPORTED, "get_proc_address does not find %s",
                        state.missing ? state.missing : "the context's functions");
    gpu->gl.GetString = get_string;
    gpu->gl.GetStringi = (PFNGLGETSTRINGIPROC)loader("glGetStringi");
    gpu->gl.GetIntegerv = (PFNGLGETINTEGERVPROC)loader("glGetIntegerv");
    load_indexed(gpu, loader);
    gpu->compiles_in_parallel = has_extension(&gpu->gl, "GL_KHR_parallel_shader_compile");
    gpu->has_astc = has_extension(&gpu->gl, "GL_KHR_texture_compression_astc_ldr");
    const char *name = (const char *)get_string(GL_RENDERER);
    gpu->limits_instances = strstr(name, "PowerVR") != NULL;
    gpu->is_lazy = strstr(version, "NVIDIA") != NULL;
    gpu->multiplies_wide = gpu->desktop || gpu->is_lazy; /* NVIDIA's do, through either API */
    gpu->driver_digest = trn_digest_text(trn_digest_text(0, version), name);
    return TERRAIN_OK;
}
