#include "headless.h"

#include "failure.h"
#include "screenshot.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <glad/gles2.h>

terrain_gl_function headless_get_proc_address(const char *name)
{
    return eglGetProcAddress(name);
}

static bool open_display(headless *target, EGLenum platform, void *native)
{
    const EGLint wanted[] = {EGL_SURFACE_TYPE, 0, EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT,
                             EGL_NONE};
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 1, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(platform, native, NULL);
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL))
        return false;
    target->display = display;
    EGLConfig config;
    EGLint count = 0;
    if (eglBindAPI(EGL_OPENGL_ES_API) && eglChooseConfig(display, wanted, &config, 1, &count) &&
        count == 1)
        target->context = eglCreateContext(display, config, EGL_NO_CONTEXT, version);
    if (target->context &&
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, target->context) &&
        gladLoadGLES2(eglGetProcAddress))
        return true;
    headless_close(target);
    return false;
}

/* NVIDIA's driver offers its GPUs this way. */
static bool open_device(headless *target)
{
    const PFNEGLQUERYDEVICESEXTPROC query_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[16];
    EGLint count = 0;
    if (!query_devices || !query_devices(16, devices, &count))
        return false;
    for (EGLint i = 0; i < count; i++)
        if (open_display(target, EGL_PLATFORM_DEVICE_EXT, devices[i]))
            return true;
    return false;
}

terrain_result headless_open(headless *target, terrain_error *error)
{
    *target = (headless){0};
    if (open_display(target, EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY) ||
        open_device(target))
        return TERRAIN_OK;
    return FAILURE(error, TERRAIN_ERROR_UNSUPPORTED,
                   "no EGL driver offers OpenGL ES 3.1 without a display (on Debian, install "
                   "libegl-mesa0 and libgl1-mesa-dri)");
}

static void attach(const headless *target, GLuint renderbuffer, GLenum attachment, GLenum format,
                   uint32_t samples)
{
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? (GLsizei)samples : 0, format,
                                     (GLsizei)target->width, (GLsizei)target->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
}

terrain_result headless_resize(headless *target, uint32_t width, uint32_t height, uint32_t samples,
                               terrain_error *error)
{
    GLint max_size = 0, max_samples = 0;
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &max_size);
    glGetIntegerv(GL_MAX_SAMPLES, &max_samples);
    if (width > (uint32_t)max_size || height > (uint32_t)max_size)
        return FAILURE(error, TERRAIN_ERROR_LIMIT, "%ux%u is beyond this driver's %d pixels a side",
                       width, height, max_size);
    target->width = width;
    target->height = height;
    target->samples = samples < (uint32_t)max_samples ? samples : (uint32_t)max_samples;
    if (!target->framebuffer) {
        glGenFramebuffers(1, &target->framebuffer);
        glGenFramebuffers(1, &target->resolved);
        glGenRenderbuffers(3, target->renderbuffers);
    }
    if (target->samples > 1) {
        glBindFramebuffer(GL_FRAMEBUFFER, target->resolved);
        attach(target, target->renderbuffers[2], GL_COLOR_ATTACHMENT0, GL_RGBA8, 1);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    attach(target, target->renderbuffers[0], GL_COLOR_ATTACHMENT0, GL_RGBA8, target->samples);
    attach(target, target->renderbuffers[1], GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24,
           target->samples);
    if (glGetError() != GL_NO_ERROR ||
        glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return FAILURE(error, TERRAIN_ERROR_MEMORY,
                       "the driver cannot make a framebuffer of %ux%u with %u samples", width,
                       height, target->samples);
    glViewport(0, 0, (GLsizei)width, (GLsizei)height);
    return TERRAIN_OK;
}

void headless_resolve(const headless *target)
{
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    if (target->samples <= 1)
        return;
    const GLint width = (GLint)target->width, height = (GLint)target->height;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target->resolved);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target->framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->resolved);
}

terrain_result headless_screenshot(const headless *target, const char *path, terrain_error *error)
{
    headless_resolve(target);
    return screenshot_save(path, target->width, target->height, error);
}

void headless_close(headless *target)
{
    if (target->display) {
        eglMakeCurrent(target->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        if (target->context)
            eglDestroyContext(target->display, target->context);
        eglTerminate(target->display);
    }
    *target = (headless){0};
}
