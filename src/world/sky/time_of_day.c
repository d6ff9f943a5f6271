/* The sun's place at an hour, a latitude and a season: the turn from equatorial to horizontal
 * coordinates, for a circular orbit. */
#include <terrain/sky.h>

#include "base/error.h"
#include "world/grid.h"

#include <math.h>

#define RADIANS (3.14159265358979323846 / 180.0)
#define AXIAL_TILT 23.44
#define DAYS_IN_YEAR 365.25
#define EQUINOX_DAY 80.0

terrain_result terrain_sky_set_time(terrain_sky_config *sky, double hour, float latitude, float day,
                                    terrain_error *error)
{
    TRN_REQUIRE(sky, error);
    if (!trn_is_finite(hour) || !trn_is_finite(day))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "hour or day is NaN or infinite");
    if (!(fabsf(latitude) <= 90.0f))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "latitude is %g, but must be from -90 to 90",
                        (double)latitude);

    const double season = (day - EQUINOX_DAY) / DAYS_IN_YEAR * 360.0 * RADIANS;
    const double declination = asin(sin(AXIAL_TILT * RADIANS) * sin(season));
    const double past_noon = (fmod(hour, 24.0) - 12.0) * 15.0 * RADIANS;
    const double to_pole = sin(declination), to_meridian = cos(declination) * cos(past_noon);

    const double east = -cos(declination) * sin(past_noon);
    const double north = to_pole * cos(latitude * RADIANS) - to_meridian * sin(latitude * RADIANS);
    const double up = to_pole * sin(latitude * RADIANS) + to_meridian * cos(latitude * RADIANS);
    sky->sun_azimuth = (float)(atan2(east, north) / RADIANS);
    sky->sun_elevation = (float)(atan2(up, hypot(east, north)) / RADIANS);
    return TERRAIN_OK;
}
