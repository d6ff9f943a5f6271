#include "world/wind.h"

#include <terrain/wind.h>

#include "world/world.h"

/* The broad noise drifts more slowly than the gusts, so their product keeps changing. */
#define BROAD_DRIFT 0.4

static float wrap(double cells)
{
    return (float)fmod(cells, TRN_WIND_PERIOD);
}

trn_wind_field trn_wind_field_at(const terrain_wind_config *wind, double x, double z, double time)
{
    trn_wind_field field = {
        .velocity_x = wind->speed * trn_sin_degrees(wind->direction),
        .velocity_z = -wind->speed * trn_cos_degrees(wind->direction),
        .cells_per_meter = 1.0f / wind->gust_size,
        .gustiness = wind->gustiness,
    };
    const double scale = field.cells_per_meter, broad_scale = scale * TRN_WIND_BROAD_SCALE;
    field.gust_u = wrap((x - field.velocity_x * time) * scale);
    field.gust_v = wrap((z - field.velocity_z * time) * scale);
    field.broad_u = wrap((x - field.velocity_x * time * BROAD_DRIFT) * broad_scale);
    field.broad_v = wrap((z - field.velocity_z * time * BROAD_DRIFT) * broad_scale);
    return field;
}

bool terrain_world_wind(const terrain_world *world, double x, double z, double time,
                        float velocity[3])
{
    trn_grid_point point;
    if (!world || !velocity || !(fabs(time) <= TRN_TIME_LIMIT) ||
        !trn_grid_locate(world->state->config.spacing, x, z, &point))
        return false;
    const trn_wind wind =
        trn_wind_at(trn_wind_field_at(&world->state->config.wind, x, z, time), 0.0f, 0.0f);
    velocity[0] = wind.x;
    velocity[1] = 0.0f;
    velocity[2] = wind.z;
    return true;
}
