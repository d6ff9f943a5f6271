#include "world/plates/plates.h"

#include "base/error.h"
#include "world/plates/map.h"
#include "world/plates/simulate.h"
#include "world/world.h"

static void dispose_raster(void *object)
{
    trn_shared_release(((trn_plate_raster *)object)->map);
}

static trn_plate_map *simulate_map(const terrain_allocator *allocator, const trn_plates_plan *plan,
                                   const trn_plate_map *known, terrain_error *error)
{
    uint *memory = trn_allocate(allocator, trn_plates_memory_words(plan), sizeof *memory, error);
    if (!memory)
        return NULL;
    trn_plate_map *map =
        trn_plate_map_create(allocator, plan, trn_plates_simulate(plan, known, memory), error);
    trn_free(allocator, memory);
    return map;
}

/* Takes the map from `known` if that fits, else from `heights` if given, else simulates it. */
static terrain_result fill_raster(const terrain_world_config *config, const trn_plate_raster *known,
                                  const uint *heights, trn_plate_raster *raster,
                                  terrain_error *error)
{
    trn_plates_plan plan;
    TRN_TRY(trn_plates_plan_make(&config->plates, config->seed, &plan, raster->plates, error));
    if (known && memcmp(&known->map->plan, &plan, sizeof plan) == 0)
        raster->map = trn_shared_retain(known->map);
    else if (heights)
        raster->map = trn_plate_map_create(&config->allocator, &plan, heights, error);
    else
        raster->map = simulate_map(&config->allocator, &plan, known ? known->map : NULL, error);
    if (!raster->map)
        return TERRAIN_ERROR_MEMORY;
    trn_plate_raster_place(raster, config->spacing, config->plates.size);
    return TERRAIN_OK;
}

static terrain_result create_raster(const terrain_world_config *config, const trn_raster *known,
                                    const uint *heights, trn_raster **raster, terrain_error *error)
{
    trn_plate_raster *created =
        trn_shared_create(&config->allocator, sizeof *created, dispose_raster, error);
    if (!created)
        return TERRAIN_ERROR_MEMORY;
    const terrain_result result =
        fill_raster(config, (const trn_plate_raster *)known, heights, created, error);
    if (result == TERRAIN_OK)
        *raster = &created->raster;
    else
        trn_shared_release(created);
    return result;
}

terrain_result trn_plates_raster(const terrain_world_config *config, trn_raster *known,
                                 trn_raster **raster, terrain_error *error)
{
    return create_raster(config, known, NULL, raster, error);
}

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
    TRN_TRY(create_raster(&config, NULL, heights, &raster, error));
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
