/* Reading a finished map at the vertices of the world's grid. */
#include "world/digest.h"
#include "world/plates/map.h"

#define ROUNDING 1e-6f /* more than the spline's arithmetic can err by */

enum {
    MOST_CELLS_SCANNED = 16 /* a side; wider rectangles are bounded by tiles */
};

/* The cells along one axis that the spline reads between two vertices. */
typedef struct cell_span {
    int first, count;
} cell_span;

static float sample_at(const trn_plate_raster *raster, int level, int32_t x, int32_t z)
{
    const int bits = raster->map->plan.pass.bits - level, last = (1 << bits) - 1;
    const uint u = trn_plate_phase(raster->scale, x), v = trn_plate_phase(raster->scale, z);
    const int column = (int)(u >> (32 - bits)), row = (int)(v >> (32 - bits));
    const float across = trn_plate_fraction(u, bits);
    float rows[4];
    for (int i = 0; i < 4; i++) {
        const float *cells = raster->map->levels[level] + (((row + i - 1) & last) << bits);
        rows[i] = trn_plate_spline(cells[(column - 1) & last], cells[column],
                                   cells[(column + 1) & last], cells[(column + 2) & last], across);
    }
    return trn_plate_spline(rows[0], rows[1], rows[2], rows[3], trn_plate_fraction(v, bits));
}

static void sample(const trn_raster *base, const trn_block *block, float *values, float *presences)
{
    const trn_plate_raster *raster = (const trn_plate_raster *)base;
    /* The spline itself filters over two cells. The surface, level 0, always reads the
     * whole map. */
    const double cells = ldexp(raster->cells_per_step, block->level);
    int level = 0;
    while (level < block->level && level + 1 < raster->map->plan.pass.bits && cells > 2 << level)
        level++;
    for (int i = 0; i < block->count; i++) {
        values[i] = sample_at(raster, level, block->x[i], block->z[i]);
        presences[i] = 1.0f;
    }
}

static cell_span span_between(const trn_plate_raster *raster, int32_t low, int32_t high)
{
    const int bits = raster->map->plan.pass.bits, side = 1 << bits;
    if (((double)high - low) * raster->cells_per_step > side - 8)
        return (cell_span){0, side};
    const int first = (int)(trn_plate_phase(raster->scale, low) >> (32 - bits));
    const int last = (int)(trn_plate_phase(raster->scale, high) >> (32 - bits));
    return (cell_span){(first - 1) & (side - 1), ((last - first) & (side - 1)) + 4};
}

static trn_interval bound_by_tiles(const trn_plate_map *map, cell_span columns, cell_span rows)
{
    const int shift = TRN_PLATE_TILE_BITS;
    const int bits = map->plan.pass.bits - shift, last = (1 << bits) - 1;
    trn_interval range = {1.0f, 0.0f};
    for (int z = rows.first >> shift; z <= (rows.first + rows.count - 1) >> shift; z++) {
        for (int x = columns.first >> shift; x <= (columns.first + columns.count - 1) >> shift;
             x++) {
            range = trn_interval_union(range, map->tiles[((z & last) << bits) + (x & last)]);
        }
    }
    return range;
}

/* The spline stays within its cells' range, and is no steeper than the steps between them. The
 * second bound is the tighter for a rectangle smaller than a cell. */
static trn_interval bound_by_cells(const trn_plate_raster *raster, trn_rect rect, cell_span columns,
                                   cell_span rows)
{
    const int bits = raster->map->plan.pass.bits, last = (1 << bits) - 1;
    trn_interval range = {1.0f, 0.0f};
    float slope_x = 0.0f, slope_z = 0.0f;
    for (int z = rows.first; z < rows.first + rows.count; z++) {
        const float *row = raster->map->levels[0] + ((z & last) << bits);
        const float *next_row = raster->map->levels[0] + (((z + 1) & last) << bits);
        for (int x = columns.first; x < columns.first + columns.count; x++) {
            const float value = row[x & last];
            range = (trn_interval){trn_min(range.low, value), trn_max(range.high, value)};
            slope_x = trn_max(slope_x, fabsf(row[(x + 1) & last] - value));
            slope_z = trn_max(slope_z, fabsf(next_row[x & last] - value));
        }
    }
    const int32_t half_x = (rect.max_x - rect.min_x + 1) / 2;
    const int32_t half_z = (rect.max_z - rect.min_z + 1) / 2;
    const float middle = sample_at(raster, 0, rect.min_x + half_x, rect.min_z + half_z);
    const float change =
        (float)(((double)slope_x * half_x + (double)slope_z * half_z) * raster->cells_per_step) +
        ROUNDING;
    return (trn_interval){trn_max(range.low, middle - change),
                          trn_min(range.high, middle + change)};
}

static void bound(const trn_raster *base, trn_rect rect, trn_interval *values,
                  trn_interval *presences)
{
    const trn_plate_raster *raster = (const trn_plate_raster *)base;
    const int side = 1 << raster->map->plan.pass.bits;
    const cell_span columns = span_between(raster, rect.min_x, rect.max_x);
    const cell_span rows = span_between(raster, rect.min_z, rect.max_z);
    trn_interval range = raster->map->range;
    if (columns.count <= MOST_CELLS_SCANNED && rows.count <= MOST_CELLS_SCANNED)
        range = bound_by_cells(raster, rect, columns, rows);
    else if (columns.count < side || rows.count < side)
        range = bound_by_tiles(raster->map, columns, rows);
    *values = (trn_interval){range.low - ROUNDING, range.high + ROUNDING};
    *presences = (trn_interval){1.0f, 1.0f};
}

static uint64_t digest_raster(const trn_plate_raster *raster)
{
    uint words[sizeof(trn_plates_plan) / sizeof(uint)];
    memcpy(words, &raster->map->plan, sizeof words);
    uint64_t digest = trn_digest(raster->scale.high, (uint64_t)(uint)raster->scale.low << 32);
    for (size_t i = 0; i < TRN_COUNT(words); i++)
        digest = trn_digest(digest, words[i]);
    return digest;
}

void trn_plate_raster_place(trn_plate_raster *raster, float spacing, float size)
{
    const trn_plates_plan *plan = &raster->map->plan;
    raster->scale = trn_plates_scale(spacing, size);
    raster->cells_per_step = ldexp((double)spacing / size, plan->pass.bits);
    raster->raster.sample = sample;
    raster->raster.bound = bound;
    raster->raster.hash = digest_raster(raster);
}
