#include "world/cover/map_image.h"

#include "base/error.h"
#include "world/digest.h"

#include <terrain/scenery.h>

#include <math.h>

/* One mip level. `first` counts pixels from the start of the image's. */
typedef struct level {
    size_t first;
    int columns, rows;
} level;

static level next_level(level finer)
{
    return (level){finer.first + (size_t)finer.columns * (size_t)finer.rows,
                   (finer.columns + 1) / 2, (finer.rows + 1) / 2};
}

static bool is_last(level at)
{
    return at.columns == 1 && at.rows == 1;
}

/* Beyond an edge, the edge's pixel. */
static size_t pixel_index(level at, int column, int row)
{
    column = column < 0 ? 0 : column < at.columns ? column : at.columns - 1;
    row = row < 0 ? 0 : row < at.rows ? row : at.rows - 1;
    return at.first + (size_t)row * (size_t)at.columns + (size_t)column;
}

static void reduce(trn_map_image *image, level finer)
{
    const level coarser = next_level(finer);
    for (int row = 0; row < coarser.rows; row++) {
        for (int column = 0; column < coarser.columns; column++) {
            for (int channel = 0; channel < 4; channel++) {
                int sum = 2;
                for (int i = 0; i < 4; i++)
                    sum += image->pixels[pixel_index(finer, 2 * column + i % 2, 2 * row + i / 2)]
                                        [channel];
                image->pixels[pixel_index(coarser, column, row)][channel] = (uint8_t)(sum / 4);
            }
        }
    }
}

static void dispose(void *object)
{
    trn_shared_release(((trn_map_image *)object)->source);
}

terrain_result trn_map_image_create(const terrain_allocator *allocator, const uint8_t *pixels,
                                    int columns, int rows, trn_map_image **image,
                                    terrain_error *error)
{
    if (columns < 1 || rows < 1 || columns > TERRAIN_MAX_MAP_SIDE || rows > TERRAIN_MAX_MAP_SIDE)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT,
                        "it is %d x %d; a map has 1 to %d pixels a side", columns, rows,
                        TERRAIN_MAX_MAP_SIDE);
    const level finest = {0, columns, rows};
    level last = finest;
    while (!is_last(last))
        last = next_level(last);
    trn_map_image *made =
        trn_shared_create(allocator, sizeof *made + 4 * (last.first + 1), dispose, error);
    if (!made)
        return TERRAIN_ERROR_MEMORY;

    const size_t count = next_level(finest).first;
    memcpy(made->pixels, pixels, 4 * count);
    made->columns = columns;
    made->rows = rows;
    made->hash = (uint64_t)columns;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *pixel = made->pixels[i];
        made->hash = trn_digest(made->hash, (uint32_t)pixel[3] << 24 | (uint32_t)pixel[2] << 16 |
                                                (uint32_t)pixel[1] << 8 | pixel[0]);
    }
    for (level at = finest; !is_last(at); at = next_level(at))
        reduce(made, at);
    *image = made;
    return TERRAIN_OK;
}

trn_map_taps trn_map_image_taps(const trn_map_image *image, double u, double v, double footprint)
{
    level at = {0, image->columns, image->rows};
    double size = 1.0;
    while (2.0 * size <= footprint && !is_last(at)) {
        at = next_level(at);
        size *= 2.0;
    }
    const double x = u * image->columns / size - 0.5, y = v * image->rows / size - 0.5;
    const double column = floor(x), row = floor(y);
    const float right = (float)(x - column), down = (float)(y - row);
    trn_map_taps taps;
    for (int i = 0; i < 4; i++) {
        taps.pixels[i] = image->pixels[pixel_index(at, (int)column + i % 2, (int)row + i / 2)];
        taps.weights[i] = (i % 2 ? right : 1.0f - right) * (i / 2 ? down : 1.0f - down);
    }
    return taps;
}

float trn_map_taps_mean(const trn_map_taps *taps, int channel)
{
    float sum = 0.0f;
    for (int i = 0; i < 4; i++)
        sum += taps->weights[i] * (float)taps->pixels[i][channel];
    return sum / 255.0f;
}
