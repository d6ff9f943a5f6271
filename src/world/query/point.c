/* Queries at one point. */
#include <terrain/query.h>

#include "world/query/triangle.h"
#include "world/recipe/biomes.h"
#include "world/world.h"

bool trn_world_triangle(const terrain_world *world, double x, double z, trn_grid_point *point,
                        trn_triangle *triangle)
{
    if (!trn_world_answers(world) || !trn_grid_locate(trn_spacing(world), x, z, point))
        return false;
    trn_block block;
    block.count = block.level = 0;
    trn_block_add_triangle(&block, *point);
    float heights[TRN_BLOCK_SIZE];
    trn_world_heights(world, &block, heights);
    *triangle = trn_triangle_at(point->u, point->v, heights[0], heights[1], heights[2]);
    return !isnan(triangle->height); /* as where a tile cannot be read */
}

double terrain_world_height(const terrain_world *world, double x, double z)
{
    trn_grid_point point;
    trn_triangle triangle;
    return trn_world_triangle(world, x, z, &point, &triangle) ? triangle.height : NAN;
}

bool terrain_world_normal(const terrain_world *world, double x, double z, float normal[3])
{
    trn_grid_point point;
    trn_triangle triangle;
    if (!normal || !trn_world_triangle(world, x, z, &point, &triangle))
        return false;
    trn_triangle_normal(triangle, trn_spacing(world), normal);
    return true;
}

bool terrain_world_biome(const terrain_world *world, double x, double z,
                         terrain_biome_sample *sample)
{
    trn_grid_point point;
    if (!world || !sample || !trn_grid_locate(world->state->config.spacing, x, z, &point))
        return false;
    *sample = trn_biomes_at(&world->state->recipe, point);
    return true;
}
