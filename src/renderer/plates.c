/* The public calls of the plates' preview: they join its simulation to the field and the world. */
#include <terrain/plates_preview.h>

#include "plates/preview.h"
#include "renderer/renderer.h"
#include "world/plates/plates.h"
#include "world/world.h"

static trn_plates_preview *preview_of(const terrain_renderer *renderer)
{
    return renderer->core.kept[TRN_FEATURE_PLATES];
}

static trn_plates_preview *running_preview(const terrain_renderer *renderer)
{
    return renderer && preview_of(renderer)->simulation.gpu ? preview_of(renderer) : NULL;
}

static terrain_result require_preview(const terrain_renderer *renderer, terrain_error *error)
{
    if (!running_preview(renderer))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "the renderer has no preview: call terrain_renderer_preview_plates first");
    return TERRAIN_OK;
}

/* The parameters are for shaders/field/plates.glsl. */
static void show(terrain_renderer *renderer, const trn_plates_preview *preview)
{
    const trn_plate_scale scale =
        trn_plates_scale(renderer->core.world->state->config.spacing, preview->config.size);
    const int32_t parameters[16] = {(int32_t)scale.high, scale.low,
                                    preview->simulation.plan.pass.bits};
    trn_field_preview_plates(&renderer->core.inputs, preview->simulation.heights.name, parameters);
}

static terrain_result begin(terrain_renderer *renderer, const terrain_plates_config *plates,
                            terrain_error *error)
{
    const trn_raster *committed;
    trn_plates_plan plan;
    TRN_TRY(trn_plates_require(renderer->core.world, &committed, error));
    TRN_TRY(trn_plates_plan_for(renderer->core.world, plates, &plan, error));
    trn_plates_preview *preview = preview_of(renderer);
    if (!preview->programs.cells)
        TRN_TRY(trn_plates_programs_create(&renderer->core.gpu, &preview->programs, error));

    trn_plates_simulation simulation;
    TRN_TRY(trn_plates_simulation_create(&renderer->core.gpu, &preview->programs, &plan,
                                         ((const trn_plate_raster *)committed)->map, &simulation,
                                         error));
    trn_plates_simulation_destroy(&preview->simulation);
    preview->simulation = simulation;
    preview->config = *plates;
    preview->world_seed = renderer->core.world->state->config.seed;
    show(renderer, preview);
    return TERRAIN_OK;
}

terrain_result terrain_renderer_preview_plates(terrain_renderer *renderer,
                                               const terrain_plates_config *plates,
                                               terrain_error *error)
{
    TRN_REQUIRE(renderer, error);
    TRN_REQUIRE(plates, error);
    trn_guard guard;
    trn_renderer_enter(renderer, &guard, TRN_GUARD_COMPUTE);
    const terrain_result result = begin(renderer, plates, error);
    trn_guard_leave(&guard, &renderer->core.gpu);
    return result;
}

terrain_result terrain_renderer_step_plates(terrain_renderer *renderer, uint32_t steps,
                                            terrain_error *error)
{
    TRN_REQUIRE(renderer, error);
    TRN_TRY(require_preview(renderer, error));
    trn_plates_preview *preview = preview_of(renderer);
    if (steps > TERRAIN_MAX_PLATE_STEPS - preview->config.steps)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT,
                        "plates.steps: %u more after %u would pass the limit of %d",
                        (unsigned)steps, (unsigned)preview->config.steps, TERRAIN_MAX_PLATE_STEPS);
    trn_guard guard;
    trn_renderer_enter(renderer, &guard, TRN_GUARD_COMPUTE);
    trn_plates_simulation_step(&preview->simulation, (int)steps);
    preview->config.steps += steps;
    show(renderer, preview);
    trn_guard_leave(&guard, &renderer->core.gpu);
    return TERRAIN_OK;
}

const terrain_plates_config *terrain_renderer_get_plates(const terrain_renderer *renderer)
{
    const trn_plates_preview *preview = running_preview(renderer);
    return preview ? &preview->config : NULL;
}

static terrain_result commit(trn_plates_preview *preview, terrain_world *world, bool *committed,
                             terrain_error *error)
{
    const uint *heights;
    TRN_TRY(trn_plates_readback_start(&preview->simulation, error));
    TRN_TRY(trn_plates_readback_poll(&preview->simulation, &heights, error));
    if (!heights)
        return TERRAIN_OK;
    terrain_plates_config plates = preview->config;
    plates.steps = (uint32_t)preview->simulation.readback_steps;
    const terrain_result result = trn_plates_commit(world, &plates, heights, error);
    trn_plates_readback_finish(&preview->simulation);
    *committed = result == TERRAIN_OK;
    return result;
}

terrain_result terrain_renderer_commit_plates(terrain_renderer *renderer, terrain_world *world,
                                              bool *committed, terrain_error *error)
{
    TRN_REQUIRE(committed, error);
    *committed = false;
    TRN_REQUIRE(renderer, error);
    TRN_REQUIRE(world, error);
    TRN_TRY(require_preview(renderer, error));
    trn_plates_preview *preview = preview_of(renderer);
    if (world != renderer->core.world)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "world is not the one that the renderer draws");
    if (world->state->config.seed != preview->world_seed)
        return TRN_FAIL(
            error, TERRAIN_ERROR_ARGUMENT,
            "world.seed has changed since the preview began, so it could not be reproduced");
    const trn_raster *replaced;
    TRN_TRY(trn_plates_require(world, &replaced, error));
    trn_guard guard;
    trn_renderer_enter(renderer, &guard, TRN_GUARD_COMPUTE);
    const terrain_result result = commit(preview, world, committed, error);
    trn_guard_leave(&guard, &renderer->core.gpu);
    return result;
}

void terrain_renderer_end_plates(terrain_renderer *renderer)
{
    trn_plates_preview *preview = running_preview(renderer);
    if (!preview)
        return;
    trn_guard guard;
    trn_renderer_enter(renderer, &guard, TRN_GUARD_COMPUTE);
    trn_field_preview_plates(&renderer->core.inputs, 0, (const int32_t[16]){0});
    trn_plates_simulation_destroy(&preview->simulation);
    trn_guard_leave(&guard, &renderer->core.gpu);
}
