/* terrain-model-walk: walks through the meadow under trace.h, and adds these lines to its report:
 *
 *   phase start|walk|sample              what the lines that follow belong to
 *   sampled BLADES TRIANGLES DRAWS BYTES
 *   walked FRAMES
 *
 * Every frame of the walk streams, but only the samples grow grass and draw. */
#include "failure.h"
#include "frame.h"
#include "headless.h"
#include "paths.h"
#include "render_options.h"
#include "trace.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <glad/gles2.h>
#include <stdio.h>

enum {
    FRAME_RATE = 60,
    FRAMES = 60 * FRAME_RATE,
    SAMPLES = 4
};

typedef struct walker {
    world_options world_options;
    render_options render_options;
    headless target;
    terrain_world *world;
    terrain_renderer_config config;
    terrain_renderer *renderer;
} walker;

static terrain_result open_desktop_context(headless *target, terrain_error *error)
{
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    target->display =
        eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    if (eglInitialize(target->display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API))
        target->context =
            eglCreateContext(target->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    if (!target->context ||
        !eglMakeCurrent(target->display, EGL_NO_SURFACE, EGL_NO_SURFACE, target->context) ||
        !gladLoadGLES2(eglGetProcAddress))
        return FAILURE(error, TERRAIN_ERROR_UNSUPPORTED, "Mesa offers no OpenGL 4.3 context");
    return TERRAIN_OK;
}

static terrain_view view_at(const walker *self, int frame)
{
    const double time = (double)frame / FRAME_RATE;
    const path meadow = path_meadow();
    const camera eye = path_camera(&meadow, self->world, time);
    return camera_view(&eye, self->world, self->target.width, self->target.height, time);
}

static terrain_result enter_phase(walker *self, const char *name, bool grass, terrain_error *error)
{
    printf("phase %s\n", name);
    terrain_renderer_config config = self->config;
    config.grass_density = grass ? config.grass_density : 0.0f;
    return terrain_renderer_configure(self->renderer, &config, error);
}

static terrain_result sample(walker *self, const terrain_view *view, terrain_error *error)
{
    TRY(enter_phase(self, "sample", true, error));
    TRY(frame_draw(self->renderer, view, error));
    terrain_blade_count grass;
    TRY(terrain_renderer_count_blades(self->renderer, 0, &grass, error));
    const terrain_stats stats = terrain_renderer_stats(self->renderer);
    printf("sampled %u %u %u %llu\n", grass.blades, grass.triangles + stats.ground_triangles,
           stats.draws, (unsigned long long)stats.gpu_bytes);
    return enter_phase(self, "walk", false, error);
}

static terrain_result walk(walker *self, terrain_error *error)
{
    const render_options *options = &self->render_options;
    TRY(world_options_open(&self->world_options, &self->world, error));
    TRY(render_options_config(options, &self->world_options, trace_get_proc_address, &self->config,
                              error));
    TRY(open_desktop_context(&self->target, error));
    TRY(headless_resize(&self->target, options->width, options->height, 1, error));
    TRY(terrain_renderer_create(self->world, &self->config, &self->renderer, error));

    terrain_view view = view_at(self, 0);
    TRY(enter_phase(self, "start", false, error));
    TRY(frame_settle(self->renderer, &view, error));
    for (int frame = 0; frame < FRAMES; frame++) {
        view = view_at(self, frame);
        if (frame % (FRAMES / SAMPLES) == 0)
            TRY(sample(self, &view, error));
        else
            TRY(terrain_renderer_update(self->renderer, &view, error));
    }
    if (glGetError() != GL_NO_ERROR)
        return FAILURE(error, TERRAIN_ERROR_UNSUPPORTED, "OpenGL reported an error");
    printf("walked %d\n", FRAMES);
    return TERRAIN_OK;
}

static terrain_result parse(walker *self, int argc, char **argv, terrain_error *error)
{
    for (int i = 1; i < argc; i++) {
        int taken = world_options_parse(&self->world_options, argc, argv, &i, error);
        taken = taken ? taken : render_options_parse(&self->render_options, argv, &i, error);
        if (taken < 0)
            return error->code;
        if (!taken)
            return FAILURE(error, TERRAIN_ERROR_ARGUMENT, "%s: no such option", argv[i]);
    }
    return TERRAIN_OK;
}

int main(int argc, char **argv)
{
    walker self = {.render_options = render_options_defaults()};
    terrain_error error = {0};
    const bool failed =
        parse(&self, argc, argv, &error) != TERRAIN_OK || walk(&self, &error) != TERRAIN_OK;
    if (failed)
        fprintf(stderr, "terrain-model-walk: %s\n", error.message);
    terrain_renderer_destroy(self.renderer);
    headless_close(&self.target);
    terrain_world_destroy(self.world);
    return failed;
}
