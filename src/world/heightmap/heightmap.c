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
    const double numbers[] = {map->x.step,     map->x.start,    map->z.step,
                              map->z.start,    map->edge,       map->scale.base,
                              map->fade_width, map->scale.span, map->scale.unit};
    uint64_t hash = map->samples->hash;
    for (size_t i = 0; i < TRN_COUNT(numbers); i++)
        hash = trn_digest_number(hash, numbers[i]);
    return hash;
}

terrain_result trn_heightmap_create(trn_samples *samples, const terrain_heightmap_layer *layer,
                                    trn_map_scale scale, const double spacing[2],
                                    double grid_spacing, trn_heightmap **created,
                                    terrain_error *error)
{
    trn_heightmap *map =
        trn_shared_create(&samples->shared.allocator, sizeof *map, dispose_heightmap, error);
    if (!map)
        return TERRAIN_ERROR_MEMORY;
    map->samples = trn_shared_retain(samples);
    map->x = place_axis(samples->levels[0].columns, spacing[0], layer->origin_x, grid_spacing);
    map->z = place_axis(samples->levels[0].rows, spacing[1], layer->origin_z, grid_spacing);
    map->edge = layer->edge;
    map->scale = scale;
    if (layer->edge == TERRAIN_EDGE_FADE || layer->edge == TERRAIN_EDGE_SETTLE)
        map->fade_width = layer->fade_width *
                          fmin((map->x.count - 1) * spacing[0], (map->z.count - 1) * spacing[1]);

    map->raster.sample = trn_heightmap_sample;
    map->raster.bound = trn_heightmap_bound;
    map->raster.prepare = samples->tiles ? trn_heightmap_prepare : NULL;
    map->raster.hash = hash_of(map);
    *created = map;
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
    const trn_georeference *place = &map->samples->facts.place;
    *info = (terrain_heightmap_info){
        .format = map->samples->facts.format,
        .columns = (uint32_t)map->x.count,
        .rows = (uint32_t)map->z.count,
        .x = map->x.first,
        .z = map->z.first,
        .spacing_x = map->x.spacing,
        .spacing_z = map->z.spacing,
        .lowest = heights.low,
        .highest = heights.high,
        .has_sea = map->samples->has_sea,
        .in_levels = map->scale.in_levels,
        .epsg = trn_georeference_epsg(place),
        .east = place->east,
        .north = place->north,
        .step_east = place->step_east,
        .step_south = place->step_south,
    };
    return true;
}

/* The first heightmap whose projection is known, or NULL. */
static const trn_heightmap *find_on_earth(const terrain_world *world)
{
    for (uint32_t layer = 0; world && layer < TERRAIN_MAX_HEIGHT_LAYERS; layer++) {
        const trn_heightmap *map = trn_heightmap_of(world, layer);
        if (map && map->samples->facts.place.projection > TRN_PLANAR)
            return map;
    }
    return NULL;
}

bool terrain_world_from_degrees(const terrain_world *world, double latitude, double longitude,
                                double *x, double *z)
{
    const trn_heightmap *map = find_on_earth(world);
    double samples[2];
    if (!map || !x || !z ||
        !trn_georeference_to_samples(&map->samples->facts.place, map->x.count,
                                     (double[]){latitude, longitude}, samples))
        return false;
    *x = map->x.first + samples[0] * map->x.spacing;
    *z = map->z.first + samples[1] * map->z.spacing;
    return true;
}

bool terrain_world_to_degrees(const terrain_world *world, double x, double z, double *latitude,
                              double *longitude)
{
    const trn_heightmap *map = find_on_earth(world);
    if (!map || !latitude || !longitude)
        return false;
    const double samples[] = {(x - map->x.first) / map->x.spacing,
                              (z - map->z.first) / map->z.spacing};
    double degrees[2];
    if (!trn_georeference_to_degrees(&map->samples->facts.place, samples, degrees))
        return false;
    *latitude = degrees[0];
    *longitude = degrees[1];
    return true;
}
