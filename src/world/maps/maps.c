#include "world/maps/maps.h"

#include "base/dialect.h"
#include "kernels/math.h"

static void dispose_maps(void *object)
{
    trn_maps *maps = object;
    for (size_t i = 0; i < TRN_COUNT(maps->maps); i++)
        trn_shared_release(maps->maps[i].picture);
}

trn_maps *trn_maps_create(const terrain_allocator *allocator, terrain_error *error)
{
    return trn_shared_create(allocator, sizeof(trn_maps), dispose_maps, error);
}

/* A world position in pixels of the first level, from the map's corner. */
static bool locate(const trn_map *map, double x, double z, double *column, double *row)
{
    const trn_picture_level *first = map->picture->levels;
    *column = (x - map->region.x) / map->region.width * first->columns;
    *row = (z - map->region.z) / map->region.depth * first->rows;
    return *column >= 0.0 && *column <= first->columns && *row >= 0.0 && *row <= first->rows;
}

/* The two pixels whose middles lie around a position, and the second's share. */
static float neighbours(double position, int count, size_t indices[2])
{
    const double middle = fmin(fmax(position - 0.5, 0.0), count - 1);
    indices[0] = (size_t)middle;
    indices[1] = indices[0] + (indices[0] + 1 < (size_t)count);
    return (float)(middle - (double)indices[0]);
}

bool trn_map_sample(const trn_map *map, double x, double z, double footprint, float channels[4])
{
    double column, row;
    if (!locate(map, x, z, &column, &row))
        return false;
    const trn_picture *picture = map->picture;
    const double pixels_across = footprint / map->region.width * picture->levels[0].columns;
    int index = 0;
    while (index + 1 < picture->level_count && (double)(2 << index) <= pixels_across)
        index++;

    const trn_picture_level *level = &picture->levels[index];
    size_t columns[2], rows[2];
    const float across = neighbours(column / (1 << index), level->columns, columns);
    const float down = neighbours(row / (1 << index), level->rows, rows);
    trn_pixel *upper = level->pixels + rows[0] * (size_t)level->columns;
    trn_pixel *lower = level->pixels + rows[1] * (size_t)level->columns;
    for (int i = 0; i < 4; i++)
        channels[i] = trn_mix(trn_mix(upper[columns[0]][i], upper[columns[1]][i], across),
                              trn_mix(lower[columns[0]][i], lower[columns[1]][i], across), down) /
                      255.0f;
    return true;
}

const uint8_t *trn_map_pixel(const trn_map *map, double x, double z)
{
    double column, row;
    if (!locate(map, x, z, &column, &row))
        return NULL;
    const trn_picture_level *first = map->picture->levels;
    return first->pixels[(size_t)fmin(row, first->rows - 1) * (size_t)first->columns +
                         (size_t)fmin(column, first->columns - 1)];
}
