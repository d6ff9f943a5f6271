#include "world/wind.h"

/* The broad noise drifts more slowly than the gusts, so their product keeps changing. */
#define BROAD_DRIFT 0.4

static float wrap(double cells)
{
    return (float)fmod(cells, TRN_WIND_PERIOD);
}

/* The field's members that do not depend on place or time. */
static trn_wind_field steady_part(const terrain_wind_config *wind)
{
    return (trn_wind_field){
        .velocity_x = wind->speed * trn_sin_degrees(wind->direction),
        .velocity_z = -wind->speed * trn_cos_degrees(wind->direction),
        .cells_per_meter = 1.0f / wind->gust_size,
        .gustiness = wind->gustiness,
    };
}

terrain_weather_phase trn_phase_at(const trn_phase_anchor *anchor, const terrain_wind_config *wind,
                                   double time)
{
    const trn_wind_field field = steady_part(wind);
    const double elapsed = time - anchor->time;
    const double moved[2] = {field.velocity_x * elapsed, field.velocity_z * elapsed};
    terrain_weather_phase phase = anchor->phase;
    phase.clock += elapsed;
    for (int axis = 0; axis < 2; axis++) {
        phase.drift[axis] += moved[axis];
        phase.gusts[axis] += moved[axis] * field.cells_per_meter;
    }
    return phase;
}

trn_wind_field trn_wind_field_of(const terrain_wind_config *wind,
                                 const terrain_weather_phase *phase, double x, double z)
{
    trn_wind_field field = steady_part(wind);
    const double u = x * field.cells_per_meter, v = z * field.cells_per_meter;
    field.gust_u = wrap(u - phase->gusts[0]);
    field.gust_v = wrap(v - phase->gusts[1]);
    field.broad_u = wrap((u - phase->gusts[0] * BROAD_DRIFT) * TRN_WIND_BROAD_SCALE);
    field.broad_v = wrap((v - phase->gusts[1] * BROAD_DRIFT) * TRN_WIND_BROAD_SCALE);
    return field;
}
