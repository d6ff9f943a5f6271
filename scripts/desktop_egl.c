/* Preloaded by scripts/check-drivers into programs that ask for OpenGL ES, on a Mesa that was built
 * without it. They get desktop OpenGL, which has all of its functions and takes its shaders. */
#define _GNU_SOURCE
#include <EGL/egl.h>
#include <dlfcn.h>

#define REAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))

#define GL_FRAMEBUFFER_SRGB 0x8DB9

static EGLenum wanted_api = EGL_OPENGL_ES_API;

EGLBoolean eglBindAPI(EGLenum api)
{
    wanted_api = api;
    return REAL(eglBindAPI)(EGL_OPENGL_API);
}

EGLBoolean eglChooseConfig(EGLDisplay dpy, const EGLint *attrib_list, EGLConfig *configs,
                           EGLint config_size, EGLint *num_config)
{
    (void)attrib_list; /* the programs draw into framebuffers of their own */
    const EGLint any[] = {EGL_SURFACE_TYPE, 0, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE};
    return REAL(eglChooseConfig)(dpy, any, configs, config_size, num_config);
}

EGLContext eglCreateContext(EGLDisplay dpy, EGLConfig config, EGLContext share_context,
                            const EGLint *attrib_list)
{
    if (wanted_api == EGL_OPENGL_API)
        return REAL(eglCreateContext)(dpy, config, share_context, attrib_list);
    /* Like ES, the compatibility profile draws with no vertex array bound. */
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION,
                              4,
                              EGL_CONTEXT_MINOR_VERSION,
                              5,
                              EGL_CONTEXT_OPENGL_PROFILE_MASK,
                              EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT,
                              EGL_CONTEXT_OPENGL_DEBUG,
                              EGL_TRUE,
                              EGL_NONE};
    REAL(eglBindAPI)(EGL_OPENGL_API);
    return REAL(eglCreateContext)(dpy, config, share_context, version);
}

/* ES always encodes what it writes to an sRGB framebuffer. */
EGLBoolean eglMakeCurrent(EGLDisplay dpy, EGLSurface draw, EGLSurface read, EGLContext ctx)
{
    const EGLBoolean made = REAL(eglMakeCurrent)(dpy, draw, read, ctx);
    if (made && ctx != EGL_NO_CONTEXT && wanted_api == EGL_OPENGL_ES_API)
        ((void (*)(unsigned))eglGetProcAddress("glEnable"))(GL_FRAMEBUFFER_SRGB);
    return made;
}
