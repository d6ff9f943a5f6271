#include "world/settings/sections.h"

#define TRN_ROW_STRUCT terrain_wind_config
static const terrain_setting wind_rows[] = {
    TRN_FLOAT(direction, "deg", -360, 360, 70, TRN_BASIC, "Where it blows to: 0 is -Z, 90 is +X."),
    TRN_FLOAT(speed, "m/s", 0, 40, 5, TRN_BASIC, "Its mean speed; at 0 the grass stands still."),
    TRN_FLOAT(gustiness, "", 0, 1, 0.8, TRN_ADVANCED, "How much of it comes in gusts."),
    TRN_FLOAT(gust_size, "m", 1, 200, 7, TRN_ADVANCED, "The width of a gust."),
};
#undef TRN_ROW_STRUCT

#define TRN_ROW_STRUCT terrain_sky_config
static const terrain_setting sky_rows[] = {
    TRN_FLOAT(sun_azimuth, "deg", -360, 360, -80, TRN_BASIC,
              "Where the sun is: 0 is -Z, 90 is +X."),
    TRN_FLOAT(sun_elevation, "deg", -90, 90, 27, TRN_BASIC, "The sun's angle above the horizon."),
    TRN_FLOAT(visibility, "m", 50, 10000000, 14000, TRN_BASIC,
              "The distance at which haze hides 63% of a ridge."),
    TRN_FLOAT(clouds, "", 0, 1, 0.4, TRN_BASIC, "The share of the sky under cloud."),
    TRN_FLOAT(exposure, "", 0.01, 100, 1, TRN_ADVANCED, "Multiplies all light."),
};
#undef TRN_ROW_STRUCT

const terrain_section trn_wind_section = TRN_SECTION("wind", wind, wind_rows, "The wind.");
const terrain_section trn_sky_section = TRN_SECTION("sky", sky, sky_rows, "Sun, haze and clouds.");
