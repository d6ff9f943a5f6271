#include "check/sites.h"

#include <terrain/query.h>

#include <math.h>

/* The search follows a sunflower's spiral, which covers a disc evenly with any number of points.
 * Its radius grows in step with the count, so near places are tried more densely. 1024 points meet
 * a river 10 m wide a few times, and take tens of milliseconds if they find nothing. */
#define SEARCH_POINTS 1024
#define SEARCH_RADIUS 8000.0
#define GOLDEN_ANGLE 2.399963229728653

#define STEEPEST_NORMAL 0.85f /* its y, on a slope of 32 degrees */
#define SHORTEST_GRASS 0.1f   /* metres; shorter covers too few pixels to tell from none */
#define MEADOW_RADIUS 2.0
#define SHALLOWEST_WATER 0.5f /* shallower fades into its bed */

bool trn_site_find(const terrain_world *world, trn_site_test test, trn_site *site)
{
    for (int i = 0; i < SEARCH_POINTS; i++) {
        const double part = (double)i / SEARCH_POINTS, radius = SEARCH_RADIUS * part * part;
        const trn_site tried = {site->x + radius * cos(i * GOLDEN_ANGLE),
                                site->z + radius * sin(i * GOLDEN_ANGLE)};
        if (test(world, tried.x, tried.z)) {
            *site = tried;
            return true;
        }
    }
    return false;
}

static bool is_gentle(const terrain_underfoot *ground)
{
    return !ground->hole && ground->normal[1] >= STEEPEST_NORMAL;
}

bool trn_site_is_gentle(const terrain_world *world, double x, double z)
{
    terrain_underfoot ground;
    return terrain_world_underfoot(world, x, z, &ground) && is_gentle(&ground);
}

bool trn_site_is_meadow(const terrain_world *world, double x, double z)
{
    static const int sides[][2] = {{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    for (size_t i = 0; i < sizeof sides / sizeof *sides; i++) {
        terrain_underfoot ground;
        if (!terrain_world_underfoot(world, x + sides[i][0] * MEADOW_RADIUS,
                                     z + sides[i][1] * MEADOW_RADIUS, &ground) ||
            !is_gentle(&ground) || ground.grass_height < SHORTEST_GRASS || ground.water_depth > 0)
            return false;
    }
    return true;
}

bool trn_site_is_water(const terrain_world *world, double x, double z)
{
    terrain_water_sample water;
    return terrain_world_water(world, x, z, &water) && water.depth >= SHALLOWEST_WATER;
}

double trn_site_floor(const terrain_world *world, double x, double z)
{
    terrain_water_sample water;
    if (terrain_world_water(world, x, z, &water))
        return water.level;
    const double ground = terrain_world_height(world, x, z);
    return isnan(ground) ? 0 : ground;
}
