#include "day.h"

#include <math.h>

#define SECONDS_PER_HOUR 4.0

day day_defaults(void)
{
    return (day){.hour = 9, .latitude = 46, .of_year = 172};
}

bool day_apply(const day *self, viewer *shown)
{
    terrain_error error;
    terrain_sky_config sky = terrain_world_get_config(shown->world)->sky;
    const terrain_result result =
        terrain_sky_set_time(&sky, self->hour, self->latitude, self->of_year, &error);
    return viewer_check(shown, result, &error) && viewer_configure_sky(shown, &sky);
}

void day_advance(day *self, viewer *shown, double seconds)
{
    if (!self->passing)
        return;
    self->hour = (float)fmod(self->hour + seconds / SECONDS_PER_HOUR, 24);
    self->passing = day_apply(self, shown);
}
