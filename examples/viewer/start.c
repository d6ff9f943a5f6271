#include "start.h"

#include <math.h>
#include <string.h>

#define LONGEST_LOOK 2000.0 /* metres; from further back the camera would be in the clouds */

enum {
    MAP_SAMPLES = 16, /* each way */
    LOOK_STEPS = 30
};

/* Looks along -Z, from `clearance` above a line that rises over all land for `distance` ahead. */
static camera_pose looking_north(const terrain_world *world, double x, double z, double distance,
                                 double clearance)
{
    double height = -INFINITY;
    for (int step = 0; step <= LOOK_STEPS; step++) {
        const double ahead = distance * step / LOOK_STEPS;
        height = fmax(height, camera_floor(world, x, z - ahead) - 0.05 * ahead);
    }
    const double above = height - terrain_world_height(world, x, z) + clearance;
    return (camera_pose){.x = x, .z = z, .above_ground = above, .pitch = -10};
}

/* Over the map, and facing its highest land, since its middle may be open sea. */
static camera_pose over_map(const terrain_world *world, const terrain_heightmap_info *map)
{
    const double width = (map->columns - 1) * map->spacing_x;
    const double depth = (map->rows - 1) * map->spacing_z;
    double top[3] = {map->x + width / 2, -INFINITY, map->z + depth / 2};
    for (int row = 0; row < MAP_SAMPLES; row++) {
        for (int column = 0; column < MAP_SAMPLES; column++) {
            /* The middle half, so that the view is not of the land beyond the map's edge. */
            const double x = map->x + width * (0.25 + 0.5 * column / (MAP_SAMPLES - 1));
            const double z = map->z + depth * (0.25 + 0.5 * row / (MAP_SAMPLES - 1));
            const double height = terrain_world_height(world, x, z);
            if (height > top[1])
                memcpy(top, (double[]){x, height, z}, sizeof top);
        }
    }
    const double distance = fmin(fmin(depth / 2, map->z + depth - top[2]), LONGEST_LOOK);
    camera_pose pose =
        looking_north(world, top[0], top[2] + distance, distance, CAMERA_EYE_HEIGHT + distance / 5);
    pose.pitch = -18;
    return pose;
}

camera_pose start_pose(const terrain_world *world, const char *name)
{
    terrain_heightmap_info map;
    if (terrain_world_heightmap(world, 0, &map))
        return over_map(world, &map);
    if (name && strcmp(name, "highlands") != 0)
        return looking_north(world, 0, 0, 1500, 50);
    /* These two have a meadow at the origin, and the highlands a peak to look up to. */
    camera_pose standing = looking_north(world, 0, 0, 0, CAMERA_EYE_HEIGHT);
    standing.pitch = name ? 3 : -4;
    return standing;
}
