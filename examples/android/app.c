#include "app.h"

#include "failure.h"
#include "frame.h"

#include <glad/gles2.h>
#include <math.h>

#define LONGEST_FRAME 0.1 /* seconds; the flight does not leap after a pause */

terrain_result app_open(app *self, terrain_error *error)
{
    *self = (app){.settings = terrain_renderer_defaults(TERRAIN_QUALITY_MEDIUM)};
    self->settings.get_proc_address = eglGetProcAddress;
    const terrain_world_config config = terrain_world_defaults();
    TRY(terrain_world_create(&config, &self->world, error));
    self->eye = camera_at(self->world, (camera_pose){.above_ground = CAMERA_EYE_HEIGHT});

    const EGLint wanted[] = {
        EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT, EGL_RED_SIZE, 8, EGL_DEPTH_SIZE, 24, EGL_NONE};
    EGLint count = 0;
    self->display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
    if (!eglInitialize(self->display, NULL, NULL) ||
        !eglChooseConfig(self->display, wanted, &self->config, 1, &count) || count == 0)
        return FAILURE(error, TERRAIN_ERROR_UNSUPPORTED,
                       "EGL has no OpenGL ES 3 display with 24 bits of depth");
    return TERRAIN_OK;
}

static void drop_surface(app *self)
{
    if (!self->surface)
        return;
    eglMakeCurrent(self->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroySurface(self->display, self->surface);
    self->surface = EGL_NO_SURFACE;
}

/* The renderer's objects go with the context, so it is abandoned: that makes no GL call. */
static void drop_context(app *self)
{
    drop_surface(self);
    terrain_renderer_abandon(self->renderer);
    if (self->context)
        eglDestroyContext(self->display, self->context);
    self->renderer = NULL;
    self->context = EGL_NO_CONTEXT;
}

void app_close(app *self)
{
    drop_context(self);
    if (self->display)
        eglTerminate(self->display);
    terrain_world_destroy(self->world);
    *self = (app){0};
}

void app_set_window(app *self, EGLNativeWindowType window)
{
    drop_surface(self);
    self->window = window;
}

void app_touch(app *self, fingers now)
{
    if (touch_follow(&self->gesture, now, &self->eye)) {
        self->hovering = !self->hovering;
        self->flight = (flyover){0};
    }
}

static bool make_current(app *self)
{
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 1, EGL_NONE};
    if (!self->context)
        self->context = eglCreateContext(self->display, self->config, EGL_NO_CONTEXT, version);
    if (self->context && !self->surface)
        self->surface = eglCreateWindowSurface(self->display, self->config, self->window, NULL);
    return self->surface &&
           eglMakeCurrent(self->display, self->surface, self->surface, self->context);
}

/* After a failed EGL call, drops whatever was lost. */
static terrain_result recover(app *self, const char *attempt, terrain_error *error)
{
    const EGLint cause = eglGetError();
    if (cause == EGL_CONTEXT_LOST)
        drop_context(self);
    else if (cause == EGL_BAD_SURFACE || cause == EGL_BAD_NATIVE_WINDOW)
        drop_surface(self);
    else
        return FAILURE(error, TERRAIN_ERROR_UNSUPPORTED, "cannot %s: EGL error 0x%x", attempt,
                       (unsigned)cause);
    return TERRAIN_OK;
}

static terrain_result draw(app *self, terrain_error *error)
{
    if (!self->renderer) {
        gladLoadGLES2(eglGetProcAddress);
        TRY(terrain_renderer_create(self->world, &self->settings, &self->renderer, error));
    }
    EGLint width = 0, height = 0;
    eglQuerySurface(self->display, self->surface, EGL_WIDTH, &width);
    eglQuerySurface(self->display, self->surface, EGL_HEIGHT, &height);
    if (width <= 0 || height <= 0)
        return TERRAIN_OK;
    const terrain_view view =
        camera_view(&self->eye, self->world, (uint32_t)width, (uint32_t)height, self->time);
    TRY(frame_draw(self->renderer, &view, error));
    /* A tiled GPU then never writes depth to memory. */
    glInvalidateFramebuffer(GL_FRAMEBUFFER, 1, (const GLenum[]){GL_DEPTH});
    return TERRAIN_OK;
}

terrain_result app_frame(app *self, double seconds, terrain_error *error)
{
    if (!self->window)
        return TERRAIN_OK;
    if (!make_current(self))
        return recover(self, "start OpenGL ES 3.1", error);
    seconds = fmin(seconds, LONGEST_FRAME);
    self->time += seconds;
    if (!self->hovering)
        flyover_advance(&self->flight, &self->eye, self->world, seconds);

    /* Drawing may fail because the context is lost, which only the swap reveals. */
    const terrain_result drawn = draw(self, error);
    return eglSwapBuffers(self->display, self->surface) ? drawn
                                                        : recover(self, "show the frame", error);
}
