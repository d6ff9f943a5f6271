#include "world/plates/plates.h"

#include "base/error.h"

#define TRN_ROW_STRUCT terrain_plates_config
static const terrain_setting rows[] = {
    TRN_UINT(seed, "", 0, UINT32_MAX, 0, TRN_ADVANCED, "Chooses other plates."),
};

const terrain_section trn_plates_section = TRN_SECTION("plates", plates, rows, "Tectonic plates.");

terrain_result trn_plates_raster(const terrain_world_config *config, trn_raster *known,
                                 trn_raster **raster, terrain_error *error)
{
    (void)config, (void)known, (void)raster;
    return TRN_FAIL(error, TERRAIN_ERROR_UNSUPPORTED, "plates layers are not supported");
}
