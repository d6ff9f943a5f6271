#include "world/bounds/bounds.h"

#include "world/bounds/intervals.h"
#include "world/erosion/erosion.h"
#include "world/rivers/rivers.h"
#include "world/world.h"

/* The recipe, erosion and the hook. */
static trn_interval land_range(const trn_world_state *state, const trn_recipe_inputs *inputs,
                               float erosion_reach)
{
    trn_interval range =
        trn_interval_widen(trn_recipe_range(&state->recipe, inputs), erosion_reach);
    const terrain_height_hook *hook = &state->config.height_hook;
    if (trn_has_hook(hook)) {
        /* Without a twin, the CPU's heights leave the term out. */
        range.low += hook->function ? hook->minimum : trn_min(hook->minimum, 0.0f);
        range.high += hook->function ? hook->maximum : trn_max(hook->maximum, 0.0f);
    }
    return range;
}

static trn_interval whole_land_range(const terrain_world *world, bool any_plates)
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
    const float reach = trn_erosion_reach(world, TRN_RECT_ALL, 0);
    return land_range(state, &inputs, reach);
}

trn_interval trn_world_land_range(const terrain_world *world)
{
    return whole_land_range(world, false);
}

static trn_interval whole_range(const terrain_world *world, bool any_plates)
{
    const trn_interval land = whole_land_range(world, any_plates);
    return world->state->rivers ? trn_rivers_range(world, TRN_RECT_ALL, land) : land;
}

trn_interval trn_world_unedited_range(const terrain_world *world)
{
    return whole_range(world, false);
}

trn_interval trn_world_height_range(const terrain_world *world)
{
    return trn_world_edited_range(world, TRN_RECT_ALL, whole_range(world, false));
}

trn_interval trn_world_height_range_any_plates(const terrain_world *world)
{
    return trn_world_edited_range(world, TRN_RECT_ALL, whole_range(world, true));
}

/* The part of `range` within `error` of `value`. */
static trn_interval narrowed(trn_interval range, float value, float error)
{
    return (trn_interval){trn_max(range.low, value - error), trn_min(range.high, value + error)};
}

/* The same for a blend of biomes, whose `drift` is a share of the whole range. */
static trn_interval drifted(trn_interval range, float value, float drift)
{
    return narrowed(range, value,
                    (drift + 1e-5f) * (range.high - range.low) + 1e-5f * fabsf(value));
}

static bool is_edited(const terrain_world *world, const trn_block *block, float radius)
{
    if (!world->edits.tree)
        return false;
    trn_rect all = trn_rect_around(block->x[0], block->z[0], radius);
    for (int i = 1; i < block->count; i++)
        all = trn_rect_union(all, trn_rect_around(block->x[i], block->z[i], radius));
    return trn_world_edited(world, all, 0) & TRN_EDITED_HEIGHTS;
}

void trn_world_bounds(const terrain_world *world, trn_block *block, float radius,
                      trn_interval *bounds)
{
    const trn_world_state *state = world->state;
    trn_block_pad(block);
    trn_block_spread spread;
    world->evaluator->spread(&state->recipe, block, radius, &spread);
    trn_recipe_inputs anywhere;
    trn_recipe_inputs_anywhere(&state->recipe, &anywhere);
    float reaches[TRN_BLOCK_SIZE];
    trn_erosion_reaches(world, block, radius, reaches);
    const bool edited = is_edited(world, block, radius);

    trn_recipe_inputs inputs = anywhere;
    for (int i = 0; i < block->count; i++) {
        for (int layer = 0; layer < state->recipe.layer_count; layer++) {
            const trn_raster *raster = state->rasters[layer];
            if (state->recipe.layers[layer].source == TRN_SOURCE_NOISE)
                inputs.values[layer] = narrowed(anywhere.values[layer], spread.values[layer][i],
                                                spread.errors[layer][i]);
            else
                raster->bound(raster, trn_rect_around(block->x[i], block->z[i], radius),
                              &inputs.values[layer], &inputs.presences[layer]);
        }
        inputs.scale = drifted(anywhere.scale, spread.relief.scale[i], spread.drift[i]);
        inputs.offset = drifted(anywhere.offset, spread.relief.offset[i], spread.drift[i]);
        inputs.sharpness = drifted(anywhere.sharpness, spread.relief.sharpness[i], spread.drift[i]);
        bounds[i] = land_range(state, &inputs, reaches[i]);
        if (state->rivers)
            bounds[i] = trn_rivers_range(world, trn_rect_around(block->x[i], block->z[i], radius),
                                         bounds[i]);
        if (edited)
            bounds[i] = trn_world_edited_range(
                world, trn_rect_around(block->x[i], block->z[i], radius), bounds[i]);
    }
}
