#include "world/settings/sections.h"

#define TRN_ROW_STRUCT terrain_water_config
static const terrain_setting water_rows[] = {
    TRN_BOOL(enabled, false, TRN_BASIC, "Whether there is a sea."),
    TRN_FLOAT(level, "m", -20000, 20000, 0, TRN_BASIC, "The height of the sea."),
    TRN_COLOR(color, 1, "0.006 0.035 0.06", TRN_ADVANCED, "The colour of deep water."),
    TRN_FLOAT(clarity, "m", 0.05, 100, 5, TRN_ADVANCED, "The depth that hides 63% of the bed."),
};

const terrain_section trn_water_section = TRN_SECTION("water", water, water_rows, "The sea.");
