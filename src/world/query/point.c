/* Queries at one point. */
#include <terrain/query.h>

#include "world/recipe/biomes.h"
#include "world/world.h"

/* The plane of the triangle under a point. */
typedef struct plane {
    double height;
    double rise_x, rise_z; /* over one cell */
} plane;

static bool find_plane(const terrain_world *world, double x, double z, plane *found)
{
    trn_grid_point point;
    if (!trn_world_answers(world) || !trn_grid_locate(world->state->config.spacing, x, z, &point))
        return false;
    float corners[4];
    trn_world_height_grid(world, 0, point.x, point.z, 2, 2, corners);
    const bool along_x_first = point.u >= point.v;
    found->rise_x =
        along_x_first ? (double)corners[1] - corners[0] : (double)corners[3] - corners[2];
    found->rise_z =
        along_x_first ? (double)corners[3] - corners[1] : (double)corners[2] - corners[0];
    found->height = corners[0] + found->rise_x * point.u + found->rise_z * point.v;
    return true;
}

double terrain_world_height(const terrain_world *world, double x, double z)
{
    plane found;
    return find_plane(world, x, z, &found) ? found.height : NAN;
}

bool terrain_world_normal(const terrain_world *world, double x, double z, float normal[3])
{
    plane found;
    if (!normal || !find_plane(world, x, z, &found))
        return false;
    const double run = world->state->config.spacing;
    const double length =
        sqrt(found.rise_x * found.rise_x + run * run + found.rise_z * found.rise_z);
    normal[0] = (float)(-found.rise_x / length);
    normal[1] = (float)(run / length);
    normal[2] = (float)(-found.rise_z / length);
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
