#include "views.h"

#include <math.h>
#include <stdlib.h>
#include <terrain/objects.h>

#define WALKING_SPEED 1.4
#define FLYING_SPEED 30.0

#define MEADOW_RADIUS 24.0 /* of unbroken grass: nearly all of a frame's blades stand within it */
#define MEADOW_SEARCH_POINTS 4096
#define MEADOW_SEARCH_RADIUS 3000.0
#define GOLDEN_ANGLE 2.399963229728653

#define TREE_HEIGHT 4.0f /* anything lower is a bush or a rock */
#define WOOD_SIDE 64.0
#define WOOD_SEARCH_STEPS 8 /* each way from the origin */
#define TRUNK_CLEARANCE 2.0

#define RIVER_SEARCH_RADIUS 3000.0
#define RIVER_SEARCH_STEP 40.0
#define RIVER_ALTITUDE 80.0
#define RIVER_SETBACK 150.0 /* puts the place that was found in the middle of the picture */

/* The summed height of the trees in a square. */
static double timber(const terrain_world *world, double x, double z, double radius)
{
    const terrain_region region = {x - radius, z - radius, 2 * radius, 2 * radius};
    size_t count = 0;
    if (terrain_world_objects(world, region, NULL, 0, &count, NULL) != TERRAIN_OK || count == 0)
        return 0;
    terrain_object *objects = calloc(count, sizeof *objects);
    if (!objects ||
        terrain_world_objects(world, region, objects, count, &count, NULL) != TERRAIN_OK)
        abort();
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += objects[i].height >= TREE_HEIGHT ? objects[i].height : 0;
    free(objects);
    return sum;
}

static bool is_meadow(const terrain_world *world, double x, double z)
{
    for (int row = -2; row <= 0; row++) {
        for (int column = -1; column <= 1; column++) {
            terrain_underfoot ground;
            if (!terrain_world_underfoot(world, x + column * MEADOW_RADIUS / 2,
                                         z + row * MEADOW_RADIUS / 2, &ground) ||
                ground.shares[TERRAIN_MATERIAL_GRASS] < 0.9f || ground.grass_height < 0.1f ||
                ground.normal[1] < 0.95f || ground.water_depth > 0)
                return false;
        }
    }
    return timber(world, x, z - MEADOW_RADIUS / 2, MEADOW_RADIUS) == 0;
}

/* Looks north across the level, open grass that is nearest to the origin. */
static bool find_meadow(const terrain_world *world, camera_pose *pose)
{
    for (int i = 0; i < MEADOW_SEARCH_POINTS; i++) {
        const double radius = MEADOW_SEARCH_RADIUS * i / MEADOW_SEARCH_POINTS;
        *pose = (camera_pose){round(radius * cos(i * GOLDEN_ANGLE)),
                              round(radius * sin(i * GOLDEN_ANGLE)), CAMERA_EYE_HEIGHT, 0, -5};
        if (is_meadow(world, pose->x, pose->z))
            return true;
    }
    return false;
}

/* Looks north into the thickest wood near the origin, from a spot that no trunk blocks. */
static bool find_wood(const terrain_world *world, camera_pose *pose)
{
    double best = 0;
    for (int row = -WOOD_SEARCH_STEPS; row <= WOOD_SEARCH_STEPS; row++) {
        for (int column = -WOOD_SEARCH_STEPS; column <= WOOD_SEARCH_STEPS; column++) {
            const double x = column * WOOD_SIDE, z = row * WOOD_SIDE;
            const double score = timber(world, x, z - WOOD_SIDE / 4, WOOD_SIDE / 2);
            if (score <= best || timber(world, x, z - TRUNK_CLEARANCE / 2, TRUNK_CLEARANCE) > 0)
                continue;
            best = score;
            *pose = (camera_pose){.x = x, .z = z, .above_ground = CAMERA_EYE_HEIGHT};
        }
    }
    return best > 0;
}

/* Looks downstream, over the running water that is deepest for its distance from the origin. */
static bool find_river(const terrain_world *world, camera_pose *pose)
{
    const int steps = (int)(RIVER_SEARCH_RADIUS / RIVER_SEARCH_STEP);
    double best = 0;
    for (int row = -steps; row <= steps; row++) {
        for (int column = -steps; column <= steps; column++) {
            const double x = column * RIVER_SEARCH_STEP, z = row * RIVER_SEARCH_STEP;
            terrain_water_sample water;
            if (!terrain_world_water(world, x, z, &water))
                continue;
            const double speed = hypotf(water.flow[0], water.flow[1]);
            const double score = water.depth / (RIVER_SEARCH_RADIUS + hypot(x, z));
            if (speed == 0 || score <= best)
                continue;
            best = score;
            *pose = (camera_pose){x - water.flow[0] / speed * RIVER_SETBACK,
                                  z - water.flow[1] / speed * RIVER_SETBACK, RIVER_ALTITUDE,
                                  atan2f(water.flow[0], -water.flow[1]) / RADIANS, -20};
        }
    }
    return best > 0;
}

const model_view model_views[] = {
    {"meadow", WALKING_SPEED, 30, find_meadow},
    {"wood", WALKING_SPEED, 30, find_wood},
    {"river", FLYING_SPEED, 10, find_river},
    {0},
};
