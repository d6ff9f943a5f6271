#include "world/plates/plates.h"

#define TRN_ROW_STRUCT terrain_plates_config
static const terrain_setting plates_rows[] = {
    TRN_UINT(seed, "", 0, UINT32_MAX, 0, TRN_BASIC, "Chooses other plates."),
    TRN_FLOAT(size, "m", 100, 100000000, 80000, TRN_BASIC,
              "The side of the map, after which the continents repeat."),
    TRN_UINT(resolution, "", 256, 2048, 512, TRN_ADVANCED,
             "Cells along the map's side: 256, 512, 1024 or 2048."),
    TRN_UINT(count, "", 2, TERRAIN_MAX_PLATES, 20, TRN_BASIC, "How many plates the seed makes."),
    TRN_FLOAT(land, "", 0, 1, 0.5, TRN_BASIC,
              "The share of the seed's plates that are continents."),
    TRN_FLOAT(speed, "m/step", 0, 200000, 20, TRN_ADVANCED,
              "The top speed of the seed's plates; held to 1/512 of the size."),
    TRN_FLOAT(warp, "", 0, 1, 0.5, TRN_ADVANCED,
              "How far borders wander, as a share of a plate's width."),
    TRN_UINT(smoothing, "", 0, 1000, 40, TRN_ADVANCED,
             "How often each elevation is replaced by the mean of its neighbours."),
    TRN_FLOAT(start_low, "", 0, 1, 0.15, TRN_ADVANCED,
              "The lowest plate's elevation before the drift; rifts sink below it."),
    TRN_FLOAT(start_high, "", 0, 1, 0.42, TRN_ADVANCED,
              "The highest plate's elevation before the drift; ranges rise above it."),
    TRN_FLOAT(roughness, "", 0, 1, 0.35, TRN_ADVANCED,
              "Relief inside the plates, as a share of the span from start_low to start_high."),
    TRN_UINT(steps, "", 0, TERRAIN_MAX_PLATE_STEPS, 200, TRN_BASIC, "How long the plates drift."),
    TRN_FLOAT(belt_width, "m", 0, 10000000, 7500, TRN_ADVANCED,
              "The width of ranges and rifts; held from about 1/40 to 1/4 of the size."),
    TRN_FLOAT(uplift, "", 0, 8, 0.8, TRN_ADVANCED, "How fast collisions raise ranges."),
    TRN_FLOAT(rifting, "", 0, 8, 1, TRN_ADVANCED, "How fast parting plates sink a rift."),
    TRN_UINT(placed_count, "", 0, TERRAIN_MAX_PLATES, 0, TRN_ADVANCED,
             "How many plates are placed by hand. They replace the seed's."),
};

const terrain_section trn_plates_section =
    TRN_SECTION("plates", plates, plates_rows, "The tectonic plates that a plates layer reads.");

#undef TRN_ROW_STRUCT
#define TRN_ROW_STRUCT terrain_plate
static const terrain_setting plate_rows[] = {
    TRN_DOUBLE(x, "m", -1e12, 1e12, 0, TRN_BASIC, "The point that the plate grows from."),
    TRN_DOUBLE(z, "m", -1e12, 1e12, 0, TRN_BASIC, "A point outside the map wraps into it."),
    TRN_FLOAT(elevation, "", 0, 1, 0.5, TRN_BASIC, "Its height, relative to the other plates."),
    TRN_FLOAT(direction, "deg", -360, 360, 0, TRN_BASIC, "Where it drifts: 0 is -Z, 90 is +X."),
    TRN_FLOAT(speed, "m/step", 0, 200000, 0, TRN_BASIC,
              "How fast it drifts; held to 1/512 of the map's size."),
    TRN_COLOR(color, 1, "0.5 0.5 0.5", TRN_ADVANCED, "Its colour, for display only."),
};

const terrain_section trn_plate_section = TRN_REPEATED_SECTION(
    "plate", plates.placed, plates.placed_count, plate_rows, "One plate, placed by hand.");

terrain_plate terrain_plate_defaults(void)
{
    terrain_plate plate;
    trn_section_reset(&trn_plate_section, &plate);
    return plate;
}
