#include "world/bounds/bounds.h"

#include "world/bounds/intervals.h"
#include "world/world.h"

static trn_interval whole_range(const terrain_world *world, bool any_plates)
{
    const trn_world_state *state = world->state;
    trn_recipe_inputs inputs;
    trn_recipe_inputs_anywhere(&state->recipe, &inputs);
    for (int i = 0; i < state->recipe.layer_count; i++) {
        const trn_raster *raster = state->rasters[i];
        if (raster)
            raster->bound(raster, TRN_RECT_ALL, &inputs.values[i], &inputs.presences[i]);
        if (any_plates && state->recipe.layers[i].source == TRN_SOURCE_PLATES)
            inputs.values[i] = trn_interval_union(inputs.values[i], (trn_interval){0.0f, 1.0f});
    }
    trn_interval range = trn_recipe_range(&state->recipe, &inputs);
    const terrain_height_hook *hook = &state->config.height_hook;
    if (trn_has_hook(hook)) {
        /* Without a twin, the CPU's heights leave the term out. */
        range.low += hook->function ? hook->minimum : trn_min(hook->minimum, 0.0f);
        range.high += hook->function ? hook->maximum : trn_max(hook->maximum, 0.0f);
    }
    return trn_world_edited_range(world, TRN_RECT_ALL, range);
}

trn_interval trn_world_height_range(const terrain_world *world)
{
    return whole_range(world, false);
}

trn_interval trn_world_height_range_any_plates(const terrain_world *world)
{
    return whole_range(world, true);
}
