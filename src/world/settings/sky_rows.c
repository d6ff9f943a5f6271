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
    TRN_FLOAT(sun_elevation, "deg", -90, 90, 27, TRN_BASIC,
              "The sun's angle above the horizon; below 0 come twilight and night."),
    TRN_FLOAT(visibility, "m", 50, 10000000, 14000, TRN_BASIC,
              "The distance at which haze hides 63% of a ridge."),
    TRN_FLOAT(clouds, "", 0, 1, 0.4, TRN_BASIC, "The share of the sky under cloud; 1 is overcast."),
    TRN_FLOAT(exposure, "", 0.01, 100, 1, TRN_ADVANCED, "Multiplies all light."),
    TRN_FLOAT(cloud_height, "m", 0, 20000, 0, TRN_NEW_1_1(TRN_ADVANCED),
              "The height of the clouds' base; 0 puts it above the highest land."),
    TRN_FLOAT(moon_phase, "", 0, 1, 0, TRN_NEW_1_1(TRN_ADVANCED),
              "Months since a full moon; 0.5 is a new one."),
    TRN_FLOAT(darkness, "", 0, 1, 0, TRN_NEW_1_1(TRN_ADVANCED),
              "Of the night: 0 keeps the ground readable, and 1 is nearly black."),
    TRN_FLOAT(mist, "", 0, 1, 0, TRN_NEW_1_1(TRN_BASIC), "How thick the mist in the valleys is."),
    TRN_FLOAT(mist_depth, "m", 0, 2000, 0, TRN_NEW_1_1(TRN_ADVANCED),
              "How far it reaches above their floors; 0 fits it to the hills."),
    TRN_FLOAT(rain, "", 0, 1, 0, TRN_NEW_1_1(TRN_BASIC),
              "How hard it rains. Rain brings clouds and murk, and wets the land."),
    TRN_FLOAT(snow, "", 0, 1, 0, TRN_NEW_1_1(TRN_BASIC),
              "How hard it snows. Snow brings clouds and murk, and covers the land."),
    TRN_FLOAT(wetness, "", -1, 1, 0, TRN_NEW_1_1(TRN_ADVANCED),
              "Added to the wetness that the rain makes."),
    TRN_FLOAT(snow_cover, "", -1, 1, 0, TRN_NEW_1_1(TRN_ADVANCED),
              "Added to the cover that the falling snow lays."),
};
#undef TRN_ROW_STRUCT

const terrain_section trn_wind_section = TRN_SECTION("wind", wind, wind_rows, "The wind.");
const terrain_section trn_sky_section =
    TRN_SECTION("sky", sky, sky_rows, "Sun, moon, haze, clouds and weather.");
