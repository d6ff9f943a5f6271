#include "mock.h"

#include <EGL/eglext.h>
#include <GLES3/gl31.h>
#include <dlfcn.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define REAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))
#define GL(name) ((__typeof__(name) *)REAL(eglGetProcAddress)(#name))

static EGLint pending_error;
static atomic_llong microseconds;

EGLDisplay eglGetDisplay(EGLNativeDisplayType native)
{
    return eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
}

/* Mesa lists its 10-bit configs first, as some phones do. */
EGLBoolean eglChooseConfig(EGLDisplay display, const EGLint *wanted, EGLConfig *configs,
                           EGLint capacity, EGLint *count)
{
    EGLint changed[32];
    int i = 0;
    for (; wanted[i] != EGL_NONE; i += 2) {
        changed[i] = wanted[i];
        changed[i + 1] = wanted[i] == EGL_SURFACE_TYPE ? EGL_PBUFFER_BIT : wanted[i + 1];
    }
    changed[i] = EGL_NONE;
    return REAL(eglChooseConfig)(display, changed, configs, capacity, count);
}

EGLContext eglCreateContext(EGLDisplay display, EGLConfig config, EGLContext shared,
                            const EGLint *attributes)
{
    phone.contexts++;
    return REAL(eglCreateContext)(display, config, shared, attributes);
}

EGLSurface eglCreateWindowSurface(EGLDisplay display, EGLConfig config, EGLNativeWindowType native,
                                  const EGLint *attributes)
{
    ANativeWindow *window = &phone.window;
    EGLint red_bits = 0;
    eglGetConfigAttrib(display, config, EGL_RED_SIZE, &red_bits);
    EXPECT(red_bits == 8);
    EXPECT(native == (EGLNativeWindowType)window && window->width > 0 && !window->surface);
    phone.width = ANativeWindow_getWidth(window) / phone.shrink;
    phone.height = ANativeWindow_getHeight(window) / phone.shrink;
    free(phone.picture);
    phone.picture = calloc((size_t)phone.width * (size_t)phone.height, sizeof *phone.picture);
    const EGLint size[] = {EGL_WIDTH, phone.width, EGL_HEIGHT, phone.height, EGL_NONE};
    window->surface = eglCreatePbufferSurface(display, config, size);
    return window->surface;
}

EGLBoolean eglDestroySurface(EGLDisplay display, EGLSurface surface)
{
    EXPECT(surface == phone.window.surface && surface != eglGetCurrentSurface(EGL_DRAW));
    phone.window.surface = EGL_NO_SURFACE;
    return REAL(eglDestroySurface)(display, surface);
}

EGLBoolean eglSwapBuffers(EGLDisplay display, EGLSurface surface)
{
    EXPECT(surface == phone.window.surface && surface == eglGetCurrentSurface(EGL_DRAW));
    EXPECT(GL(glGetError)() == GL_NO_ERROR);
    pending_error = phone.next_swap_error;
    phone.next_swap_error = 0;
    if (pending_error)
        return EGL_FALSE;
    GLint formats = 0;
    GL(glGetIntegerv)(GL_NUM_PROGRAM_BINARY_FORMATS, &formats);
    phone.stores_binaries = formats > 0;
    GL(glReadPixels)(0, 0, phone.width, phone.height, GL_RGBA, GL_UNSIGNED_BYTE, phone.picture);
    phone.swaps++;
    return EGL_TRUE;
}

EGLint eglGetError(void)
{
    const EGLint error = pending_error;
    pending_error = 0;
    return error ? error : REAL(eglGetError)();
}

static void link_program(GLuint program)
{
    phone.links++;
    microseconds += 20000;
    GL(glLinkProgram)(program);
}

static void finish(void)
{
    microseconds += phone.slow ? 10000000 : 0;
    GL(glFinish)();
}

__eglMustCastToProperFunctionPointerType eglGetProcAddress(const char *name)
{
    if (strcmp(name, "glLinkProgram") == 0)
        return (void (*)(void))link_program;
    return strcmp(name, "glFinish") == 0 ? finish : REAL(eglGetProcAddress)(name);
}

/* Time hardly passes but as the mock says, so that what the app gets done in a frame does not
 * depend on this machine. */
int clock_gettime(clockid_t clock, struct timespec *now)
{
    if (clock != CLOCK_MONOTONIC)
        return REAL(clock_gettime)(clock, now);
    const long long time = ++microseconds;
    *now = (struct timespec){.tv_sec = time / 1000000, .tv_nsec = time % 1000000 * 1000};
    return 0;
}
