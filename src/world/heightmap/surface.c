/* A heightmap's heights at the grid's vertices. A coarse level of the grid reads a mip level, so
 * that distant ground does not shimmer. */
#include "world/heightmap/surface.h"

#include "world/heightmap/edges.h"

/* A mip level serves vertices up to this many of its samples apart: about the square root of 2, so
 * that the nearest level is chosen. */
#define WIDEST_STEP 1.42

static float height_of(const trn_heightmap *map, double sample)
{
    const trn_interval range = map->samples->range;
    const trn_map_scale *scale = &map->scale;
    return (float)(scale->base +
                   scale->span * (trn_within(sample, range.low, range.high) / scale->unit));
}

trn_interval trn_heightmap_heights(const trn_heightmap *map, trn_interval samples)
{
    const float a = height_of(map, samples.low), b = height_of(map, samples.high);
    return a < b ? (trn_interval){a, b} : (trn_interval){b, a};
}

/* The curve along X over one cell, at `share` of the way between its rows. */
static trn_cubic row_curve(const trn_plane *plane, trn_tile_cursor *cursor, trn_taps columns,
                           trn_taps rows, double share)
{
    double values[4];
    for (int i = 0; i < 4; i++)
        values[i] = trn_cubic_value(trn_column_curve(plane, cursor, columns.index[i], rows), share);
    return trn_catmull_rom(values[0], values[1], values[2], values[3]);
}

/* Level 0 always passes through the samples, however coarse the world's grid. */
static int mip_level_for(const trn_heightmap *map, int level)
{
    double step = ldexp(0.5 * (map->x.step + map->z.step), level);
    int index = 0;
    for (; level > 0 && step > WIDEST_STEP && index + 1 < map->samples->level_count; index++)
        step *= 0.5;
    return index;
}

/* One axis of a mip level. */
typedef struct mip_axis {
    const trn_map_axis *full;
    int count;
    double scale; /* its samples to one of the first level's */
} mip_axis;

static mip_axis mip_axis_of(const trn_heightmap *map, const trn_map_axis *full, int mip_level)
{
    const trn_plane *plane = &map->samples->levels[mip_level];
    const int count = full == &map->x ? plane->columns : plane->rows;
    return (mip_axis){full, count,
                      map->samples->tiles ? 1.0 / (1 << mip_level) : (double)count / full->count};
}

static double position_in_level(const trn_heightmap *map, const mip_axis *axis, double position)
{
    const double scaled = position * axis->scale + (0.5 * axis->scale - 0.5);
    return map->edge == TERRAIN_EDGE_REPEAT ? scaled : trn_within(scaled, 0.0, axis->count - 1);
}

void trn_heightmap_sample(const trn_raster *raster, const trn_block *block, float *values,
                          float *presences)
{
    const trn_heightmap *map = (const trn_heightmap *)raster;
    trn_tile_cursor cursor = {.tiles = map->samples->tiles,
                              .level = mip_level_for(map, block->level)};
    const trn_plane *plane = &map->samples->levels[cursor.level];
    const bool repeats = map->edge == TERRAIN_EDGE_REPEAT,
               settles = map->edge == TERRAIN_EDGE_SETTLE;
    const mip_axis across = mip_axis_of(map, &map->x, cursor.level);
    const mip_axis down = mip_axis_of(map, &map->z, cursor.level);

    /* Neighbours in a block mostly share their row, and near the eye their cell too. */
    trn_taps rows = {{0}};
    trn_cubic curve = {{0}};
    double share_z = 0.0, beyond_z = 0.0;
    int64_t curve_cell = 0;
    for (int i = 0; i < block->count; i++) {
        const bool new_row = i == 0 || block->z[i] != block->z[i - 1];
        if (new_row) {
            const double z = trn_map_position(&map->z, block->z[i]);
            const double v = position_in_level(map, &down, trn_map_mirrored(map, &map->z, z));
            rows = trn_taps_of(trn_whole_part(v), plane->rows, repeats);
            share_z = v - (double)trn_whole_part(v);
            beyond_z = trn_map_beyond(&map->z, z, z);
        }
        const double x = trn_map_position(&map->x, block->x[i]);
        const double u = position_in_level(map, &across, trn_map_mirrored(map, &map->x, x));
        const int64_t cell = trn_whole_part(u);
        if (new_row || cell != curve_cell)
            curve = row_curve(plane, &cursor, trn_taps_of(cell, plane->columns, repeats), rows,
                              share_z);
        curve_cell = cell;
        const double sample = trn_cubic_value(curve, u - (double)cell);
        const float share = trn_map_share(map, trn_map_beyond(&map->x, x, x), beyond_z);
        values[i] = height_of(map, settles ? trn_map_settled(map, sample, share) : sample);
        presences[i] = settles ? 1.0f : share;
    }
    trn_tile_cursor_close(&cursor);
}

/* The first and last sample of a mip level that the vertices from `first` to `last` read. */
static void samples_under(const trn_heightmap *map, mip_axis axis, int32_t *first, int32_t *last)
{
    double from = trn_map_position(axis.full, *first), to = trn_map_position(axis.full, *last);
    trn_map_mirror_span(map, axis.full, &from, &to);
    *first = trn_index_clamp((int)position_in_level(map, &axis, from) - 1, axis.count);
    *last = trn_index_clamp((int)position_in_level(map, &axis, to) + 2, axis.count);
}

bool trn_heightmap_prepare(const trn_raster *raster, trn_rect rect, int level)
{
    const trn_heightmap *map = (const trn_heightmap *)raster;
    const int mip_level = mip_level_for(map, level);
    samples_under(map, mip_axis_of(map, &map->x, mip_level), &rect.min_x, &rect.max_x);
    samples_under(map, mip_axis_of(map, &map->z, mip_level), &rect.min_z, &rect.max_z);
    return trn_tiles_prepare(map->samples->tiles, mip_level, rect);
}
