#include "scenes.h"

#include "cpu/cpu.h"
#include "failure.h"
#include "plates.h"
#include "world_options.h"

#include <ctype.h>
#include <glad/gles2.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define JUMP_METRES 50000
#define VALLEY_HEADINGS 4

static terrain_result measure(run *state, path route, figures *list, terrain_error *error)
{
    TRY(run_follow(state, &route, error));
    return run_summarise(state, list, error);
}

terrain_result scene_meadow(run *state, figures *list, terrain_error *error)
{
    return measure(state, path_meadow(), list, error);
}

terrain_result scene_flight(run *state, figures *list, terrain_error *error)
{
    return measure(state, path_flight(), list, error);
}

terrain_result scene_forest(run *state, figures *list, terrain_error *error)
{
    return measure(state, path_forest(state->plan->world), list, error);
}

terrain_result scene_river(run *state, figures *list, terrain_error *error)
{
    return measure(state, path_river(state->plan->world), list, error);
}

terrain_result scene_peak(run *state, figures *list, terrain_error *error)
{
    return measure(state, path_peak(state->plan->world), list, error);
}

terrain_result scene_jump(run *state, figures *list, terrain_error *error)
{
    path route = path_flight();
    TRY(run_follow(state, &route, error));
    const uint32_t flown = state->frames;
    route.start.x += JUMP_METRES;
    run_aim(state, &route, flown);
    TRY(run_until_settled(state, error));
    TRY(run_summarise(state, list, error));
    figures_add(list, "frames_to_settle", state->frames - flown);
    return TERRAIN_OK;
}

/* Draws the view with or without occlusion culling, and adds its triangles to `total`. */
static terrain_result shoot(run *state, bool culling, uint32_t *pixels, double *total,
                            terrain_error *error)
{
    terrain_renderer_config config = *terrain_renderer_get_config(state->renderer);
    config.occlusion_culling = culling;
    TRY(terrain_renderer_configure(state->renderer, &config, error));
    TRY(run_still(state, error));
    glReadPixels(0, 0, (GLsizei)state->view.width, (GLsizei)state->view.height, GL_RGBA,
                 GL_UNSIGNED_BYTE, pixels);
    double triangles;
    TRY(run_triangles(state, &triangles, error));
    *total += triangles;
    return TERRAIN_OK;
}

/* Looks all round, so that no one lucky direction makes the figure. `pixels` holds two pictures. */
static terrain_result compare_culling(run *state, path route, uint32_t *pixels, size_t count,
                                      figures *list, terrain_error *error)
{
    double with = 0, without = 0, changed = 0;
    for (int heading = 0; heading < VALLEY_HEADINGS; heading++) {
        route.start.yaw += 360.0 / VALLEY_HEADINGS;
        run_aim(state, &route, 0);
        TRY(shoot(state, false, pixels, &without, error));
        TRY(shoot(state, true, pixels + count, &with, error));
        for (size_t i = 0; i < count; i++)
            changed += pixels[i] != pixels[count + i];
    }
    figures_add(list, "triangles_with_occlusion", with / VALLEY_HEADINGS);
    figures_add(list, "triangles_without_occlusion", without / VALLEY_HEADINGS);
    figures_add(list, "occluded_percent", 100 * (1 - with / without));
    figures_add(list, "changed_pixels", changed);
    return TERRAIN_OK;
}

terrain_result scene_valley(run *state, figures *list, terrain_error *error)
{
    const path route = path_valley(state->plan->world);
    TRY(measure(state, route, list, error));
    const size_t count = (size_t)state->view.width * state->view.height;
    uint32_t *pixels = calloc(2 * count, sizeof *pixels);
    if (!pixels)
        return FAILURE(error, TERRAIN_ERROR_MEMORY, "no memory for the valley's two pictures");
    const terrain_result result = compare_culling(state, route, pixels, count, list, error);
    free(pixels);
    return result;
}

static void finish(void)
{
    glFinish();
}

terrain_result scene_plates(run *state, figures *list, terrain_error *error)
{
    terrain_world *world;
    TRY(world_options_open(&(world_options){.name = "continents"}, &world, error));
    terrain_renderer *renderer;
    terrain_result result = terrain_renderer_create(world, &state->plan->config, &renderer, error);
    if (result == TERRAIN_OK) {
        const double cpu = bench_plates_cpu_seconds();
        const double gpu = bench_plates_gpu_seconds(renderer, finish);
        figures_add(list, "cpu_512_ms", cpu * 1000);
        figures_add(list, "gpu_1024_ms", gpu * 1000);
        if (isnan(cpu + gpu))
            result = FAILURE(error, TERRAIN_ERROR_UNSUPPORTED, "the plates failed on the %s",
                             isnan(cpu) ? "CPU" : "GPU");
        terrain_renderer_destroy(renderer);
    }
    terrain_world_destroy(world);
    return result;
}

/* Names the figure as the other scenes do: "height, one point" in ns is height_one_point_ns. */
static void add_cpu_figure(figures *list, const bench_figure *measured, const char *suffix,
                           double value)
{
    char name[sizeof list->entries->name];
    snprintf(name, sizeof name, "%s %s%s", measured->name, measured->unit, suffix);
    char *end = name;
    for (const char *next = name; *next; next++) {
        if (isalnum((unsigned char)*next))
            *end++ = *next;
        else if (*next == ' ')
            *end++ = '_';
    }
    *end = '\0';
    figures_add(list, name, value);
}

terrain_result scene_cpu(run *state, figures *list, terrain_error *error)
{
    (void)state;
    bench_figure measured[REPORT_MAX_FIGURES / 2];
    const size_t count = bench_cpu_run(measured, REPORT_MAX_FIGURES / 2);
    if (count == 0)
        return FAILURE(error, TERRAIN_ERROR_MEMORY, "a query of the cpu scene failed");
    for (const bench_figure *each = measured; each < measured + count; each++) {
        add_cpu_figure(list, each, "", each->value);
        if (each->target > 0)
            add_cpu_figure(list, each, " target", each->target);
    }
    return TERRAIN_OK;
}
