/* The updates scene: the longest that the library itself spends in one update, over the worlds that
 * cost the CPU most. Dispatches are dropped, since a software driver would run them inside the
 * call, and the clock is the thread's own, so that other programs do not count. */
#define _POSIX_C_SOURCE 200809L
#include "scenes.h"

#include "failure.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum {
    SCATTERED_EDITS = 60000,
    PILED_STROKES = 300
};

#define STROKE_RADIUS 80.0f
#define JUMP_METRES 50000

static void drop_dispatch(uint32_t x, uint32_t y, uint32_t z)
{
    (void)x, (void)y, (void)z;
}

static terrain_gl_function load(const char *name)
{
    return strcmp(name, "glDispatchCompute") == 0 ? (terrain_gl_function)drop_dispatch
                                                  : headless_get_proc_address(name);
}

static double thread_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static terrain_result update(run *state, double *worst, terrain_error *error)
{
    const double start = thread_ms();
    TRY(terrain_renderer_update(state->renderer, &state->view, error));
    *worst = fmax(*worst, thread_ms() - start);
    return TERRAIN_OK;
}

static terrain_result settle(run *state, double *worst, int *frames, terrain_error *error)
{
    for (*frames = 1; *frames <= 10 * RUN_SETTLING_FRAMES; ++*frames) {
        TRY(update(state, worst, error));
        if (terrain_renderer_stats(state->renderer).pending_chunks == 0)
            return TERRAIN_OK;
    }
    return FAILURE(error, TERRAIN_ERROR_LIMIT, "the view has not settled");
}

/* Over 4 km each way, and most densely along the flight. */
static terrain_result scatter_edit(terrain_world *world, int index, terrain_error *error)
{
    static const terrain_edit_kind kinds[] = {TERRAIN_EDIT_RAISE, TERRAIN_EDIT_MOW};
    const double across = 2 * fmod(index * 0.7548776662, 1) - 1;
    terrain_edit edit = terrain_edit_defaults();
    edit.kind = kinds[index % 2];
    edit.x = 2000 * across * fabs(across);
    edit.z = 4000 * fmod(index * 0.5698402910, 1) - 2500;
    edit.radius = (float)(1 + index % 7);
    edit.height = 0.5f;
    return terrain_world_add_edit(world, &edit, NULL, error);
}

static terrain_result pile_stroke(terrain_world *world, int index, uint32_t *id,
                                  terrain_error *error)
{
    terrain_edit edit = terrain_edit_defaults();
    edit.x = 20 * sin(index);
    edit.z = 20 * cos(1.3 * index) - 100;
    edit.radius = edit.falloff = STROKE_RADIUS;
    edit.height = 0.05f;
    return terrain_world_add_edit(world, &edit, id, error);
}

/* Paints in every frame, then undoes the last stroke. */
static terrain_result paint(run *state, terrain_world *world, double *worst, terrain_error *error)
{
    uint32_t id = 0;
    int frames;
    for (int i = 0; i < PILED_STROKES; i++) {
        TRY(pile_stroke(world, i, &id, error));
        TRY(update(state, worst, error));
    }
    TRY(settle(state, worst, &frames, error));
    TRY(terrain_world_remove_edit(world, id, error));
    return settle(state, worst, &frames, error);
}

/* Flies from the origin, jumps away and jumps back. Loading, before all that, is not counted. */
static terrain_result fly(run *state, terrain_world *world, const char *name, figures *list,
                          terrain_error *error)
{
    path route = path_flight();
    double loading = 0, worst = 0;
    int frames;
    for (int i = 0; strcmp(name, "edits") == 0 && i < SCATTERED_EDITS; i++)
        TRY(scatter_edit(world, i, error));
    TRY(run_restart(state, error));
    run_aim(state, &route, 0);
    TRY(settle(state, &loading, &frames, error));
    if (strcmp(name, "strokes") == 0)
        TRY(paint(state, world, &worst, error));
    for (uint32_t frame = 1; frame <= state->plan->frames; frame++) {
        run_aim(state, &route, frame);
        TRY(update(state, &worst, error));
    }
    int most_frames = 0;
    for (int way = 1; way >= -1; way -= 2) {
        /* Asking for the height there would do the slow work that the update is to do. */
        state->view.origin[0] += way * JUMP_METRES;
        TRY(settle(state, &worst, &frames, error));
        most_frames = frames > most_frames ? frames : most_frames;
    }
    char label[sizeof list->entries->name];
    snprintf(label, sizeof label, "%s_worst_ms", name);
    figures_add(list, label, worst);
    snprintf(label, sizeof label, "%s_frames_to_settle", name);
    figures_add(list, label, most_frames);
    return TERRAIN_OK;
}

static terrain_result measure(run *state, const world_options *options, const char *name,
                              figures *list, terrain_error *error)
{
    const run_plan *usual = state->plan;
    terrain_world *world;
    TRY(world_options_open(options, &world, error));
    run_plan plan = *usual;
    plan.world = world;
    plan.config.get_proc_address = load;
    state->plan = &plan;
    const terrain_result result = fly(state, world, name, list, error);
    run_end(state);
    state->plan = usual;
    terrain_world_destroy(world);
    return result;
}

terrain_result scene_updates(run *state, figures *list, terrain_error *error)
{
    const world_options *given = state->plan->world_options;
    if (given->name)
        return measure(state, given, "world", list, error);
    for (uint32_t i = 0; terrain_preset_name(i); i++)
        TRY(measure(state, &(world_options){.name = terrain_preset_name(i)}, terrain_preset_name(i),
                    list, error));
    TRY(measure(state, given, "edits", list, error));
    return measure(state, given, "strokes", list, error);
}
