/* A multigrid solution of Laplace's equation: fill a half-sized copy, start from that, and relax.
 * Each filled value is a mean of measured ones, so a void never becomes a pit or a spike. */
#include "world/heightmap/voids.h"

#include "base/error.h"
#include "base/memory.h"

enum {
    RELAXATIONS = 12 /* a level starts near its answer; heights depend on this, so it is fixed */
};

static void average_known(const trn_plane *fine, const trn_plane *coarse)
{
    for (int row = 0; row < coarse->rows; row++) {
        for (int column = 0; column < coarse->columns; column++) {
            double sum = 0.0;
            int known = 0;
            for (int i = 0; i < 4; i++) {
                const float value = trn_plane_at(fine, 2 * column + i % 2, 2 * row + i / 2);
                sum += isnan(value) ? 0.0 : value;
                known += !isnan(value);
            }
            trn_plane_row(coarse, row)[column] = known ? (float)(sum / known) : NAN;
        }
    }
}

typedef struct place {
    uint16_t column, row;
} place;

static void fill_from(const trn_plane *coarse, const trn_plane *fine, place *voids)
{
    place *end = voids;
    for (int row = 0; row < fine->rows; row++) {
        float *values = trn_plane_row(fine, row);
        for (int column = 0; column < fine->columns; column++) {
            if (!isnan(values[column]))
                continue;
            values[column] = trn_plane_at(coarse, column / 2, row / 2);
            *end++ = (place){(uint16_t)column, (uint16_t)row};
        }
    }
    for (int pass = 0; pass < RELAXATIONS; pass++) {
        for (const place *next = voids; next < end; next++) {
            const int x = next->column, z = next->row;
            trn_plane_row(fine, z)[x] =
                0.25f * ((trn_plane_at(fine, x - 1, z) + trn_plane_at(fine, x + 1, z)) +
                         (trn_plane_at(fine, x, z - 1) + trn_plane_at(fine, x, z + 1)));
        }
    }
}

terrain_result trn_voids_fill(const terrain_allocator *allocator, const trn_plane *plane,
                              terrain_error *error)
{
    const size_t count = trn_plane_size(plane);
    size_t void_count = 0;
    for (size_t i = 0; i < count; i++)
        void_count += isnan(plane->values[i]) != 0;
    if (void_count == 0)
        return TERRAIN_OK;
    if (void_count == count)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "every sample is a void");

    trn_plane coarse = {(plane->columns + 1) / 2, (plane->rows + 1) / 2, NULL};
    coarse.values = trn_allocate(allocator, trn_plane_size(&coarse), sizeof(float), error);
    place *voids = trn_allocate(allocator, void_count, sizeof *voids, error);
    terrain_result result = TERRAIN_ERROR_MEMORY;
    if (coarse.values && voids) {
        average_known(plane, &coarse);
        result = trn_voids_fill(allocator, &coarse, error);
    }
    if (result == TERRAIN_OK)
        fill_from(&coarse, plane, voids);
    trn_free(allocator, voids);
    trn_free(allocator, coarse.values);
    return result;
}
