/* The rows of the sea, of rivers, and of the lakes and rivers that a game places. */
#include "world/settings/sections.h"

#define TRN_ROW_STRUCT terrain_water_config
static const terrain_setting water_rows[] = {
    TRN_BOOL(enabled, false, TRN_BASIC, "Whether there is a sea."),
    TRN_FLOAT(level, "m", -20000, 20000, 0, TRN_BASIC, "The height of the sea."),
    TRN_COLOR(color, 1, "0.006 0.035 0.06", TRN_ADVANCED, "The colour of deep water."),
    TRN_FLOAT(clarity, "m", 0.05, 100, 5, TRN_ADVANCED, "The depth that hides 63% of the bed."),
    TRN_UINT(lake_count, "", 0, TERRAIN_MAX_LAKES, 0, TRN_NEW_1_1(TRN_ADVANCED),
             "How many lakes the game places."),
    TRN_UINT(course_count, "", 0, TERRAIN_MAX_COURSE_POINTS, 0, TRN_NEW_1_1(TRN_ADVANCED),
             "How many points the game's own rivers have."),
};

const terrain_section trn_water_section =
    TRN_SECTION("water", water, water_rows, "The sea, and how all water looks.");

#undef TRN_ROW_STRUCT
#define TRN_ROW_STRUCT terrain_rivers_config
static const terrain_setting rivers_rows[] = {
    TRN_BOOL(enabled, false, TRN_BASIC, "Whether the land drains through rivers and lakes."),
    TRN_UINT(seed, "", 0, UINT32_MAX, 0, TRN_ADVANCED, "Gives the same land other courses."),
    TRN_FLOAT(catchment, "km2", 0.05, 20, 0.8, TRN_BASIC,
              "How much land feeds the smallest stream. Less makes more and shorter rivers."),
    TRN_FLOAT(width, "m", 1, 50, 4, TRN_BASIC,
              "Of the smallest stream. A river grows to about eight times this."),
    TRN_FLOAT(depth, "", 0.25, 5, 1, TRN_ADVANCED,
              "Scales the depth of channels; at 1 a river 20 m wide is 1.3 m deep."),
    TRN_FLOAT(meander, "", 0, 1.5, 1, TRN_ADVANCED, "How much rivers wind where they fall little."),
    TRN_FLOAT(lakes, "", 0, 1, 0.3, TRN_BASIC,
              "The share of hollows on a river's way that hold a lake."),
    TRN_FLOAT(deepest_cut, "m", 0, 200, 45, TRN_ADVANCED,
              "By which a river leaves a hollow. In a deeper one it ends, in a lake."),
};

const terrain_section trn_rivers_section = TRN_SECTION_1_1(
    "rivers", rivers, rivers_rows, "Rivers and lakes that the land's own shape gives rise to.");

#undef TRN_ROW_STRUCT
#define TRN_ROW_STRUCT terrain_lake
static const terrain_setting lake_rows[] = {
    TRN_DOUBLE(x, "m", -1e12, 1e12, 0, TRN_BASIC, "Its middle."),
    TRN_DOUBLE(z, "m", -1e12, 1e12, 0, TRN_BASIC, "Its middle."),
    TRN_FLOAT(radius, "m", 1, 20000, 60, TRN_BASIC,
              "How far its water reaches. Lower land there is banked up."),
    TRN_FLOAT(level, "m", -20000, 20000, 0, TRN_BASIC, "The height of its surface."),
    TRN_FLOAT(depth, "m", 0, 100, 4, TRN_BASIC,
              "Of the bowl that is dug for it. With 0 it floods the land as that lies."),
};

const terrain_section trn_lake_section = TRN_REPEATED_SECTION_1_1(
    "lake", water.lakes, water.lake_count, lake_rows, "A lake of the game's own.");

#undef TRN_ROW_STRUCT
#define TRN_ROW_STRUCT terrain_course_point
static const terrain_setting course_rows[] = {
    TRN_DOUBLE(x, "m", -1e12, 1e12, 0, TRN_BASIC, "Where the river passes."),
    TRN_DOUBLE(z, "m", -1e12, 1e12, 0, TRN_BASIC, "Where the river passes."),
    TRN_FLOAT(width, "m", 1, 200, 8, TRN_BASIC, "Of the river there."),
    TRN_BOOL(starts, false, TRN_BASIC, "Starts a new river, not joined to the point before."),
};

const terrain_section trn_course_section =
    TRN_REPEATED_SECTION_1_1("course", water.course, water.course_count, course_rows,
                             "A point on a river of the game's own, from its source down.");

terrain_lake terrain_lake_defaults(void)
{
    terrain_lake lake = {0};
    trn_section_reset(&trn_lake_section, &lake);
    return lake;
}

terrain_course_point terrain_course_point_defaults(void)
{
    terrain_course_point point = {0};
    trn_section_reset(&trn_course_section, &point);
    return point;
}
