/* The densities run from 0 to 255, row by row, in groups. A point is how often its group repeats,
 * and then the group: an even map takes a few lines, and a noisy one under 5 bytes a sample. */
#include "io/grass_map.h"

#include "base/text.h"
#include "world/edits/grass_map.h"
#include "world/world.h"

enum {
    GROUP = 16,
    POINT_SIZE = 1 + GROUP
};

#define TRN_ROW_STRUCT terrain_grass_map
#define REGION_ROW(field, low, initial, help)                                                      \
    TRN_ROW(#field, region.field, TERRAIN_SETTING_DOUBLE, "m", low, DBL_MAX, NULL, initial,        \
            TRN_ADVANCED, help)

static const terrain_setting rows[] = {
    REGION_ROW(x, -DBL_MAX, "0", "Where its first column lies."),
    REGION_ROW(z, -DBL_MAX, "0", "Where its first row lies."),
    REGION_ROW(width, 0, "1", "From its first column to its last."),
    REGION_ROW(depth, 0, "1", "From its first row to its last."),
    TRN_UINT(columns, "", 2, TERRAIN_MAX_GRASS_MAP_SIDE, 2, TRN_ADVANCED, "Samples along X."),
    TRN_UINT(rows, "", 2, TERRAIN_MAX_GRASS_MAP_SIDE, 2, TRN_ADVANCED, "Samples along Z."),
};

static const terrain_section section = {.name = "grass_map",
                                        .help = "Where the game lets grass grow.",
                                        .settings = rows,
                                        .setting_count = TRN_COUNT(rows),
                                        .capacity = 1};

static terrain_result add(terrain_world *world, const trn_record *record, terrain_error *error)
{
    terrain_grass_map map = *(const terrain_grass_map *)record->fields;
    const size_t groups = ((size_t)map.columns * map.rows + GROUP - 1) / GROUP;
    double listed = 0.0;
    for (size_t i = 0; i < record->point_count; i++) {
        const double repeats = record->points[i * POINT_SIZE];
        listed += repeats >= 1.0 && repeats == floor(repeats) ? repeats : NAN;
    }
    if (listed != (double)groups)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "grass_map: its points do not add up to %u x %u samples",
                        (unsigned)map.columns, (unsigned)map.rows);
    float *densities = trn_allocate(&world->allocator, groups * GROUP, sizeof *densities, error);
    if (!densities)
        return TERRAIN_ERROR_MEMORY;
    float *next = densities;
    for (const double *point = record->points; next < densities + groups * GROUP;
         point += POINT_SIZE)
        for (size_t i = 0; i < (size_t)point[0] * GROUP; i++)
            *next++ = (float)fmin(fmax(point[1 + i % GROUP] / UINT8_MAX, 0.0), 1.0);
    map.densities = densities;
    const terrain_result result = terrain_world_set_grass_map(world, &map, error);
    trn_free(&world->allocator, densities);
    return result;
}

static void append_point(trn_text *points, const uint8_t *group, size_t size, size_t repeats)
{
    double point[POINT_SIZE] = {(double)repeats};
    for (size_t i = 0; i < size; i++)
        point[1 + i] = group[i];
    trn_text_append(points, (const char *)point, sizeof point);
}

static terrain_result list(const terrain_world *world, trn_record_visitor *visit, void *user,
                           terrain_error *error)
{
    const trn_grass_map *map = world->edits.grass_map;
    if (!map)
        return TERRAIN_OK;
    trn_text points = {.allocator = &world->allocator};
    const uint8_t *end = map->densities + (size_t)map->columns * map->rows;
    for (const uint8_t *group = map->densities, *next; group < end; group = next) {
        const size_t size = end - group < GROUP ? (size_t)(end - group) : GROUP;
        for (next = group + size; end - next >= GROUP && memcmp(next, group, GROUP) == 0;)
            next += GROUP;
        append_point(&points, group, size, (size_t)(next - group) / size);
    }
    const trn_record record = {
        .fields = &(terrain_grass_map){map->region, map->columns, map->rows, NULL},
        .points = (const void *)points.characters,
        .point_count = points.length / sizeof(double[POINT_SIZE]),
    };
    terrain_result result = TERRAIN_ERROR_MEMORY;
    if (points.failed)
        trn_error_set(error, result, "out of memory for the grass map");
    else
        result = visit(&record, user, error);
    trn_text_free(&points);
    return result;
}

const trn_record_kind trn_grass_map_records = {
    .section = &section,
    .size = sizeof(terrain_grass_map),
    .point_size = POINT_SIZE,
    .is_optional = true,
    .add = add,
    .list = list,
};
