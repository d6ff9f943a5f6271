#include "display.h"

#include "failure.h"

#include <glad/gles2.h>

enum {
    MOST_CONFIGS = 256
};

static EGLint attribute(const display *self, EGLConfig config, EGLint name)
{
    EGLint value = 0;
    eglGetConfigAttrib(self->connection, config, name, &value);
    return value;
}

/* The sizes that EGL is given are minimums, and it lists deeper colour first. Its first choice may
 * therefore be a 10-bit or a half-float surface, which is slower and may be shown as HDR. */
static bool choose_config(display *self)
{
    const EGLint wanted[] = {EGL_RENDERABLE_TYPE,
                             EGL_OPENGL_ES3_BIT,
                             EGL_SURFACE_TYPE,
                             EGL_WINDOW_BIT,
                             EGL_RED_SIZE,
                             8,
                             EGL_DEPTH_SIZE,
                             24,
                             EGL_NONE};
    EGLConfig configs[MOST_CONFIGS];
    EGLint count = 0;
    eglChooseConfig(self->connection, wanted, configs, MOST_CONFIGS, &count);
    for (EGLint i = 0; i < count; i++) {
        self->config = configs[i];
        if (attribute(self, configs[i], EGL_RED_SIZE) == 8 &&
            attribute(self, configs[i], EGL_GREEN_SIZE) == 8 &&
            attribute(self, configs[i], EGL_BLUE_SIZE) == 8)
            return true;
    }
    return false;
}

terrain_result display_open(display *self, terrain_error *error)
{
    *self = (display){.connection = eglGetDisplay(EGL_DEFAULT_DISPLAY)};
    if (!eglInitialize(self->connection, NULL, NULL) || !choose_config(self))
        return FAILURE(error, TERRAIN_ERROR_UNSUPPORTED,
                       "EGL has no OpenGL ES 3 display with 8-bit colour and 24 bits of depth");
    return TERRAIN_OK;
}

static void drop_surface(display *self)
{
    if (!self->surface)
        return;
    eglMakeCurrent(self->connection, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroySurface(self->connection, self->surface);
    self->surface = EGL_NO_SURFACE;
}

static void drop_context(display *self)
{
    drop_surface(self);
    if (self->context)
        eglDestroyContext(self->connection, self->context);
    self->context = EGL_NO_CONTEXT;
}

void display_close(display *self)
{
    drop_context(self);
    if (self->connection)
        eglTerminate(self->connection);
    *self = (display){0};
}

void display_set_window(display *self, EGLNativeWindowType window)
{
    drop_surface(self);
    self->window = window;
}

/* After a failed EGL call, drops whatever was lost. */
static display_state recover(display *self, const char *attempt, terrain_error *error)
{
    const EGLint cause = eglGetError();
    if (cause == EGL_CONTEXT_LOST) {
        drop_context(self);
        return DISPLAY_LOST;
    }
    if (cause == EGL_BAD_SURFACE || cause == EGL_BAD_NATIVE_WINDOW) {
        drop_surface(self);
        return DISPLAY_ABSENT;
    }
    failure_describe(error, TERRAIN_ERROR_UNSUPPORTED, "cannot %s: EGL error 0x%x", attempt,
                     (unsigned)cause);
    return DISPLAY_FAILED;
}

display_state display_begin(display *self, uint32_t *width, uint32_t *height, terrain_error *error)
{
    if (!self->window)
        return DISPLAY_ABSENT;
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 1, EGL_NONE};
    if (!self->context)
        self->context = eglCreateContext(self->connection, self->config, EGL_NO_CONTEXT, version);
    const bool had_surface = self->surface != EGL_NO_SURFACE;
    if (self->context && !had_surface)
        self->surface = eglCreateWindowSurface(self->connection, self->config, self->window, NULL);
    if (!self->surface ||
        !eglMakeCurrent(self->connection, self->surface, self->surface, self->context))
        return recover(self, "start OpenGL ES 3.1", error);
    if (!had_surface)
        gladLoadGLES2(eglGetProcAddress);

    EGLint size[2] = {0};
    eglQuerySurface(self->connection, self->surface, EGL_WIDTH, &size[0]);
    eglQuerySurface(self->connection, self->surface, EGL_HEIGHT, &size[1]);
    *width = (uint32_t)size[0];
    *height = (uint32_t)size[1];
    return size[0] > 0 && size[1] > 0 ? DISPLAY_READY : DISPLAY_ABSENT;
}

display_state display_swap(display *self, terrain_error *error)
{
    /* A tiled GPU then never writes depth to memory. */
    glInvalidateFramebuffer(GL_FRAMEBUFFER, 1, (const GLenum[]){GL_DEPTH});
    return eglSwapBuffers(self->connection, self->surface) ? DISPLAY_READY
                                                           : recover(self, "show the frame", error);
}
