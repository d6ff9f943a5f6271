#include "world/plates/create.h"

#include "base/error.h"
#include "world/plates/simulate.h"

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

terrain_result trn_plates_raster(const terrain_world_config *config, const trn_raster *known,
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
