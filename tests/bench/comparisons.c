/* The scenes that draw the meadow in several ways: layer by layer, and against the baselines. */
#include "scenes.h"

#include "clock.h"
#include "failure.h"
#include "plain/plain.h"

#include <glad/gles2.h>

#include <stdio.h>
#include <stdlib.h>

#define PLAIN_FRAMES 9

terrain_result scene_layers(run *state, figures *list, terrain_error *error)
{
    static const struct step {
        const char *name;
        uint32_t layers;
    } steps[] = {{"update_and_clear_ms", 0},
                 {"objects_ms", TERRAIN_LAYER_OBJECTS},
                 {"grass_ms", TERRAIN_LAYER_GRASS},
                 {"ground_ms", TERRAIN_LAYER_GROUND},
                 {"sky_ms", TERRAIN_LAYER_SKY},
                 {"water_and_weather_ms", TERRAIN_LAYER_WATER | TERRAIN_LAYER_WEATHER}};
    state->hidden_layers = TERRAIN_LAYER_ALL;
    const path route = path_meadow();
    double before = 0;
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        state->hidden_layers &= ~steps[i].layers;
        TRY(run_follow(state, &route, error));
        const double median = run_percentile(state->frame_ms, state->frames, 50);
        figures_add(list, steps[i].name, median - before);
        before = median;
    }
    return TERRAIN_OK;
}

typedef struct outcome {
    double ms, triangles;
    uint8_t *pixels;
} outcome;

static size_t pixel_count(const run *state)
{
    return (size_t)state->plan->target->width * state->plan->target->height;
}

static terrain_result take_picture(const run *state, const char *name, outcome *taken,
                                   terrain_error *error)
{
    const headless *target = state->plan->target;
    glReadPixels(0, 0, (GLsizei)target->width, (GLsizei)target->height, GL_RGBA, GL_UNSIGNED_BYTE,
                 taken->pixels);
    return run_save_picture(state, name, error);
}

/* The renderer's update, which chooses its patches or tiles, is not charged to the baseline. */
static terrain_result time_plain(run *state, uint32_t layer, outcome *timed, terrain_error *error)
{
    plain *baseline = NULL;
    const terrain_result result = plain_create(state->renderer, layer, &baseline, error);
    double times[PLAIN_FRAMES];
    const uint32_t frames = state->plan->frames < PLAIN_FRAMES ? state->plan->frames : PLAIN_FRAMES;
    for (uint32_t i = 0; result == TERRAIN_OK && i < frames; i++) {
        glFinish();
        const double start = clock_seconds();

        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        timed->triangles = plain_draw(baseline);
        headless_resolve(state->plan->target);
        glFinish();
        times[i] = (clock_seconds() - start) * 1000;
    }
    plain_destroy(baseline);
    TRY(result);
    timed->ms = run_percentile(times, frames, 50);
    return TERRAIN_OK;
}

/* The framebuffer is cleared to black. */
static double coverage_percent(const outcome *drawn, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += drawn->pixels[4 * i] || drawn->pixels[4 * i + 1] || drawn->pixels[4 * i + 2];
    return 100 * sum / (double)count;
}

static void add_figures(figures *list, const outcome *ours, const outcome *baseline, size_t count)
{
    double difference = 0;
    for (size_t i = 0; i < 4 * count; i++)
        difference += i % 4 == 3 ? 0 : abs(ours->pixels[i] - baseline->pixels[i]);
    figures_add(list, "median_ms", ours->ms);
    figures_add(list, "plain_ms", baseline->ms);
    figures_add(list, "faster_x", baseline->ms / ours->ms);
    figures_add(list, "triangles", ours->triangles);
    figures_add(list, "plain_triangles", baseline->triangles);
    figures_add(list, "coverage_percent", coverage_percent(ours, count));
    figures_add(list, "plain_coverage_percent", coverage_percent(baseline, count));
    figures_add(list, "picture_difference_percent", 100 * difference / (255.0 * 3 * (double)count));
}

static terrain_result draw_both(run *state, uint32_t layer, const char *name, outcome *ours,
                                outcome *baseline, terrain_error *error)
{
    const path route = path_meadow();
    TRY(run_follow(state, &route, error));
    ours->ms = run_percentile(state->frame_ms, state->frames, 50);
    TRY(run_triangles(state, &ours->triangles, error));
    TRY(take_picture(state, name, ours, error));

    if (layer == TERRAIN_LAYER_GROUND) {
        terrain_renderer_config config = *terrain_renderer_get_config(state->renderer);
        config.height_mode = TERRAIN_HEIGHT_DIRECT;
        config.frustum_culling = config.occlusion_culling = false;
        TRY(terrain_renderer_configure(state->renderer, &config, error));
        TRY(run_still(state, error));
    }
    TRY(time_plain(state, layer, baseline, error));
    char plain_name[64];
    snprintf(plain_name, sizeof plain_name, "plain_%s", name);
    return take_picture(state, plain_name, baseline, error);
}

/* The library's own way without its cache: culled and indexed, but evaluated at every vertex. */
static terrain_result add_direct(run *state, run_plan *plan, const outcome *ours, figures *list,
                                 terrain_error *error)
{
    const path route = path_meadow();
    plan->config.height_mode = TERRAIN_HEIGHT_DIRECT;
    TRY(run_follow(state, &route, error));
    const double direct = run_percentile(state->frame_ms, state->frames, 50);
    figures_add(list, "direct_ms", direct);
    figures_add(list, "faster_than_direct_x", direct / ours->ms);
    return TERRAIN_OK;
}

static terrain_result compare(run *state, uint32_t layer, figures *list, terrain_error *error)
{
    const run_plan *usual = state->plan;
    if (!(usual->config.layers & layer))
        return FAILURE(error, TERRAIN_ERROR_ARGUMENT, "the %s scene needs that in render.layers",
                       list->scene);
    /* The grass keeps the ground that it stands on, though that is not drawn. */
    run_plan plan = *usual;
    plan.config.layers &= layer | TERRAIN_LAYER_GROUND;
    state->hidden_layers = TERRAIN_LAYER_ALL & ~layer;

    const size_t count = pixel_count(state);
    uint8_t *pixels = calloc(2 * count, 4);
    if (!pixels)
        return FAILURE(error, TERRAIN_ERROR_MEMORY, "no memory for two pictures");
    outcome ours = {.pixels = pixels}, baseline = {.pixels = pixels + 4 * count};
    state->plan = &plan;
    terrain_result result = draw_both(state, layer, list->scene, &ours, &baseline, error);
    if (result == TERRAIN_OK)
        add_figures(list, &ours, &baseline, count);
    if (result == TERRAIN_OK && layer == TERRAIN_LAYER_GROUND)
        result = add_direct(state, &plan, &ours, list, error);
    state->plan = usual;
    free(pixels);
    return result;
}

terrain_result scene_ground(run *state, figures *list, terrain_error *error)
{
    return compare(state, TERRAIN_LAYER_GROUND, list, error);
}

terrain_result scene_grass(run *state, figures *list, terrain_error *error)
{
    return compare(state, TERRAIN_LAYER_GRASS, list, error);
}
