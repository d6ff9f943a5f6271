/* Queries for many points, which fill the evaluator's blocks. */
#include <terrain/query.h>

#include "base/error.h"
#include "world/query/triangle.h"
#include "world/recipe/biomes.h"
#include "world/world.h"

enum {
    TILE_POINTS = 64, /* along a side of the part of a dense grid that is answered together */
    TILE_VERTICES = TILE_POINTS + 3
};

/* Points whose vertices wait in a block. */
typedef struct batch {
    const terrain_world *world;
    const terrain_samples *samples;
    trn_block block;
    int count;
    trn_grid_point points[TRN_BLOCK_SIZE];
    size_t indices[TRN_BLOCK_SIZE];
} batch;

static inline void answer(const batch *pending, size_t index, trn_grid_point point,
                          trn_triangle triangle)
{
    const terrain_samples *samples = pending->samples;
    if (samples->heights)
        samples->heights[index] = triangle.height;
    if (samples->normals)
        trn_triangle_normal(triangle, trn_spacing(pending->world), &samples->normals[3 * index]);
    if (samples->biomes)
        samples->biomes[index] = trn_biomes_at(&pending->world->state->recipe, point);
}

static void answer_outside(const terrain_samples *samples, size_t index)
{
    if (samples->heights)
        samples->heights[index] = NAN;
    for (size_t axis = 0; samples->normals && axis < 3; axis++)
        samples->normals[3 * index + axis] = NAN;
    if (samples->biomes)
        samples->biomes[index] = (terrain_biome_sample){.id = TERRAIN_NO_BIOME};
}

static bool needs_triangle(const batch *pending, trn_grid_point point)
{
    return point.u != 0.0 || point.v != 0.0 || pending->samples->normals;
}

static void flush(batch *pending)
{
    if (pending->count == 0)
        return;
    float heights[TRN_BLOCK_SIZE];
    trn_world_heights(pending->world, &pending->block, heights);
    const float *next = heights;
    for (int i = 0; i < pending->count; i++) {
        const trn_grid_point point = pending->points[i];
        const bool whole = needs_triangle(pending, point);
        answer(pending, pending->indices[i], point,
               whole ? trn_triangle_at(point.u, point.v, next[0], next[1], next[2])
                     : (trn_triangle){.height = next[0]});
        next += whole ? 3 : 1;
    }
    pending->count = pending->block.count = 0;
}

static void add_point(batch *pending, size_t index, double x, double z)
{
    trn_grid_point point;
    if (!trn_grid_locate(trn_spacing(pending->world), x, z, &point)) {
        answer_outside(pending->samples, index);
        return;
    }
    trn_block *block = &pending->block;
    const bool whole = needs_triangle(pending, point);
    if (block->count + (whole ? 3 : 1) > TRN_BLOCK_SIZE)
        flush(pending);
    pending->points[pending->count] = point;
    pending->indices[pending->count++] = index;
    if (whole) {
        trn_block_add_triangle(block, point);
    } else {
        block->x[block->count] = point.x;
        block->z[block->count++] = point.z;
    }
}

terrain_result terrain_world_sample_points(const terrain_world *world, const double *points,
                                           size_t count, const terrain_samples *samples,
                                           terrain_error *error)
{
    TRN_REQUIRE(world, error);
    TRN_REQUIRE(samples, error);
    if (count)
        TRN_REQUIRE(points, error);
    TRN_TRY(trn_world_check_answers(world, error));
    batch pending = {.world = world, .samples = samples};
    for (size_t i = 0; i < count; i++)
        add_point(&pending, i, points[2 * i], points[2 * i + 1]);
    flush(&pending);
    return TERRAIN_OK;
}

/* A run of a grid's points along one axis, and the vertices under them. */
typedef struct span {
    uint32_t first, count;
    int32_t lowest, vertices;
    bool on_vertices; /* each point is the next vertex */
    int32_t cells[TILE_POINTS];
    double shares[TILE_POINTS];
} span;

/* Takes as many of the points from `first` on as fit in a tile. */
static void locate_span(double spacing, double start, double step, uint32_t first, uint32_t total,
                        span *run)
{
    run->first = first;
    run->on_vertices = true;
    for (run->count = 0; run->count < TILE_POINTS && run->count < total - first; run->count++) {
        trn_grid_point point = {0};
        trn_grid_locate(spacing, start + (first + run->count) * step, 0.0, &point);
        run->lowest = run->count ? run->lowest : point.x;
        if (point.x - run->lowest + 2 > TILE_VERTICES)
            break;
        run->cells[run->count] = point.x;
        run->shares[run->count] = point.u;
        run->vertices = point.x - run->lowest + 2;
        run->on_vertices &= point.u == 0.0 && point.x - run->lowest == (int32_t)run->count;
    }
}

/* The commonest grid of all: heights alone, on the surface's own vertices. */
static void copy_tile(const batch *pending, size_t pitch, const span *columns, const span *rows)
{
    float heights[TILE_POINTS * TILE_POINTS];
    trn_world_height_grid(pending->world, 0, columns->lowest, rows->lowest, (int)columns->count,
                          (int)rows->count, heights);
    for (size_t row = 0; row < rows->count; row++) {
        double *line = &pending->samples->heights[(rows->first + row) * pitch + columns->first];
        for (size_t column = 0; column < columns->count; column++)
            line[column] = heights[row * columns->count + column];
    }
}

static void sample_tile(const batch *pending, size_t pitch, const span *columns, const span *rows)
{
    float heights[TILE_VERTICES * TILE_VERTICES];
    trn_world_height_grid(pending->world, 0, columns->lowest, rows->lowest, columns->vertices,
                          rows->vertices, heights);
    for (uint32_t row = 0; row < rows->count; row++) {
        const float *line = &heights[(rows->cells[row] - rows->lowest) * columns->vertices];
        for (uint32_t column = 0; column < columns->count; column++) {
            const trn_grid_point point = {columns->cells[column], rows->cells[row],
                                          columns->shares[column], rows->shares[row]};
            answer(pending, (rows->first + row) * pitch + columns->first + column, point,
                   trn_triangle_in_cell(point.u, point.v, &line[point.x - columns->lowest],
                                        (size_t)columns->vertices));
        }
    }
}

/* Whether a grid lies inside the world, with fewer vertices under it than its triangles have. */
static bool is_dense(const terrain_grid *grid, double spacing)
{
    trn_grid_point corner;
    return grid->step_x >= 0.0 && grid->step_x < 1.7 * spacing && grid->step_z >= 0.0 &&
           grid->step_z < 1.7 * spacing && trn_grid_locate(spacing, grid->x, grid->z, &corner) &&
           trn_grid_locate(spacing, grid->x + grid->columns * grid->step_x,
                           grid->z + grid->rows * grid->step_z, &corner);
}

terrain_result terrain_world_sample_grid(const terrain_world *world, const terrain_grid *grid,
                                         const terrain_samples *samples, terrain_error *error)
{
    TRN_REQUIRE(world, error);
    TRN_REQUIRE(grid, error);
    TRN_REQUIRE(samples, error);
    TRN_TRY(trn_world_check_answers(world, error));
    if (grid->columns == 0 || !(samples->heights || samples->normals || samples->biomes))
        return TERRAIN_OK;
    const double spacing = trn_spacing(world);
    batch pending = {.world = world, .samples = samples};
    if (!is_dense(grid, spacing)) {
        for (uint32_t row = 0; row < grid->rows; row++)
            for (uint32_t column = 0; column < grid->columns; column++)
                add_point(&pending, (size_t)row * grid->columns + column,
                          grid->x + column * grid->step_x, grid->z + row * grid->step_z);
        flush(&pending);
        return TERRAIN_OK;
    }
    span rows = {0}, columns = {0};
    for (uint32_t row = 0; row < grid->rows; row += rows.count) {
        locate_span(spacing, grid->z, grid->step_z, row, grid->rows, &rows);
        for (uint32_t column = 0; column < grid->columns; column += columns.count) {
            locate_span(spacing, grid->x, grid->step_x, column, grid->columns, &columns);
            if (rows.on_vertices && columns.on_vertices && !samples->normals && !samples->biomes)
                copy_tile(&pending, grid->columns, &columns, &rows);
            else
                sample_tile(&pending, grid->columns, &columns, &rows);
        }
    }
    return TERRAIN_OK;
}
