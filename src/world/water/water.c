#include "world/water/water.h"

#include "world/query/triangle.h"
#include "world/world.h"

void trn_world_waters(const terrain_world *world, const trn_block *block, trn_water *waters)
{
    for (int i = 0; i < block->count; i++)
        waters[i] = trn_sea_water(trn_sea_level(&world->state->config.water));
}

trn_water trn_world_water(const terrain_world *world, trn_grid_point point)
{
    (void)point;
    return trn_sea_water(trn_sea_level(&world->state->config.water));
}

float trn_world_water_ceiling(const terrain_world *world, trn_rect rect)
{
    (void)rect;
    return trn_sea_level(&world->state->config.water);
}

bool terrain_world_water(const terrain_world *world, double x, double z,
                         terrain_water_sample *sample)
{
    trn_grid_point point;
    trn_triangle ground;
    if (!sample || !trn_world_triangle(world, x, z, &point, &ground))
        return false;
    const trn_water water = trn_world_water(world, point);
    if (water.level <= ground.height)
        return false;
    *sample = (terrain_water_sample){.level = water.level,
                                     .depth = (float)(water.level - ground.height),
                                     .flow = {water.flow_x, water.flow_z}};
    return true;
}
