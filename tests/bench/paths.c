#include "paths.h"

#include <math.h>

#define PI 3.14159265358979323846
#define SEARCH_RADIUS 4000.0
#define NEARBY 400.0
#define SEARCH_STEPS 40 /* each way from the middle */

typedef double (*site_score)(const terrain_world *world, double x, double z);

path path_meadow(void)
{
    return (path){.start = {.above_ground = CAMERA_EYE_HEIGHT, .pitch = -5}, .speed = 1.4};
}

path path_flight(void)
{
    return (path){.start = {.above_ground = 40, .pitch = -10}, .speed = 100, .reach = 100};
}

path path_drive(void)
{
    return (path){.start = {.above_ground = 3, .pitch = -10}, .speed = 30, .reach = 8};
}

/* Moves `site` to the best point of a grid around it. */
static void search(const terrain_world *world, site_score score, double radius, camera_pose *site)
{
    const camera_pose middle = *site;
    double best = -INFINITY;
    for (int row = -SEARCH_STEPS; row <= SEARCH_STEPS; row++) {
        for (int column = -SEARCH_STEPS; column <= SEARCH_STEPS; column++) {
            const double x = middle.x + column * radius / SEARCH_STEPS;
            const double z = middle.z + row * radius / SEARCH_STEPS;
            const double value = score(world, x, z);
            if (value > best) {
                best = value;
                site->x = x;
                site->z = z;
            }
        }
    }
}

static double count_objects(const terrain_world *world, double x, double z)
{
    size_t count = 0;
    terrain_world_objects(world, (terrain_region){x - 40, z - 60, 80, 80}, NULL, 0, &count, NULL);
    return (double)count;
}

path path_forest(const terrain_world *world)
{
    camera_pose site = {.above_ground = CAMERA_EYE_HEIGHT, .pitch = -10};
    search(world, count_objects, NEARBY, &site);
    return (path){.start = site, .speed = 3, .climb_after = 5, .climb = 80};
}

static double nearness_of_flow(const terrain_world *world, double x, double z)
{
    terrain_water_sample water;
    const bool flows = terrain_world_water(world, x, z, &water) && water.depth > 0.3f &&
                       (water.flow[0] != 0 || water.flow[1] != 0);
    return flows ? -hypot(x, z) : -INFINITY;
}

path path_river(const terrain_world *world)
{
    camera_pose site = {.above_ground = 15, .pitch = -20};
    search(world, nearness_of_flow, NEARBY, &site);
    site.z += 60;
    return (path){.start = site, .speed = 5, .reach = 20};
}

path path_peak(const terrain_world *world)
{
    camera_pose site = {.above_ground = CAMERA_EYE_HEIGHT, .pitch = -10};
    search(world, camera_floor, SEARCH_RADIUS, &site);
    search(world, camera_floor, SEARCH_RADIUS / SEARCH_STEPS, &site);
    site.yaw = atan2(-site.x, site.z) * 180 / PI; /* toward the origin */
    return (path){.start = site, .turn = 6};
}

/* How much higher the ground is 400 m away, toward `yaw`. */
static double rise(const terrain_world *world, double x, double z, double yaw)
{
    const double distance = 400, angle = yaw * PI / 180;
    return camera_floor(world, x + distance * sin(angle), z - distance * cos(angle)) -
           camera_floor(world, x, z);
}

static double enclosure(const terrain_world *world, double x, double z)
{
    if (terrain_world_height(world, x, z) < camera_floor(world, x, z))
        return -INFINITY;
    double sum = 0;
    for (int yaw = 0; yaw < 360; yaw += 45)
        sum += rise(world, x, z, yaw);
    return sum;
}

path path_valley(const terrain_world *world)
{
    camera_pose site = {.above_ground = CAMERA_EYE_HEIGHT};
    search(world, enclosure, SEARCH_RADIUS, &site);
    search(world, enclosure, SEARCH_RADIUS / SEARCH_STEPS, &site);
    for (int yaw = 0; yaw < 360; yaw += 15) /* down the valley */
        if (rise(world, site.x, site.z, yaw) < rise(world, site.x, site.z, site.yaw))
            site.yaw = yaw;
    return (path){.start = site, .turn = 6};
}

camera path_camera(const path *route, const terrain_world *world, double seconds)
{
    camera_pose pose = route->start;
    pose.z -= route->speed * seconds;
    pose.yaw += route->turn * seconds;
    double floor = -INFINITY;
    for (int i = -4; i <= 4; i++)
        floor = fmax(floor, camera_floor(world, pose.x, pose.z + route->reach * i / 4));
    camera eye = camera_at(world, pose);
    eye.position[1] =
        floor + pose.above_ground + route->climb * fmax(seconds - route->climb_after, 0);
    return eye;
}
