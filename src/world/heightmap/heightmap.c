#include "world/heightmap/heightmap.h"

#include "world/digest.h"
#include "world/heightmap/surface.h"
#include "world/world.h"

static void dispose_heightmap(void *object)
{
    trn_shared_release(((trn_heightmap *)object)->samples);
}

static trn_map_axis place_axis(int count, double spacing, double middle, double grid_spacing)
{
    const double first = middle - 0.5 * (count - 1) * spacing;
    return (trn_map_axis){count, spacing, first, grid_spacing / spacing, -first / spacing};
}

static uint64_t hash_of(const trn_heightmap *map)
{
    const double numbers[] = {map->x.step, map->x.start,    map->z.step, map->z.start, map->edge,
                              map->base,   map->fade_width, map->span,   map->unit};
    uint64_t hash = map->samples->hash;
    for (size_t i = 0; i < TRN_COUNT(numbers); i++)
        hash = trn_digest_number(hash, numbers[i]);
    return hash;
}

terrain_result trn_heightmap_create(trn_samples *samples, const terrain_heightmap_layer *layer,
                                    const double spacing[2], double grid_spacing,
                                    trn_raster **raster, terrain_error *error)
{
    trn_heightmap *map =
        trn_shared_create(&samples->shared.allocator, sizeof *map, dispose_heightmap, error);
    if (!map)
        return TERRAIN_ERROR_MEMORY;
    map->samples = trn_shared_retain(samples);
    map->x = place_axis(samples->levels[0].columns, spacing[0], layer->origin_x, grid_spacing);
    map->z = place_axis(samples->levels[0].rows, spacing[1], layer->origin_z, grid_spacing);
    map->edge = layer->edge;
    if (layer->edge == TERRAIN_EDGE_FADE)
        map->fade_width = layer->fade_width *
                          fmin((map->x.count - 1) * spacing[0], (map->z.count - 1) * spacing[1]);

    const bool in_levels =
        samples->format == TERRAIN_HEIGHTMAP_PNG || samples->format == TERRAIN_HEIGHTMAP_R16;
    map->base = in_levels ? layer->height_min : 0.0;
    map->span = in_levels ? (double)layer->height_max - layer->height_min : 1.0;
    map->unit = in_levels ? TRN_HIGHEST_LEVEL : 1.0;

    map->raster.sample = trn_heightmap_sample;
    map->raster.bound = trn_heightmap_bound;
    map->raster.hash = hash_of(map);
    *raster = &map->raster;
    return TERRAIN_OK;
}

const trn_heightmap *trn_heightmap_of(const terrain_world *world, uint32_t layer)
{
    const trn_world_state *state = world->state;
    if (!state || layer >= state->config.layer_count ||
        state->config.layers[layer].source != TERRAIN_SOURCE_HEIGHTMAP)
        return NULL;
    return (const trn_heightmap *)state->rasters[layer];
}

bool terrain_world_heightmap(const terrain_world *world, uint32_t layer,
                             terrain_heightmap_info *info)
{
    const trn_heightmap *map = world && info ? trn_heightmap_of(world, layer) : NULL;
    if (!map)
        return false;
    const trn_interval heights = trn_heightmap_heights(map, map->samples->range);
    *info = (terrain_heightmap_info){
        .format = map->samples->format,
        .columns = (uint32_t)map->x.count,
        .rows = (uint32_t)map->z.count,
        .x = map->x.first,
        .z = map->z.first,
        .spacing_x = map->x.spacing,
        .spacing_z = map->z.spacing,
        .lowest = heights.low,
        .highest = heights.high,
    };
    return true;
}
