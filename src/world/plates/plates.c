#include "world/plates/plates.h"

#include "base/error.h"
#include "world/configure.h"
#include "world/plates/create.h"
#include "world/plates/map.h"
#include "world/world.h"

terrain_result trn_plates_require(const terrain_world *world, const trn_raster **raster,
                                  terrain_error *error)
{
    const trn_world_state *state = world->state;
    for (uint32_t i = 0; i < state->config.layer_count; i++) {
        if (state->config.layers[i].source == TERRAIN_SOURCE_PLATES) {
            *raster = state->rasters[i];
            return TERRAIN_OK;
        }
    }
    return TRN_FAIL(error, TERRAIN_ERROR_UNSUPPORTED, "the world has no layer with source=plates");
}

terrain_result trn_plates_plan_for(const terrain_world *world, const terrain_plates_config *plates,
                                   trn_plates_plan *plan, terrain_error *error)
{
    static trn_table table = {TRN_PLATES_SECTIONS, NULL};
    terrain_world_config config = world->state->config;
    config.plates = *plates;
    TRN_TRY(trn_table_check(table, &config, error));
    terrain_plate in_use[TERRAIN_MAX_PLATES];
    return trn_plates_plan_make(plates, config.seed, plan, in_use, error);
}

terrain_result trn_plates_commit(terrain_world *world, const terrain_plates_config *plates,
                                 const uint32_t *heights, terrain_error *error)
{
    terrain_world_config config = world->state->config;
    config.plates = *plates;
    trn_raster *raster, *rasters[TERRAIN_MAX_HEIGHT_LAYERS] = {0};
    TRN_TRY(trn_plates_raster(&config, NULL, heights, &raster, error));
    for (uint32_t i = 0; i < config.layer_count; i++)
        rasters[i] =
            config.layers[i].source == TERRAIN_SOURCE_PLATES ? raster : world->state->rasters[i];
    const terrain_result result = trn_world_configure(world, &config, rasters, error);
    trn_shared_release(raster);
    return result;
}

terrain_result terrain_world_plate_map(const terrain_world *world, terrain_plate_map *map,
                                       terrain_error *error)
{
    TRN_REQUIRE(world, error);
    TRN_REQUIRE(map, error);
    const trn_raster *found;
    TRN_TRY(trn_plates_require(world, &found, error));
    const trn_plate_raster *raster = (const trn_plate_raster *)found;
    *map = (terrain_plate_map){
        .size = world->state->config.plates.size,
        .resolution = world->state->config.plates.resolution,
        .ids = raster->map->ids,
        .elevations = raster->map->levels[0],
        .plate_count = (uint32_t)raster->map->plan.pass.plate_count,
        .plates = raster->plates,
    };
    return TERRAIN_OK;
}
