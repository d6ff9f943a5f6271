/* Erosion's settings. Every range includes 0, so that a config which a game zeroed is valid. */
#include "world/settings/sections.h"

#define TRN_ROW_STRUCT terrain_erosion_config
static const terrain_setting erosion_rows[] = {
    TRN_BOOL(enabled, false, TRN_BASIC, "Cuts branching gullies down the slopes."),
    TRN_FLOAT(strength, "", 0, 1, 0.6, TRN_BASIC,
              "How steep the gullies' flanks are, relative to the slope that they cut."),
    TRN_FLOAT(wavelength, "m", 0, 4000, 600, TRN_BASIC,
              "The distance from one of the largest gullies to the next."),
    TRN_UINT(octaves, "", 0, TERRAIN_MAX_EROSION_OCTAVES, 5, TRN_ADVANCED,
             "How many sizes of gully there are, each half as wide as the last."),
    TRN_FLOAT(persistence, "", 0, 0.6, 0.5, TRN_ADVANCED,
              "How deep each size of gully is, relative to the last."),
    TRN_FLOAT(branching, "", 0, 1, 0.55, TRN_ADVANCED,
              "How far small gullies turn from straight downhill, into the larger ones."),
    TRN_FLOAT(roughness, "", 0, 1, 0.75, TRN_ADVANCED,
              "How deeply open flanks are gullied. Ridges and creases stay sharp regardless."),
    TRN_FLOAT(min_slope, "deg", 0, 45, 4, TRN_ADVANCED, "Land gentler than this is left alone."),
    TRN_UINT(seed, "", 0, UINT32_MAX, 0, TRN_ADVANCED, "Chooses another pattern of gullies."),
};

const terrain_section trn_erosion_section =
    TRN_SECTION_1_1("erosion", erosion, erosion_rows, "Gullies and ridges, cut into the layers.");
