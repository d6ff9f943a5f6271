#include "io/maps.h"

#include "io/picture.h"
#include "io/source.h"
#include "world/heightmap/heightmap.h"
#include "world/world.h"

static trn_map_image *find_known(const terrain_world *world, trn_map_image *const *images,
                                 const terrain_map *map)
{
    const trn_maps *held = world->state ? world->state->maps : NULL;
    for (uint32_t i = 0; i < TERRAIN_MAX_MAPS; i++) {
        trn_map_image *known[] = {held && i < held->count ? held->list[i].image : NULL, images[i]};
        for (size_t j = 0; j < TRN_COUNT(known); j++)
            if (known[j] && trn_source_is(known[j]->source, map->file, map->data, map->data_size))
                return known[j];
    }
    return NULL;
}

static terrain_result read_image(const terrain_allocator *allocator,
                                 const terrain_world_config *config, const terrain_map *map,
                                 trn_map_image **image, terrain_error *error)
{
    if (!map->data && !map->file[0])
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "a map needs a file, or data in memory");
    trn_picture picture;
    TRN_TRY(trn_picture_read(config, allocator, map->file, map->data, map->data_size,
                             TERRAIN_MAX_MAP_SIDE, &picture, error));
    terrain_result result = trn_map_image_create(allocator, picture.pixels, picture.columns,
                                                 picture.rows, image, error);
    trn_free(allocator, picture.pixels);
    TRN_TRY(result);
    terrain_heightmap_layer settings = {.data = map->data, .data_size = map->data_size};
    memcpy(settings.file, map->file, sizeof settings.file);
    trn_source *source = NULL;
    result = trn_source_create(allocator, &config->reader, &settings, &source, error);
    (*image)->source = source;
    if (result == TERRAIN_OK && config->progress.report)
        config->progress.report(map->file, 1.0f, config->progress.user);
    return result;
}

static terrain_result open_images(const terrain_world *world, terrain_world_config *config,
                                  trn_map_image **images, terrain_error *error)
{
    for (uint32_t i = 0; i < config->map_count; i++) {
        terrain_map *map = &config->maps[i];
        images[i] = trn_shared_retain(find_known(world, images, map));
        const terrain_result result =
            images[i] ? TERRAIN_OK : read_image(&world->allocator, config, map, &images[i], error);
        if (result != TERRAIN_OK) {
            trn_error_prefix(error, "map%u: %s%s", (unsigned)i + 1, map->file,
                             *map->file ? ": " : "");
            return result;
        }
        map->data = ((const trn_source *)images[i]->source)->settings.data;
    }
    for (uint32_t i = config->map_count; i < TERRAIN_MAX_MAPS; i++)
        config->maps[i].data = NULL;
    return TERRAIN_OK;
}

static bool find_extent(const terrain_world_config *config, trn_raster *const *rasters,
                        terrain_region *extent)
{
    for (uint32_t i = 0; i < config->layer_count; i++) {
        const trn_heightmap *map = (const trn_heightmap *)rasters[i];
        if (map) {
            *extent =
                (terrain_region){map->x.first, map->z.first, (map->x.count - 1) * map->x.spacing,
                                 (map->z.count - 1) * map->z.spacing};
            return true;
        }
    }
    return false;
}

terrain_result trn_maps_open(const terrain_world *world, terrain_world_config *config,
                             trn_raster *const *rasters, trn_maps **maps, terrain_error *error)
{
    trn_map_image *images[TERRAIN_MAX_MAPS] = {0};
    terrain_region extent;
    const bool has_heightmap = find_extent(config, rasters, &extent);
    terrain_result result = open_images(world, config, images, error);
    if (result == TERRAIN_OK)
        result = trn_maps_create(&world->allocator, config, images, has_heightmap ? &extent : NULL,
                                 maps, error);
    for (size_t i = 0; i < TRN_COUNT(images); i++)
        trn_shared_release(images[i]);
    return result;
}
