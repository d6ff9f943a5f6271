/* Bounds on a heightmap's surface over a rectangle, for rays. A few cells are bounded by their own
 * curves, which tighten as the rectangle shrinks; more by ranges that were worked out beforehand.
 */
#include "world/heightmap/surface.h"

#include "world/heightmap/edges.h"

enum {
    MAX_PATCHES = 4, /* up to this many cells each way are bounded by their own curves */
    MAX_NODES = 8    /* and larger areas by up to this many nodes of the pyramid */
};

/* The spline's negative weights sum to at most (1.25^2 - 1) / 2, so it leaves the range of its
 * samples by no more than this share of that range. */
#define OVERSHOOT 0.28125f

/* The positions that a rectangle covers along one axis, and the cells that hold them. */
typedef struct span {
    double from, to;
    int64_t first, last;
} span;

static span span_of(const trn_heightmap *map, const trn_map_axis *axis, double from, double to)
{
    trn_map_mirror_span(map, axis, &from, &to);
    if (map->edge != TERRAIN_EDGE_REPEAT) {
        from = trn_within(from, 0.0, axis->count - 1);
        to = trn_within(to, 0.0, axis->count - 1);
    }
    return (span){from, to, trn_whole_part(from), trn_whole_part(to)};
}

/* The Bezier control points of the part of a cell's curve that a span covers. */
static void control_points(trn_cubic curve, span covered, int64_t cell, double points[4])
{
    const double from = trn_within(covered.from - (double)cell, 0.0, 1.0);
    const double to = trn_within(covered.to - (double)cell, 0.0, 1.0);
    points[0] = trn_cubic_value(curve, from);
    points[3] = trn_cubic_value(curve, to);
    points[1] = points[0] + trn_cubic_slope(curve, from) * (to - from) * (1.0 / 3.0);
    points[2] = points[3] - trn_cubic_slope(curve, to) * (to - from) * (1.0 / 3.0);
}

/* A patch stays inside the hull of its control points. */
static trn_interval bound_patch(const trn_heightmap *map, span x, span z, int64_t column,
                                int64_t row)
{
    const trn_plane *plane = map->samples->levels;
    const bool repeats = map->edge == TERRAIN_EDGE_REPEAT;
    const trn_taps columns = trn_taps_of(column, plane->columns, repeats);
    const trn_taps rows = trn_taps_of(row, plane->rows, repeats);
    double down[4][4];
    trn_tile_cursor cursor = {.tiles = map->samples->tiles};
    for (int i = 0; i < 4; i++)
        control_points(trn_column_curve(plane, &cursor, columns.index[i], rows), z, row, down[i]);
    trn_tile_cursor_close(&cursor);

    trn_interval bound = TRN_EMPTY_RANGE;
    for (int j = 0; j < 4; j++) {
        double points[4];
        control_points(trn_catmull_rom(down[0][j], down[1][j], down[2][j], down[3][j]), x, column,
                       points);
        for (int i = 0; i < 4; i++)
            bound = trn_interval_include(bound, (float)points[i]);
    }
    return bound;
}

/* Turns a span's cells into the samples at their corners. Returns false where those reach the seam
 * of a repeating map, which the pyramid does not know. */
static bool find_corners(span *covered, int count, bool repeats)
{
    const int64_t cells = covered->last - covered->first + 1;
    covered->first = (covered->first % count + count) % count;
    covered->last = covered->first + cells;
    if (repeats)
        return covered->first > 0 && covered->last < count - 1;
    covered->last -= covered->last == count;
    return true;
}

static trn_interval bound_by_pyramid(const trn_heightmap *map, span x, span z)
{
    const bool repeats = map->edge == TERRAIN_EDGE_REPEAT;
    if (!find_corners(&x, map->x.count, repeats) || !find_corners(&z, map->z.count, repeats))
        return map->samples->range;
    int shift = TRN_BOUND_LEAF_SHIFT;
    while ((x.last >> shift) - (x.first >> shift) >= MAX_NODES ||
           (z.last >> shift) - (z.first >> shift) >= MAX_NODES)
        shift++;
    const trn_bound_plane *plane = &map->samples->bounds[shift - TRN_BOUND_LEAF_SHIFT];
    trn_interval bound = TRN_EMPTY_RANGE;
    for (int64_t row = z.first >> shift; row <= z.last >> shift; row++)
        for (int64_t column = x.first >> shift; column <= x.last >> shift; column++)
            bound = trn_interval_union(bound, plane->bounds[row * plane->columns + column]);
    return bound;
}

static trn_interval bound_by_tiles(const trn_heightmap *map, span x, span z)
{
    const trn_rect taps = {trn_index_clamp((int)x.first - 1, map->x.count),
                           trn_index_clamp((int)z.first - 1, map->z.count),
                           trn_index_clamp((int)x.last + 2, map->x.count),
                           trn_index_clamp((int)z.last + 2, map->z.count)};
    const trn_interval samples = trn_tiles_bound(map->samples->tiles, taps);
    return trn_interval_widen(samples, OVERSHOOT * (samples.high - samples.low));
}

static trn_interval bound_samples(const trn_heightmap *map, span x, span z)
{
    if (x.last - x.first >= MAX_PATCHES || z.last - z.first >= MAX_PATCHES)
        return map->samples->tiles ? bound_by_tiles(map, x, z) : bound_by_pyramid(map, x, z);
    trn_interval bound = TRN_EMPTY_RANGE;
    for (int64_t row = z.first; row <= z.last; row++)
        for (int64_t column = x.first; column <= x.last; column++)
            bound = trn_interval_union(bound, bound_patch(map, x, z, column, row));
    return bound;
}

static double furthest_beyond(const trn_map_axis *axis, double from, double to)
{
    return fmax(trn_map_beyond(axis, from, from), trn_map_beyond(axis, to, to));
}

/* Settling is linear in the sample and in the share, so the extremes are at the corners. */
static trn_interval settle(const trn_heightmap *map, trn_interval samples, trn_interval shares)
{
    trn_interval settled = TRN_EMPTY_RANGE;
    for (int corner = 0; corner < 4; corner++) {
        const double value = trn_map_settled(map, corner & 1 ? samples.high : samples.low,
                                             corner & 2 ? shares.high : shares.low);
        settled = trn_interval_include(settled, (float)value);
    }
    return settled;
}

void trn_heightmap_bound(const trn_raster *raster, trn_rect rect, trn_interval *values,
                         trn_interval *presences)
{
    const trn_heightmap *map = (const trn_heightmap *)raster;
    const double left = trn_map_position(&map->x, rect.min_x),
                 right = trn_map_position(&map->x, rect.max_x);
    const double top = trn_map_position(&map->z, rect.min_z),
                 bottom = trn_map_position(&map->z, rect.max_z);
    presences->low = trn_map_share(map, furthest_beyond(&map->x, left, right),
                                   furthest_beyond(&map->z, top, bottom));
    presences->high = trn_map_share(map, trn_map_beyond(&map->x, left, right),
                                    trn_map_beyond(&map->z, top, bottom));

    trn_interval samples = map->samples->range;
    const float rounding = 1e-6f * fmaxf(fabsf(samples.low), fabsf(samples.high));
    if (rect.min_x > -TRN_GRID_LIMIT || rect.max_x < TRN_GRID_LIMIT)
        samples = bound_samples(map, span_of(map, &map->x, left, right),
                                span_of(map, &map->z, top, bottom));
    if (map->edge == TERRAIN_EDGE_SETTLE) {
        samples = settle(map, samples, *presences);
        *presences = (trn_interval){1.0f, 1.0f};
    }
    *values = trn_heightmap_heights(map, trn_interval_widen(samples, rounding));
}
