/* The heights of the surface's vertices. */
#include "world/erosion/erosion.h"
#include "world/world.h"

static void add_hook(const terrain_height_hook *hook, double spacing, const trn_block *block,
                     float *heights)
{
    for (int i = 0; i < block->count; i++) {
        const float term = hook->function(block->x[i] * spacing, block->z[i] * spacing, hook->user);
        heights[i] += trn_clamp(term, hook->minimum, hook->maximum); /* NaN gives the minimum */
    }
}

void trn_world_recipe_heights(const terrain_world *world, trn_block *block, float *heights)
{
    trn_block_pad(block);
    world->evaluator->heights(&world->state->recipe, world->state->rasters, block, heights);
}

void trn_world_land_heights(const terrain_world *world, trn_block *block, float *heights)
{
    trn_world_recipe_heights(world, block, heights);
    trn_erode(world, block, heights);
    if (world->state->config.height_hook.function)
        add_hook(&world->state->config.height_hook, trn_spacing(world), block, heights);
}

void trn_world_unedited_heights(const terrain_world *world, trn_block *block, float *heights)
{
    trn_world_land_heights(world, block, heights);
}

void trn_world_heights(const terrain_world *world, trn_block *block, float *heights)
{
    trn_world_unedited_heights(world, block, heights);
    trn_world_edit_heights(world, block, heights);
}

void trn_world_height_grid(const terrain_world *world, int level, int32_t x, int32_t z, int columns,
                           int rows, float *heights)
{
    trn_block block = {.level = level};
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            block.x[block.count] = x + column * (1 << level);
            block.z[block.count++] = z + row * (1 << level);
            if (block.count < TRN_BLOCK_SIZE && (row + 1 < rows || column + 1 < columns))
                continue;
            float values[TRN_BLOCK_SIZE];
            trn_world_heights(world, &block, values);
            memcpy(heights, values, (size_t)block.count * sizeof *values);
            heights += block.count;
            block.count = 0;
        }
    }
}
