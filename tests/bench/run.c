#include "run.h"

#include "clock.h"
#include "failure.h"
#include "frame.h"

#include <glad/gles2.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FRAME_SECONDS (1.0 / 60)
#define WARM_UP_SECONDS 0.25 /* for the driver to finish its shaders and raise its clocks */

static void *count_allocation(size_t size, void *user)
{
    ++*(size_t *)user;
    return malloc(size);
}

static void release(void *memory, void *user)
{
    (void)user;
    free(memory);
}

int run_links;

static void count_link(GLuint program)
{
    run_links++;
    glLinkProgram(program);
}

terrain_gl_function run_get_proc_address(const char *name)
{
    return strcmp(name, "glLinkProgram") == 0 ? (terrain_gl_function)count_link
                                              : headless_get_proc_address(name);
}

void run_end(run *state)
{
    terrain_renderer_destroy(state->renderer);
    state->renderer = NULL;
}

terrain_result run_restart(run *state, terrain_error *error)
{
    run_end(state);
    state->frames = 0;
    terrain_renderer_config config = state->plan->config;
    config.allocator = (terrain_allocator){count_allocation, release, &state->allocations};
    return terrain_renderer_create(state->plan->world, &config, &state->renderer, error);
}

void run_aim(run *state, const path *route, uint32_t frame)
{
    const run_plan *plan = state->plan;
    const double time = frame * FRAME_SECONDS;
    const camera eye = path_camera(route, plan->world, time);
    state->view = camera_view(&eye, plan->world, plan->target->width, plan->target->height, time);
}

terrain_result run_frame(run *state, double start, terrain_error *error)
{
    TRY(terrain_renderer_update(state->renderer, &state->view, error));
    const double updated = clock_seconds();
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    const double cleared = clock_seconds();
    TRY(terrain_renderer_draw(state->renderer, &state->view,
                              TERRAIN_LAYER_ALL & ~state->hidden_layers, error));
    const double drawn = clock_seconds();
    headless_resolve(state->plan->target);
    glFinish();
    const double seconds = clock_seconds() - start;

    terrain_renderer_report_frame_time(state->renderer, seconds);
    state->frame_ms[state->frames] = seconds * 1000;
    state->cpu_ms[state->frames++] = (updated - start + drawn - cleared) * 1000;
    const GLenum fault = glGetError();
    if (fault != GL_NO_ERROR)
        return FAILURE(error, TERRAIN_ERROR_UNSUPPORTED, "a frame left OpenGL error 0x%x", fault);
    return TERRAIN_OK;
}

terrain_result run_still(run *state, terrain_error *error)
{
    TRY(frame_settle(state->renderer, &state->view, error));
    TRY(frame_draw(state->renderer, &state->view, error));
    headless_resolve(state->plan->target);
    glFinish();
    return TERRAIN_OK;
}

terrain_result run_warm_up(run *state, const path *route, terrain_error *error)
{
    run_aim(state, route, 0);
    TRY(run_still(state, error));
    for (const double start = clock_seconds(); clock_seconds() - start < WARM_UP_SECONDS;)
        TRY(run_still(state, error));
    state->allocations = 0;
    return TERRAIN_OK;
}

terrain_result run_begin(run *state, const path *route, terrain_error *error)
{
    TRY(run_restart(state, error));
    return run_warm_up(state, route, error);
}

terrain_result run_follow(run *state, const path *route, terrain_error *error)
{
    TRY(run_begin(state, route, error));
    const double end = clock_seconds() + state->plan->time_limit;
    do {
        run_aim(state, route, state->frames + 1);
        TRY(run_frame(state, clock_seconds(), error));
    } while (state->frames < state->plan->frames && clock_seconds() < end);
    return TERRAIN_OK;
}

terrain_result run_until_settled(run *state, terrain_error *error)
{
    for (int i = 0; i < RUN_SETTLING_FRAMES; i++) {
        state->view.time += FRAME_SECONDS;
        TRY(run_frame(state, clock_seconds(), error));
        if (terrain_renderer_stats(state->renderer).pending_chunks == 0)
            return TERRAIN_OK;
    }
    return FAILURE(error, TERRAIN_ERROR_LIMIT, "the view has not settled after %d frames",
                   RUN_SETTLING_FRAMES);
}

terrain_result run_triangles(run *state, double *triangles, terrain_error *error)
{
    terrain_blade_count grass;
    TRY(terrain_renderer_count_blades(state->renderer, 0, &grass, error));
    *triangles = terrain_renderer_stats(state->renderer).ground_triangles + grass.triangles;
    return TERRAIN_OK;
}

static int compare_times(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double run_percentile(double *times, uint32_t count, double percent)
{
    qsort(times, count, sizeof *times, compare_times);
    return times[(size_t)ceil(count * percent / 100) - 1];
}

terrain_result run_summarise(run *state, figures *list, terrain_error *error)
{
    const double median = run_percentile(state->frame_ms, state->frames, 50);
    figures_add(list, "median_ms", median);
    figures_add(list, "p99_ms", run_percentile(state->frame_ms, state->frames, 99));
    figures_add(list, "worst_over_median", state->frame_ms[state->frames - 1] / median);
    figures_add(list, "worst_above_median_ms", state->frame_ms[state->frames - 1] - median);
    figures_add(list, "cpu_ms", run_percentile(state->cpu_ms, state->frames, 50));
    figures_add(list, "frames", state->frames);
    figures_add(list, "allocations", (double)state->allocations);

    /* Grass is counted only now: a driver may move a buffer that is read to slower memory. */
    const terrain_stats stats = terrain_renderer_stats(state->renderer);
    terrain_blade_count grass;
    TRY(terrain_renderer_count_blades(state->renderer, 0, &grass, error));
    figures_add(list, "draws", stats.draws);
    figures_add(list, "dispatches", stats.dispatches);
    figures_add(list, "triangles", stats.ground_triangles + grass.triangles);
    figures_add(list, "ground_triangles", stats.ground_triangles);
    figures_add(list, "blades_considered", stats.blades_considered);
    figures_add(list, "blades_drawn", grass.blades);
    figures_add(list, "pending_chunks", stats.pending_chunks);
    figures_add(list, "gpu_bytes", (double)stats.gpu_bytes);

    return run_save_picture(state, list->scene, error);
}

terrain_result run_save_picture(const run *state, const char *name, terrain_error *error)
{
    if (!state->plan->pictures)
        return TERRAIN_OK;
    char file[4096];
    snprintf(file, sizeof file, "%s/%s.png", state->plan->pictures, name);
    return headless_screenshot(state->plan->target, file, error);
}
