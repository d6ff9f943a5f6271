/* terrain-model-walk: visits the model's views under trace.h, and adds these lines to its report:
 *
 *   {"view", "camera"}    what the lines that follow belong to
 *   {"memory", "pixels"}  ends the view
 *
 * A view has three phases. "travel" covers the way to the view in long strides: streaming's work
 * depends on the distance, not on the frames that it takes. "still" then updates at the view, for
 * the work of every frame, and "draw" draws it once. */
#include "arguments.h"
#include "failure.h"
#include "frame.h"
#include "headless.h"
#include "render_options.h"
#include "trace.h"
#include "views.h"

#include <glad/gles2.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    FRAME_RATE = 60,
    ARRIVAL = 30, /* the time, in seconds, at which each view is reached */
    STRIDES = 15,
    STILL_FRAMES = 8 /* enough to meet work that is spread over a few frames */
};

typedef struct walker {
    world_options world_options;
    render_options render_options;
    const char *only_view, *pictures;
    headless target;
    terrain_world *world;
    terrain_renderer_config config;
    terrain_renderer *renderer;
} walker;

/* The view `seconds` after the camera arrives at `pose`, where it stops. */
static terrain_view view_at(const walker *self, camera_pose pose, double speed, double seconds)
{
    const double distance = speed * fmin(seconds, 0);
    pose.x += sin(pose.yaw * RADIANS) * distance;
    pose.z -= cos(pose.yaw * RADIANS) * distance;
    camera eye = camera_at(self->world, pose);
    eye.position[1] = camera_floor(self->world, pose.x, pose.z) + pose.above_ground;
    return camera_view(&eye, self->world, self->target.width, self->target.height,
                       ARRIVAL + seconds);
}

static terrain_result travel(walker *self, const model_view *place, camera_pose pose,
                             terrain_error *error)
{
    const double speed = place->speed;
    terrain_view view = view_at(self, pose, speed, -place->seconds);
    trace_report(false);
    TRY(frame_settle(self->renderer, &view, error));
    trace_report(true);
    int updates = 0;
    while (updates < STRIDES || terrain_renderer_stats(self->renderer).pending_chunks > 0) {
        if (++updates > 200 * STRIDES)
            return FAILURE(error, TERRAIN_ERROR_LIMIT, "the view does not settle");
        view = view_at(self, pose, speed, fmin((double)updates / STRIDES - 1, 0) * place->seconds);
        TRY(terrain_renderer_update(self->renderer, &view, error));
    }
    trace_end_phase("travel", place->seconds * FRAME_RATE, updates);
    return TERRAIN_OK;
}

static terrain_result visit(walker *self, const model_view *place, terrain_error *error)
{
    camera_pose pose;
    if (!place->find(self->world, &pose))
        return TERRAIN_OK;
    printf("{\"view\": \"%s\", \"camera\": \"%.0f,%.0f,%g,%.0f,%g\"}\n", place->name, pose.x,
           pose.z, pose.above_ground, pose.yaw, pose.pitch);
    TRY(travel(self, place, pose, error));

    terrain_view view;
    for (int frame = 1; frame <= STILL_FRAMES; frame++) {
        view = view_at(self, pose, place->speed, (double)frame / FRAME_RATE);
        TRY(terrain_renderer_update(self->renderer, &view, error));
    }
    trace_end_phase("still", STILL_FRAMES, STILL_FRAMES);

    trace_clear();
    TRY(terrain_renderer_draw(self->renderer, &view, TERRAIN_LAYER_ALL, error));
    trace_end_phase("draw", 1, 0);
    printf("{\"memory\": %llu, \"pixels\": %u}\n",
           (unsigned long long)terrain_renderer_stats(self->renderer).gpu_bytes,
           view.width * view.height);
    if (!self->pictures)
        return TERRAIN_OK;
    char file[4096];
    snprintf(file, sizeof file, "%s/%s-%s.png", self->pictures,
             render_quality_names[self->render_options.quality], place->name);
    return headless_screenshot(&self->target, file, error);
}

static terrain_result walk(walker *self, terrain_error *error)
{
    const render_options *options = &self->render_options;
    TRY(world_options_open(&self->world_options, &self->world, error));
    TRY(render_options_config(options, &self->world_options, trace_get_proc_address, &self->config,
                              error));
    self->config.cpu_budget = 0; /* or the counts would depend on this machine's speed */
    TRY(trace_open(&self->target, options->width, options->height, error));
    TRY(terrain_renderer_create(self->world, &self->config, &self->renderer, error));
    for (const model_view *place = model_views; place->name; place++)
        if (!self->only_view || strcmp(self->only_view, place->name) == 0)
            TRY(visit(self, place, error));
    if (glGetError() != GL_NO_ERROR)
        return FAILURE(error, TERRAIN_ERROR_UNSUPPORTED, "OpenGL reported an error");
    return TERRAIN_OK;
}

static terrain_result parse(walker *self, int argc, char **argv, terrain_error *error)
{
    for (int i = 1; i < argc; i++) {
        int taken = world_options_parse(&self->world_options, argc, argv, &i, error);
        taken = taken ? taken : render_options_parse(&self->render_options, argv, &i, error);
        if (taken < 0)
            return error->code;
        if (taken)
            continue;
        const bool is_view = strcmp(argv[i], "--view") == 0;
        if (!is_view && strcmp(argv[i], "--pictures") != 0)
            return FAILURE(error, TERRAIN_ERROR_ARGUMENT, "%s: no such option", argv[i]);
        TRY(argument_text(argv[i], argv[i + 1], is_view ? &self->only_view : &self->pictures,
                          error));
        i++;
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
