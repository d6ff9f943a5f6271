#include "world/plates/map.h"

static void unpack(trn_plate_map *map, const uint *restrict heights)
{
    float *restrict elevations = map->levels[0];
    uint8_t *restrict ids = map->ids;
    const size_t cells = trn_plates_cells(&map->plan);
    for (size_t i = 0; i < cells; i++) {
        elevations[i] = (float)trn_plate_elevation(heights[i]) / (float)TRN_PLATE_TOP;
        ids[i] = (uint8_t)(heights[i] >> 24);
    }
}

/* A float holds four bits more than an elevation has, so rounding undoes unpack exactly. */
void trn_plate_map_pack(const trn_plate_map *map, uint *heights)
{
    const size_t cells = trn_plates_cells(&map->plan);
    for (size_t i = 0; i < cells; i++)
        heights[i] = (uint)map->ids[i] << 24 |
                     (uint)trn_floor(map->levels[0][i] * (float)TRN_PLATE_TOP + 0.5f);
}

bool trn_plate_map_leads_to(const trn_plate_map *map, const trn_plates_plan *plan)
{
    trn_plates_plan earlier = *plan;
    earlier.steps = map->plan.steps;
    return earlier.steps <= plan->steps && memcmp(&earlier, &map->plan, sizeof earlier) == 0;
}

static float tent(float before, float middle, float after)
{
    return 0.25f * (before + after) + 0.5f * middle;
}

/* Filters a level of `side` cells a side into the next. */
static void halve(const float *fine, int side, float *coarse)
{
    for (int z = 0; z < side; z += 2) {
        const float *north = fine + ((z - 1) & (side - 1)) * side;
        const float *middle = fine + z * side, *south = middle + side;
        float west = tent(north[side - 1], middle[side - 1], south[side - 1]);
        for (int x = 0; x < side; x += 2) {
            const float east = tent(north[x + 1], middle[x + 1], south[x + 1]);
            *coarse++ = tent(west, tent(north[x], middle[x], south[x]), east);
            west = east;
        }
    }
}

static void measure_tiles(trn_plate_map *map)
{
    const int side = 1 << map->plan.pass.bits, tile_side = 1 << TRN_PLATE_TILE_BITS;
    trn_interval *tile = map->tiles;
    map->range = (trn_interval){1.0f, 0.0f};
    for (int z = 0; z < side; z += tile_side) {
        for (int x = 0; x < side; x += tile_side) {
            trn_interval range = {1.0f, 0.0f};
            for (int i = 0; i < tile_side * tile_side; i++) {
                const float value = map->levels[0][(z + i / tile_side) * side + x + i % tile_side];
                range = (trn_interval){trn_min(range.low, value), trn_max(range.high, value)};
            }
            *tile++ = range;
            map->range = trn_interval_union(map->range, range);
        }
    }
}

trn_plate_map *trn_plate_map_create(const terrain_allocator *allocator, const trn_plates_plan *plan,
                                    const uint *heights, terrain_error *error)
{
    const size_t cells = trn_plates_cells(plan);
    const size_t floats = cells + cells / 3; /* all the levels */
    const size_t tiles = cells >> 2 * TRN_PLATE_TILE_BITS;
    const size_t bytes = tiles * sizeof(trn_interval) + floats * sizeof(float) + cells;
    trn_plate_map *map = trn_shared_create(allocator, sizeof *map + bytes, NULL, error);
    if (!map)
        return NULL;
    map->plan = *plan;
    map->tiles = (trn_interval *)(map + 1);
    map->levels[0] = (float *)(map->tiles + tiles);
    map->ids = (uint8_t *)(map->levels[0] + floats);

    unpack(map, heights);
    measure_tiles(map);
    for (int level = 0; level < plan->pass.bits; level++) {
        map->levels[level + 1] = map->levels[level] + (cells >> 2 * level);
        halve(map->levels[level], 1 << (plan->pass.bits - level), map->levels[level + 1]);
    }
    return map;
}
