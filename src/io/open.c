/* Creating and configuring a world: the calls that may have to read files. */
#include "base/error.h"
#include "io/heightmap/layer.h"
#include "io/maps.h"
#include "world/configure.h"
#include "world/settings/sections.h"
#include "world/sky/phase.h"
#include "world/world.h"

terrain_result terrain_world_configure(terrain_world *world, const terrain_world_config *config,
                                       terrain_error *error)
{
    TRN_REQUIRE(world, error);
    TRN_REQUIRE(config, error);
    TRN_TRY(trn_table_check(trn_world_table, config, error));

    terrain_world_config own = *config; /* keeps no pointer to the caller's files' data */
    if (world->state && !own.importer)
        own.importer = world->state->config.importer;
    if (world->state && !own.reader.read)
        own.reader = world->state->config.reader;
    trn_raster *rasters[TERRAIN_MAX_HEIGHT_LAYERS] = {0};
    terrain_result result = TERRAIN_OK;
    for (uint32_t i = 0; i < TRN_COUNT(rasters) && result == TERRAIN_OK; i++) {
        if (i < own.layer_count && own.layers[i].source == TERRAIN_SOURCE_HEIGHTMAP)
            result = trn_heightmap_open(world, &own, i, rasters, error);
        else
            own.layers[i].heightmap.data = NULL;
    }
    trn_maps *maps = NULL;
    if (result == TERRAIN_OK)
        result = trn_maps_open(world, &own, rasters, &maps, error);
    own.progress = (terrain_progress){0};
    if (result == TERRAIN_OK)
        result = trn_world_configure_with(world, &own, rasters, maps, error);
    trn_shared_release(maps);
    for (size_t i = 0; i < TRN_COUNT(rasters); i++)
        trn_shared_release(rasters[i]);
    return result;
}

terrain_result terrain_world_configure_at(terrain_world *world, const terrain_world_config *config,
                                          double time, terrain_error *error)
{
    TRN_REQUIRE(world, error);
    TRN_REQUIRE(config, error);
    TRN_TRY(trn_check_time(time, error));
    const trn_phase_anchor anchor = {time, trn_world_phase(world, time)};
    TRN_TRY(terrain_world_configure(world, config, error));
    world->phase_anchor = anchor;
    return TERRAIN_OK;
}

terrain_result terrain_world_create(const terrain_world_config *config, terrain_world **world,
                                    terrain_error *error)
{
    TRN_REQUIRE(world, error);
    *world = NULL;
    TRN_REQUIRE(config, error);
    terrain_world *created;
    TRN_TRY(trn_world_allocate(&config->allocator, &config->logger, &created, error));
    const terrain_result result = terrain_world_configure(created, config, error);
    if (result == TERRAIN_OK)
        *world = created;
    else
        terrain_world_destroy(created);
    return result;
}
