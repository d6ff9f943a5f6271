#include "grid.h"

#include "support/failure.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    BAND_ROWS = 32 /* are sampled together */
};

static double along(double start, double length, uint32_t index, uint32_t count)
{
    return count > 1 ? start + length * index / (count - 1) : start;
}

double grid_x(const grid *heights, uint32_t column)
{
    return along(heights->region.x, heights->region.width, column, heights->columns);
}

double grid_z(const grid *heights, uint32_t row)
{
    return along(heights->region.z, heights->region.depth, row, heights->rows);
}

static terrain_result spool_failure(terrain_error *error)
{
    return FAILURE(error, TERRAIN_ERROR_FILE, "cannot use a temporary file: %s", strerror(errno));
}

/* Samples up to BAND_ROWS from `row`. */
static terrain_result sample_band(grid *heights, terrain_region source, uint32_t row, double *band,
                                  terrain_error *error)
{
    const terrain_grid points = {
        .x = source.x,
        .z = along(source.z, source.depth, row, heights->rows),
        .step_x = along(0.0, source.width, 1, heights->columns),
        .step_z = along(0.0, source.depth, 1, heights->rows),
        .columns = heights->columns,
        .rows = heights->rows - row < BAND_ROWS ? heights->rows - row : BAND_ROWS,
    };
    TRY(terrain_world_sample_grid(heights->world, &points, &(terrain_samples){.heights = band},
                                  error));
    for (uint32_t i = 0; i < points.rows; i++) {
        for (uint32_t column = 0; column < points.columns; column++) {
            const float height = heights->window[column] = (float)*band++;
            if (isnan(height))
                return FAILURE(error, TERRAIN_ERROR_FILE, "a tile of a heightmap cannot be read");
            heights->lowest = height < heights->lowest ? height : heights->lowest;
            heights->highest = height > heights->highest ? height : heights->highest;
        }
        if (fwrite(heights->window, sizeof(float), points.columns, heights->spool) !=
            points.columns)
            return spool_failure(error);
    }
    return fflush(heights->spool) == 0 ? TERRAIN_OK : spool_failure(error);
}

terrain_result grid_sample(grid *heights, terrain_region source, terrain_error *error)
{
    heights->spool = tmpfile();
    if (!heights->spool)
        return spool_failure(error);
    heights->window = calloc(3 * (size_t)heights->columns, sizeof *heights->window);
    double *band = calloc(BAND_ROWS * (size_t)heights->columns, sizeof *band);
    terrain_result result = TERRAIN_OK;
    if (!heights->window || !band)
        result = FAILURE(error, TERRAIN_ERROR_MEMORY, "out of memory");

    progress sampling = progress_start("sampling");
    heights->lowest = INFINITY;
    heights->highest = -INFINITY;
    for (uint32_t row = 0; row < heights->rows && result == TERRAIN_OK; row += BAND_ROWS) {
        result = sample_band(heights, source, row, band, error);
        progress_report(&sampling, row / BAND_ROWS + 1, (heights->rows - 1) / BAND_ROWS + 1);
    }
    free(band);
    return result;
}

void grid_free(grid *heights)
{
    if (heights->spool)
        fclose(heights->spool);
    free(heights->window);
}

/* Slides the window down a row. Beyond the region it holds NaN. */
static terrain_result slide(grid *heights, bool inside, terrain_error *error)
{
    const size_t columns = heights->columns;
    float *last = heights->window + 2 * columns;
    memmove(heights->window, heights->window + columns, 2 * columns * sizeof *last);
    for (size_t column = 0; !inside && column < columns; column++)
        last[column] = NAN;
    if (inside && fread(last, sizeof *last, columns, heights->spool) != columns)
        return spool_failure(error);
    return TERRAIN_OK;
}

terrain_result grid_advance(grid *heights, terrain_error *error)
{
    if (heights->next_row == 0) {
        rewind(heights->spool);
        heights->progress = progress_start("writing");
        TRY(slide(heights, false, error));
        TRY(slide(heights, true, error));
    }
    progress_report(&heights->progress, heights->next_row + 1, heights->rows);
    heights->next_row = (heights->next_row + 1) % heights->rows;
    return slide(heights, heights->next_row != 0, error);
}

float *grid_row(grid *heights)
{
    return heights->window + heights->columns;
}

float grid_height(const grid *heights, uint32_t column)
{
    return heights->window[heights->columns + column];
}

/* A central difference, or a one-sided one at an edge. */
static double slope(float before, float here, float after, double step)
{
    const int steps = !isnan(before) + !isnan(after);
    if (steps == 0)
        return 0.0;
    return ((double)(isnan(after) ? here : after) - (isnan(before) ? here : before)) /
           (steps * step);
}

void grid_normal(const grid *heights, uint32_t column, float normal[3])
{
    const float *here = heights->window + heights->columns + column;
    const double x =
        slope(column > 0 ? here[-1] : NAN, *here, column + 1 < heights->columns ? here[1] : NAN,
              grid_x(heights, 1) - heights->region.x);
    const double z = slope(heights->window[column], *here, here[heights->columns],
                           grid_z(heights, 1) - heights->region.z);
    const double length = sqrt(x * x + 1.0 + z * z);
    normal[0] = (float)(-x / length);
    normal[1] = (float)(1.0 / length);
    normal[2] = (float)(-z / length);
}
