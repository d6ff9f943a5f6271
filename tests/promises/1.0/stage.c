#include "stage.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

static void open_context(void)
{
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 1, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    CHECK(eglInitialize(display, NULL, NULL));
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    CHECK(context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));

    const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT};
    GLuint framebuffer, buffers[2];
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenRenderbuffers(2, buffers);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffers[i]);
        glRenderbufferStorage(GL_RENDERBUFFER, i ? GL_DEPTH_COMPONENT24 : GL_RGBA8, STAGE_SIZE,
                              STAGE_SIZE);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachments[i], GL_RENDERBUFFER, buffers[i]);
    }
    glViewport(0, 0, STAGE_SIZE, STAGE_SIZE);
}

stage stage_open(void)
{
    open_context();
    stage self = {.world = plain_world(),
                  .config = terrain_renderer_defaults(TERRAIN_QUALITY_LOW),
                  .view = terrain_view_defaults()};
    const terrain_gl_loader loader = eglGetProcAddress;
    const terrain_gl_function function = loader("glClear");
    CHECK(function);
    self.config.get_proc_address = loader;
    self.config.view_distance = 60;
    self.config.grass_distance = 10;

    const float eye = PLAIN_HEIGHT + STAGE_EYE_HEIGHT;
    const float down[16] = {1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, -eye, 1};
    const float projection[16] = {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, -1, -1, 0, 0, -0.2f, 0};
    memcpy(self.view.view, down, sizeof down);
    memcpy(self.view.projection, projection, sizeof projection);
    self.view.origin[0] = 1000;
    self.view.width = self.view.height = STAGE_SIZE;
    self.view.time = 12.5;
    return self;
}

void stage_close(stage *self)
{
    terrain_renderer_destroy(self->renderer);
    terrain_world_destroy(self->world);
    CHECK(glGetError() == GL_NO_ERROR);
    EGLDisplay display = eglGetCurrentDisplay();
    eglDestroyContext(display, eglGetCurrentContext());
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglTerminate(display);
}

void stage_settle(stage *self)
{
    int updates = 0;
    do {
        CHECK(updates++ < 10000);
        OK(terrain_renderer_update(self->renderer, &self->view, &error));
    } while (terrain_renderer_stats(self->renderer).pending_chunks > 0);
}

pixel stage_draw(stage *self, uint32_t layers)
{
    stage_settle(self);
    glClearDepthf(self->view.reversed_depth ? 0 : 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    OK(terrain_renderer_draw(self->renderer, &self->view, layers, &error));
    pixel middle;
    glReadPixels(STAGE_SIZE / 2, STAGE_SIZE / 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &middle);
    return middle;
}
