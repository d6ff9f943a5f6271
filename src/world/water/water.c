#include "world/water/water.h"

#include "world/query/triangle.h"
#include "world/rivers/rivers.h"
#include "world/world.h"

void trn_world_waters(const terrain_world *world, const trn_block *block, trn_water *waters)
{
    const float sea_level = trn_sea_level(&world->state->config.water);
    if (!world->state->rivers) {
        for (int i = 0; i < block->count; i++)
            waters[i] = trn_sea_water(sea_level);
        return;
    }
    trn_water_texel texels[TRN_BLOCK_SIZE];
    trn_rivers_texels(world, block, texels);
    for (int i = 0; i < block->count; i++)
        waters[i] = trn_texel_water(texels[i], sea_level);
}

/* Gives the corners' own value where all three agree, so that a lake is level to the bit. */
static float between(trn_grid_point point, float lowest, float middle, float highest)
{
    return (float)trn_triangle_at(point.u, point.v, lowest, middle, highest).height;
}

trn_water trn_world_water(const terrain_world *world, trn_grid_point point)
{
    trn_block block;
    block.count = block.level = 0;
    trn_block_add_triangle(&block, point);
    trn_water at[3];
    trn_world_waters(world, &block, at);
    return (trn_water){between(point, at[0].level, at[1].level, at[2].level),
                       between(point, at[0].flow_x, at[1].flow_x, at[2].flow_x),
                       between(point, at[0].flow_z, at[1].flow_z, at[2].flow_z),
                       between(point, at[0].moisture, at[1].moisture, at[2].moisture)};
}

float trn_world_water_ceiling(const terrain_world *world, trn_rect rect)
{
    const float sea_level = trn_sea_level(&world->state->config.water);
    return world->state->rivers
               ? trn_max(sea_level, trn_rivers_extent(world, rect, 0).highest_water)
               : sea_level;
}

float trn_world_drawn_water_ceiling(const terrain_world *world, trn_rect rect, int level)
{
    const float sea_level = trn_sea_level(&world->state->config.water);
    return world->state->rivers
               ? trn_max(sea_level, trn_rivers_extent(world, rect, level).highest_drawn)
               : sea_level;
}

bool terrain_world_water(const terrain_world *world, double x, double z,
                         terrain_water_sample *sample)
{
    trn_grid_point point;
    trn_triangle ground;
    if (!sample || !trn_world_triangle(world, x, z, &point, &ground))
        return false;
    const trn_water water = trn_world_water(world, point);
    if (water.level < ground.height) /* a map's sea may have no depth at all */
        return false;
    *sample = (terrain_water_sample){.level = water.level,
                                     .depth = (float)(water.level - ground.height),
                                     .flow = {water.flow_x, water.flow_z}};
    return true;
}
