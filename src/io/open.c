/* Creating and configuring a world: the two calls that may have to read heightmap files. */
#include "base/error.h"
#include "world/settings/sections.h"
#include "world/world.h"

terrain_result terrain_world_configure(terrain_world *world, const terrain_world_config *config,
                                       terrain_error *error)
{
    TRN_REQUIRE(world, error);
    TRN_REQUIRE(config, error);
    TRN_TRY(trn_table_check(trn_world_table, config, error));
    trn_raster *rasters[TERRAIN_MAX_HEIGHT_LAYERS] = {0};
    for (uint32_t i = 0; i < config->layer_count; i++)
        if (config->layers[i].source == TERRAIN_SOURCE_HEIGHTMAP)
            return TRN_FAIL(error, TERRAIN_ERROR_UNSUPPORTED, "heightmaps are not supported");
    return trn_world_configure(world, config, rasters, error);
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
