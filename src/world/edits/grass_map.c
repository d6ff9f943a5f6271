#include "world/edits/grass_map.h"

#include "base/error.h"
#include "world/digest.h"
#include "world/edits/marks.h"
#include "world/world.h"

trn_rect trn_grass_map_rect(const trn_grass_map *map, double spacing)
{
    return trn_grid_cover(spacing, map->region);
}

void trn_grass_map_apply(const trn_grass_map *map, double x, double z, trn_edit_texel *texel)
{
    const double u = (x - map->region.x) / map->region.width * (map->columns - 1);
    const double v = (z - map->region.z) / map->region.depth * (map->rows - 1);
    if (!(u >= 0.0 && u <= map->columns - 1 && v >= 0.0 && v <= map->rows - 1))
        return;
    const size_t column = (size_t)fmin(u, map->columns - 2), row = (size_t)fmin(v, map->rows - 2);
    const uint8_t *first = &map->densities[row * map->columns + column];
    const uint8_t *second = first + map->columns;
    const float across = (float)(u - (double)column);
    const float density = trn_mix(trn_mix(first[0], first[1], across),
                                  trn_mix(second[0], second[1], across), (float)(v - (double)row));
    trn_mark_cleared(texel, 1.0f - density * (1.0f / 255.0f));
}

static terrain_result check_map(const terrain_grass_map *map, terrain_error *error)
{
    TRN_REQUIRE(map->densities, error);
    const terrain_region region = map->region;
    if (!trn_is_finite(region.x + region.z + region.width + region.depth) || region.width <= 0.0 ||
        region.depth <= 0.0)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "grass map: the region must be finite, with a width and depth above 0");
    if (map->columns < 2 || map->columns > TERRAIN_MAX_GRASS_MAP_SIDE || map->rows < 2 ||
        map->rows > TERRAIN_MAX_GRASS_MAP_SIDE)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT, "grass map: %u x %u is not 2 to %d a side",
                        (unsigned)map->columns, (unsigned)map->rows, TERRAIN_MAX_GRASS_MAP_SIDE);
    for (size_t i = 0; i < (size_t)map->columns * map->rows; i++)
        if (!(map->densities[i] >= 0.0f && map->densities[i] <= 1.0f))
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                            "grass map: density %zu is not from 0 to 1", i);
    return TERRAIN_OK;
}

static terrain_result copy_map(const terrain_allocator *allocator, const terrain_grass_map *map,
                               trn_grass_map **result, terrain_error *error)
{
    TRN_TRY(check_map(map, error));
    const size_t count = (size_t)map->columns * map->rows;
    trn_grass_map *copy = trn_shared_create(allocator, sizeof *copy + count, NULL, error);
    if (!copy)
        return TERRAIN_ERROR_MEMORY;
    copy->region = map->region;
    copy->columns = map->columns;
    copy->rows = map->rows;
    const double layout[] = {map->region.x, map->region.z, map->region.width, map->region.depth,
                             map->columns};
    for (size_t i = 0; i < TRN_COUNT(layout); i++)
        copy->hash = trn_digest_number(copy->hash, layout[i]);
    for (size_t i = 0; i < count; i++) {
        copy->densities[i] = (uint8_t)(255.0f * map->densities[i] + 0.5f);
        copy->hash = trn_digest(copy->hash, copy->densities[i]);
    }
    *result = copy;
    return TERRAIN_OK;
}

terrain_result terrain_world_set_grass_map(terrain_world *world, const terrain_grass_map *map,
                                           terrain_error *error)
{
    TRN_REQUIRE(world, error);
    trn_grass_map *both[2] = {world->edits.grass_map, NULL};
    if (map)
        TRN_TRY(copy_map(&world->allocator, map, &both[1], error));
    for (size_t i = 0; i < TRN_COUNT(both); i++)
        if (both[i])
            trn_world_record_change(world,
                                    (trn_change){TRN_CHANGE_COVER | TRN_CHANGE_EDITS,
                                                 trn_grass_map_rect(both[i], trn_spacing(world))});
    trn_shared_release(both[0]);
    world->edits.grass_map = both[1];
    return TERRAIN_OK;
}
