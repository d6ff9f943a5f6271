/* The startup scene: from creating a renderer to its first settled frame, three times over. */
#include "scenes.h"

#include "clock.h"
#include "failure.h"

#include <glad/gles2.h>
#include <stdlib.h>
#include <string.h>

/* A game's storage for programs, in memory. */
typedef struct stored_program {
    struct stored_program *next;
    uint64_t key;
    size_t size;
    char data[];
} stored_program;

static size_t load(uint64_t key, void *data, size_t capacity, void *user)
{
    const stored_program *program = *(stored_program **)user;
    while (program && program->key != key)
        program = program->next;
    if (program && program->size <= capacity)
        memcpy(data, program->data, program->size);
    return program ? program->size : 0;
}

static void store(uint64_t key, const void *data, size_t size, void *user)
{
    stored_program **first = user, *program = malloc(sizeof *program + size);
    if (!program)
        return;
    *program = (stored_program){*first, key, size};
    memcpy(program->data, data, size);
    *first = program;
}

static terrain_result start(run *state, double *create_ms, double *total_ms, terrain_error *error)
{
    const path route = path_meadow();
    run_end(state);
    glFinish();
    run_aim(state, &route, 0);
    const double began = clock_seconds();
    TRY(run_restart(state, error));
    *create_ms = (clock_seconds() - began) * 1000;
    TRY(run_until_settled(state, error));
    *total_ms = (clock_seconds() - began) * 1000;
    return TERRAIN_OK;
}

static terrain_result start_thrice(run *state, run_plan *plan, figures *list, terrain_error *error)
{
    double create, cold, cached, warm;
    TRY(start(state, &create, &cold, error));
    TRY(start(state, &create, &cached, error));
    plan->config.program_cache = (terrain_program_cache){0};
    TRY(start(state, &create, &warm, error));
    figures_add(list, "startup_ms", warm);
    figures_add(list, "cold_startup_ms", cold);
    figures_add(list, "cached_startup_ms", cached);
    figures_add(list, "create_ms", create);
    figures_add(list, "frames_to_settle", state->frames);
    return TERRAIN_OK;
}

terrain_result scene_startup(run *state, figures *list, terrain_error *error)
{
    const run_plan *usual = state->plan;
    stored_program *programs = NULL;
    run_plan plan = *usual;
    plan.config.program_cache = (terrain_program_cache){load, store, &programs};
    state->plan = &plan;
    const terrain_result result = start_thrice(state, &plan, list, error);
    run_end(state);
    state->plan = usual;
    for (stored_program *next; programs; programs = next) {
        next = programs->next;
        free(programs);
    }
    return result;
}
