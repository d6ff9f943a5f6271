/* The public calls that read and move a world's phase. */
#include "world/sky/phase.h"

#include "base/error.h"

/* Above what the strongest wind makes of the longest time, and low enough for a double to resolve
 * a millimetre. */
#define PHASE_LIMIT 4e12

terrain_result trn_check_time(double time, terrain_error *error)
{
    if (!trn_is_time(time))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "time is NaN, or beyond %g seconds",
                        TRN_TIME_LIMIT);
    return TERRAIN_OK;
}

static terrain_result check_member(const char *name, const double *values, int count,
                                   terrain_error *error)
{
    for (int i = 0; i < count; i++)
        if (!(fabs(values[i]) <= PHASE_LIMIT))
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "phase.%s is NaN, or beyond %g", name,
                            PHASE_LIMIT);
    return TERRAIN_OK;
}

bool terrain_world_get_phase(const terrain_world *world, double time, terrain_weather_phase *phase)
{
    if (!world || !phase || !trn_is_time(time))
        return false;
    *phase = trn_world_phase(world, time);
    return true;
}

terrain_result terrain_world_set_phase(terrain_world *world, const terrain_weather_phase *phase,
                                       double time, terrain_error *error)
{
    TRN_REQUIRE(world, error);
    TRN_REQUIRE(phase, error);
    TRN_TRY(trn_check_time(time, error));
    TRN_TRY(check_member("clock", &phase->clock, 1, error));
    TRN_TRY(check_member("drift", phase->drift, 2, error));
    TRN_TRY(check_member("gusts", phase->gusts, 2, error));
    world->phase_anchor = (trn_phase_anchor){time, *phase};
    trn_world_record_change(world, (trn_change){TRN_CHANGE_SCENERY, TRN_RECT_ALL});
    return TERRAIN_OK;
}

bool terrain_world_wind(const terrain_world *world, double x, double z, double time,
                        float velocity[3])
{
    trn_grid_point point;
    if (!world || !velocity || !trn_is_time(time) ||
        !trn_grid_locate(trn_spacing(world), x, z, &point))
        return false;
    const terrain_weather_phase phase = trn_world_phase(world, time);
    const trn_wind wind =
        trn_wind_at(trn_wind_field_of(&world->state->config.wind, &phase, x, z), 0.0f, 0.0f);
    velocity[0] = wind.x;
    velocity[1] = 0.0f;
    velocity[2] = wind.z;
    return true;
}
