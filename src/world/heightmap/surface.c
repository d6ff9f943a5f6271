/* Positions here are in samples: sample i of an axis lies at i. */
#include "world/heightmap/surface.h"

#include <math.h>

enum {
    MAX_PATCHES = 4, /* up to this many cells each way are bounded by their own curves */
    MAX_NODES = 8    /* and larger areas by up to this many nodes of the pyramid */
};

/* A mip level serves vertices up to this many of its samples apart. */
#define WIDEST_STEP 1.42

static double clamp(double value, double low, double high)
{
    return value < low ? low : value > high ? high : value;
}

static int64_t whole_part(double value)
{
    const int64_t truncated = (int64_t)value;
    return truncated - ((double)truncated > value);
}

static float height_of(const trn_heightmap *map, double sample)
{
    const trn_interval range = map->samples->range;
    return (float)(map->base + map->span * (clamp(sample, range.low, range.high) / map->unit));
}

trn_interval trn_heightmap_heights(const trn_heightmap *map, trn_interval samples)
{
    const float a = height_of(map, samples.low), b = height_of(map, samples.high);
    return a < b ? (trn_interval){a, b} : (trn_interval){b, a};
}

static double position_of(const trn_map_axis *axis, int32_t vertex)
{
    return vertex * axis->step + axis->start;
}

/* The four samples that shape the curve over a cell. */
typedef struct taps {
    int index[4];
} taps;

static taps taps_of(int64_t cell, int count, bool repeats)
{
    taps found;
    for (int i = 0; i < 4; i++) {
        const int64_t index = cell + i - 1;
        if (index >= 0 && index < count)
            found.index[i] = (int)index;
        else
            found.index[i] = repeats ? (int)((index % count + count) % count)
                                     : trn_index_clamp((int)index, count);
    }
    return found;
}

/* A cubic over one cell, by its coefficients from the constant up. */
typedef struct cubic {
    double terms[4];
} cubic;

/* Runs from b to c. */
static cubic catmull_rom(double a, double b, double c, double d)
{
    return (cubic){
        {b, 0.5 * (c - a), a - 2.5 * b + 2.0 * c - 0.5 * d, 0.5 * (d - a) + 1.5 * (b - c)}};
}

static double cubic_value(cubic curve, double t)
{
    return curve.terms[0] + t * (curve.terms[1] + t * (curve.terms[2] + t * curve.terms[3]));
}

static double cubic_slope(cubic curve, double t)
{
    return curve.terms[1] + t * (2.0 * curve.terms[2] + t * 3.0 * curve.terms[3]);
}

static cubic column_curve(const trn_plane *plane, int column, taps rows)
{
    return catmull_rom(
        trn_plane_row(plane, rows.index[0])[column], trn_plane_row(plane, rows.index[1])[column],
        trn_plane_row(plane, rows.index[2])[column], trn_plane_row(plane, rows.index[3])[column]);
}

/* The curve along X over one cell, at `share` of the way between its rows. */
static cubic row_curve(const trn_plane *plane, taps columns, taps rows, double share)
{
    double values[4];
    for (int i = 0; i < 4; i++)
        values[i] = cubic_value(column_curve(plane, columns.index[i], rows), share);
    return catmull_rom(values[0], values[1], values[2], values[3]);
}

/* How many metres a span of positions lies beyond the map. */
static double distance_beyond(const trn_map_axis *axis, double from, double to)
{
    const double last = axis->count - 1;
    return axis->spacing * (to < 0.0 ? -to : from > last ? from - last : 0.0);
}

static float presence_at(const trn_heightmap *map, double beyond_x, double beyond_z)
{
    if (map->edge != TERRAIN_EDGE_FADE || beyond_x + beyond_z == 0.0)
        return 1.0f;
    const double distance = sqrt(beyond_x * beyond_x + beyond_z * beyond_z);
    const double t = clamp(1.0 - distance / map->fade_width, 0.0, 1.0);
    return (float)(t * t * (3.0 - 2.0 * t));
}

/* Level 0 always passes through the samples, however coarse the world's grid. */
static const trn_plane *plane_for(const trn_heightmap *map, int level)
{
    double step = ldexp(0.5 * (map->x.step + map->z.step), level);
    int index = 0;
    for (; level > 0 && step > WIDEST_STEP && index + 1 < map->samples->level_count; index++)
        step *= 0.5;
    return &map->samples->levels[index];
}

/* Where a position falls in a mip level that has `count` samples, `scale` times the map's. */
static double position_in_level(double position, int count, double scale, bool repeats)
{
    const double scaled = position * scale + (0.5 * scale - 0.5);
    return repeats ? scaled : clamp(scaled, 0.0, count - 1);
}

void trn_heightmap_sample(const trn_raster *raster, const trn_block *block, float *values,
                          float *presences)
{
    const trn_heightmap *map = (const trn_heightmap *)raster;
    const trn_plane *plane = plane_for(map, block->level);
    const bool repeats = map->edge == TERRAIN_EDGE_REPEAT;
    const double scale_x = (double)plane->columns / map->x.count;
    const double scale_z = (double)plane->rows / map->z.count;

    /* Neighbours in a block mostly share their row, and near the eye their cell too. */
    taps rows = {{0}};
    cubic curve = {{0}};
    double share_z = 0.0, beyond_z = 0.0;
    int64_t curve_cell = 0;
    for (int i = 0; i < block->count; i++) {
        const bool new_row = i == 0 || block->z[i] != block->z[i - 1];
        if (new_row) {
            const double z = position_of(&map->z, block->z[i]);
            const double v = position_in_level(z, plane->rows, scale_z, repeats);
            rows = taps_of(whole_part(v), plane->rows, repeats);
            share_z = v - (double)whole_part(v);
            beyond_z = distance_beyond(&map->z, z, z);
        }
        const double x = position_of(&map->x, block->x[i]);
        const double u = position_in_level(x, plane->columns, scale_x, repeats);
        const int64_t cell = whole_part(u);
        if (new_row || cell != curve_cell)
            curve = row_curve(plane, taps_of(cell, plane->columns, repeats), rows, share_z);
        curve_cell = cell;
        values[i] = height_of(map, cubic_value(curve, u - (double)cell));
        presences[i] = presence_at(map, distance_beyond(&map->x, x, x), beyond_z);
    }
}

/* The positions that a rectangle covers along one axis, and the cells that hold them. */
typedef struct span {
    double from, to;
    int64_t first, last;
} span;

static span span_of(const trn_map_axis *axis, double from, double to, bool repeats)
{
    from = position_in_level(from, axis->count, 1.0, repeats);
    to = position_in_level(to, axis->count, 1.0, repeats);
    return (span){from, to, whole_part(from), whole_part(to)};
}

/* The Bezier control points of the part of a cell's curve that a span covers. */
static void control_points(cubic curve, span covered, int64_t cell, double points[4])
{
    const double from = clamp(covered.from - (double)cell, 0.0, 1.0);
    const double to = clamp(covered.to - (double)cell, 0.0, 1.0);
    points[0] = cubic_value(curve, from);
    points[3] = cubic_value(curve, to);
    points[1] = points[0] + cubic_slope(curve, from) * (to - from) * (1.0 / 3.0);
    points[2] = points[3] - cubic_slope(curve, to) * (to - from) * (1.0 / 3.0);
}

/* A patch stays inside the hull of its control points. */
static trn_interval bound_patch(const trn_heightmap *map, span x, span z, int64_t column,
                                int64_t row)
{
    const trn_plane *plane = map->samples->levels;
    const bool repeats = map->edge == TERRAIN_EDGE_REPEAT;
    const taps columns = taps_of(column, plane->columns, repeats);
    const taps rows = taps_of(row, plane->rows, repeats);
    double down[4][4];
    for (int i = 0; i < 4; i++)
        control_points(column_curve(plane, columns.index[i], rows), z, row, down[i]);

    trn_interval bound = {INFINITY, -INFINITY};
    for (int j = 0; j < 4; j++) {
        double points[4];
        control_points(catmull_rom(down[0][j], down[1][j], down[2][j], down[3][j]), x, column,
                       points);
        for (int i = 0; i < 4; i++)
            bound = trn_interval_union(bound, (trn_interval){(float)points[i], (float)points[i]});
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
    trn_interval bound = {INFINITY, -INFINITY};
    for (int64_t row = z.first >> shift; row <= z.last >> shift; row++)
        for (int64_t column = x.first >> shift; column <= x.last >> shift; column++)
            bound = trn_interval_union(bound, plane->bounds[row * plane->columns + column]);
    return bound;
}

static trn_interval bound_samples(const trn_heightmap *map, span x, span z)
{
    if (x.last - x.first >= MAX_PATCHES || z.last - z.first >= MAX_PATCHES)
        return bound_by_pyramid(map, x, z);
    trn_interval bound = {INFINITY, -INFINITY};
    for (int64_t row = z.first; row <= z.last; row++)
        for (int64_t column = x.first; column <= x.last; column++)
            bound = trn_interval_union(bound, bound_patch(map, x, z, column, row));
    return bound;
}

static double furthest_beyond(const trn_map_axis *axis, double from, double to)
{
    return fmax(distance_beyond(axis, from, from), distance_beyond(axis, to, to));
}

void trn_heightmap_bound(const trn_raster *raster, trn_rect rect, trn_interval *values,
                         trn_interval *presences)
{
    const trn_heightmap *map = (const trn_heightmap *)raster;
    const bool repeats = map->edge == TERRAIN_EDGE_REPEAT;
    const double left = position_of(&map->x, rect.min_x), right = position_of(&map->x, rect.max_x);
    const double top = position_of(&map->z, rect.min_z), bottom = position_of(&map->z, rect.max_z);

    trn_interval samples = map->samples->range;
    if (rect.min_x > -TRN_GRID_LIMIT || rect.max_x < TRN_GRID_LIMIT) {
        const float rounding = 1e-6f * fmaxf(fabsf(samples.low), fabsf(samples.high));
        samples = bound_samples(map, span_of(&map->x, left, right, repeats),
                                span_of(&map->z, top, bottom, repeats));
        samples = (trn_interval){samples.low - rounding, samples.high + rounding};
    }
    *values = trn_heightmap_heights(map, samples);
    presences->low = presence_at(map, furthest_beyond(&map->x, left, right),
                                 furthest_beyond(&map->z, top, bottom));
    presences->high = presence_at(map, distance_beyond(&map->x, left, right),
                                  distance_beyond(&map->z, top, bottom));
}
