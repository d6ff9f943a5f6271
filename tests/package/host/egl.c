/* The game with no window. */
#include "game.h"

#include <stdio.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>

int main(void)
{
    const EGLint format[] = {
        EGL_SURFACE_TYPE,    EGL_PBUFFER_BIT,    EGL_RED_SIZE, 8, EGL_DEPTH_SIZE, 24,
        EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT, EGL_NONE};
    const EGLint size[] = {EGL_WIDTH, GAME_SIZE, EGL_HEIGHT, GAME_SIZE, EGL_NONE};
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 1, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    EGLConfig config = NULL;
    EGLint count;
    eglInitialize(display, NULL, NULL);
    eglChooseConfig(display, format, &config, 1, &count);
    EGLSurface surface = eglCreatePbufferSurface(display, config, size);
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, version);
    if (!surface || !context || !eglMakeCurrent(display, surface, surface, context)) {
        puts("EGL has no OpenGL ES 3.1 context");
        return 1;
    }
    const int status = game_run(eglGetProcAddress);
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglTerminate(display);
    return status;
}
