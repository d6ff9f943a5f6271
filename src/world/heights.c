/* The heights of the surface's vertices: its stages, in order. trn_vertex_height, in
 * shaders/field/recipe.glsl, has the same ones for the GPU, and bounds/bounds.c for bounds. */
#include "world/erosion/erosion.h"
#include "world/rivers/rivers.h"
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
    const trn_world_state *state = world->state;
    world->evaluator->heights(&state->recipe, state->layer_lanes, state->rasters, block, heights);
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
    if (world->state->rivers)
        trn_rivers_carve(world, block, heights);
}

/* Returns false if a heightmap's tile that they depend on cannot be read. */
static bool try_heights(const terrain_world *world, trn_block *block, float *heights)
{
    const unsigned failures = trn_raster_failures();
    trn_world_unedited_heights(world, block, heights);
    trn_world_edit_heights(world, block, heights);
    return trn_raster_failures() == failures;
}

/* After a failure each vertex is tried alone, so that only those that need the tile are NaN.
 * Coarser levels are only drawn, and keep the flat ground that stands in for it. */
void trn_world_heights(const terrain_world *world, trn_block *block, float *heights)
{
    if (try_heights(world, block, heights) || block->level > 0)
        return;
    for (int i = 0; i < block->count; i++) {
        trn_block one = {.count = 1, .x = {block->x[i]}, .z = {block->z[i]}};
        float height[TRN_BLOCK_SIZE];
        heights[i] = try_heights(world, &one, height) ? height[0] : NAN;
    }
}

/* Blocks are squares where the grid allows it: the closer a block's vertices, the more of their
 * work every stage can share. */
enum {
    SQUARE_SIDE = 8
};

/* A rectangle of a grid that fits in a block. The grid's rows are `pitch` apart. */
TRN_KERNEL void fill_rectangle(const terrain_world *world, int level, int32_t x, int32_t z,
                               int columns, int rows, int pitch, float *heights)
{
    trn_block block;
    block.level = level;
    block.count = columns * rows;
    for (int i = 0; i < columns * rows; i++) { /* one loop, which vectorises for a square */
        block.x[i] = x + (i % columns << level);
        block.z[i] = z + (i / columns << level);
    }
    float values[TRN_BLOCK_SIZE];
    trn_world_heights(world, &block, values);
    for (int row = 0; row < rows; row++)
        memcpy(&heights[row * pitch], &values[row * columns], (size_t)columns * sizeof *values);
}

static int least(int a, int b)
{
    return a < b ? a : b;
}

void trn_world_height_grid(const terrain_world *world, int level, int32_t x, int32_t z, int columns,
                           int rows, float *heights)
{
    const int step = 1 << level;
    const int square_columns = columns & -SQUARE_SIDE, square_rows = rows & -SQUARE_SIDE;
    for (int row = 0; row < square_rows; row += SQUARE_SIDE)
        for (int column = 0; column < square_columns; column += SQUARE_SIDE)
            fill_rectangle(world, level, x + column * step, z + row * step, SQUARE_SIDE,
                           SQUARE_SIDE, columns, &heights[row * columns + column]);

    /* What is left is a strip along the last columns, and one along the last rows. */
    const int width = columns - square_columns, depth = rows - square_rows;
    for (int row = 0; width && row < square_rows; row += TRN_BLOCK_SIZE / width)
        fill_rectangle(world, level, x + square_columns * step, z + row * step, width,
                       least(TRN_BLOCK_SIZE / width, square_rows - row), columns,
                       &heights[row * columns + square_columns]);
    for (int column = 0; depth && column < columns; column += TRN_BLOCK_SIZE / depth)
        fill_rectangle(world, level, x + column * step, z + square_rows * step,
                       least(TRN_BLOCK_SIZE / depth, columns - column), depth, columns,
                       &heights[square_rows * columns + column]);
}
