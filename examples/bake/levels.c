/* Heightmaps. */
#include "writers.h"

#include "support/failure.h"

#include <string.h>

enum {
    BATCH = 1024 /* samples to a write */
};

void put_word(unsigned char bytes[4], uint32_t word)
{
    for (int i = 0; i < 4; i++)
        bytes[i] = (unsigned char)(word >> 8 * i);
}

void put_float(unsigned char bytes[4], float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    put_word(bytes, bits);
}

static uint32_t level_at(const grid *heights, uint32_t column)
{
    const double span = heights->white - heights->black;
    const double share = span != 0.0 ? (grid_height(heights, column) - heights->black) / span : 0.0;
    return share >= 1.0 ? UINT16_MAX : share > 0.0 ? (uint32_t)(share * UINT16_MAX + 0.5) : 0;
}

static terrain_result write_bare(grid *heights, size_t size, FILE *file, terrain_error *error)
{
    for (uint32_t row = 0; row < heights->rows && !ferror(file); row++) {
        TRY(grid_advance(heights, error));
        unsigned char bytes[4 * BATCH];
        size_t count = 0;
        for (uint32_t column = 0; column < heights->columns; column++) {
            if (size == sizeof(float))
                put_float(bytes + size * count++, grid_height(heights, column));
            else
                put_word(bytes + size * count++, level_at(heights, column));
            if (count == BATCH || column + 1 == heights->columns) {
                fwrite(bytes, size, count, file);
                count = 0;
            }
        }
    }
    return TERRAIN_OK;
}

terrain_result write_r16(grid *heights, FILE *file, terrain_error *error)
{
    return write_bare(heights, sizeof(uint16_t), file, error);
}

terrain_result write_r32(grid *heights, FILE *file, terrain_error *error)
{
    return write_bare(heights, sizeof(float), file, error);
}

static void paint_level(const grid *heights, const void *user, uint32_t column, uint32_t row,
                        unsigned char *pixel)
{
    (void)user, (void)row;
    const uint32_t level = level_at(heights, column);
    pixel[0] = (unsigned char)(level >> 8);
    pixel[1] = (unsigned char)level;
}

terrain_result write_height_png(grid *heights, FILE *file, terrain_error *error)
{
    return write_picture(heights, true, paint_level, NULL, file, error);
}
