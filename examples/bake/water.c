/* Pictures of the sea, lakes and rivers: how deep they are, and how they flow. */
#include "writers.h"

#include <math.h>

#define FASTEST_FLOW 4.0f /* in m/s, at either end of a channel's range */

static bool water_at(const grid *heights, uint32_t column, uint32_t row,
                     terrain_water_sample *water)
{
    return terrain_world_water(heights->world, grid_x(heights, column), grid_z(heights, row),
                               water);
}

/* In centimetres. However shallow, water is at least 1, so the picture is a mask too. */
static void paint_depth(const grid *heights, const void *user, uint32_t column, uint32_t row,
                        unsigned char *pixel)
{
    (void)user;
    terrain_water_sample water;
    const bool wet = water_at(heights, column, row, &water);
    const unsigned level =
        wet ? (unsigned)fminf(fmaxf(100.0f * water.depth + 0.5f, 1.0f), UINT16_MAX) : 0;
    pixel[0] = (unsigned char)(level >> 8);
    pixel[1] = (unsigned char)level;
}

terrain_result write_water_png(grid *heights, FILE *file, terrain_error *error)
{
    return write_picture(heights, true, paint_depth, NULL, file, error);
}

static unsigned char flow_level(float speed)
{
    return (unsigned char)(128.5f + 127.0f * fminf(fmaxf(speed / FASTEST_FLOW, -1.0f), 1.0f));
}

/* Red and green run as in a normal map. */
static void paint_flow(const grid *heights, const void *user, uint32_t column, uint32_t row,
                       unsigned char *pixel)
{
    (void)user;
    terrain_water_sample water;
    const bool wet = water_at(heights, column, row, &water);
    pixel[0] = flow_level(wet ? water.flow[0] : 0.0f);
    pixel[1] = flow_level(wet ? -water.flow[1] : 0.0f);
    pixel[2] = wet ? UINT8_MAX : 0;
}

terrain_result write_flow_png(grid *heights, FILE *file, terrain_error *error)
{
    return write_picture(heights, false, paint_flow, NULL, file, error);
}
