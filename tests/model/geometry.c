#include "geometry.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    BATCH = 4,
    TILE = 16,
    USED = 1,
    SEEN = 2
};

static bool is_outside_frustum(const float *corners[3])
{
    for (int plane = 0; plane < 6; plane++) {
        const float side = plane % 2 ? 1.0f : -1.0f;
        bool outside = true;
        for (int i = 0; i < 3; i++)
            outside = outside && !(side * corners[i][plane / 2] <= corners[i][3]);
        if (outside)
            return true;
    }
    return false;
}

/* Positive for an anticlockwise triangle, even one that crosses the eye's plane. */
static double winding(const float *corners[3])
{
    const float *a = corners[0], *b = corners[1], *c = corners[2];
    return a[0] * ((double)b[1] * c[3] - (double)b[3] * c[1]) -
           a[1] * ((double)b[0] * c[3] - (double)b[3] * c[0]) +
           a[3] * ((double)b[0] * c[1] - (double)b[1] * c[0]);
}

/* How many tiles lie under a primitive's bounds; 0 if those hold no pixel's centre. One that
 * crosses the eye's plane is given the whole picture. */
static uint64_t count_tiles(const geometry_draw *draw, const float *corners[3])
{
    const double extent[] = {draw->width, draw->height}, margin = draw->corners < 3 ? 0.5 : 0;
    uint64_t tiles = 1;
    for (int axis = 0; axis < 2; axis++) {
        double low = INFINITY, high = -INFINITY;
        for (int i = 0; i < 3; i++) {
            const double pixel = (corners[i][axis] / corners[i][3] + 1) / 2 * extent[axis];
            low = corners[i][3] > 0 ? fmin(low, pixel - margin) : -INFINITY;
            high = corners[i][3] > 0 ? fmax(high, pixel + margin) : INFINITY;
        }
        const double first = ceil(fmax(low, 0) - 0.5), last = floor(fmin(high, extent[axis]) - 0.5);
        if (!(first <= last))
            return 0;
        tiles *= (uint64_t)last / TILE - (uint64_t)first / TILE + 1;
    }
    return tiles;
}

static uint64_t survive(const geometry_draw *draw, const float *corners[3], bool flipped)
{
    if (is_outside_frustum(corners))
        return 0;
    const double turn = flipped ? -winding(corners) : winding(corners);
    if (draw->corners == 3 && (turn == 0 || turn * draw->culled_winding > 0))
        return 0;
    return count_tiles(draw, corners);
}

static void count_instance(const geometry_draw *draw, const float (*positions)[4], uint8_t *batches,
                           geometry_counts *counts)
{
    const uint32_t own = draw->corners > 1 ? draw->corners : 1;
    uint32_t run = 0; /* indices since the start or a restart */
    for (uint32_t i = 0; i < draw->index_count; i++) {
        run = draw->indices[i] == GEOMETRY_RESTART ? 0 : run + 1;
        if (run < own || (!draw->strip && run % own))
            continue;
        uint32_t vertices[3];
        const float *corners[3];
        for (uint32_t corner = 0; corner < 3; corner++) {
            vertices[corner] = draw->indices[i + 1 - own + corner % own];
            corners[corner] = positions[vertices[corner]];
        }
        const uint64_t tiles = survive(draw, corners, draw->strip && run % 2 == 0);
        for (int corner = 0; corner < 3; corner++)
            batches[vertices[corner] / BATCH] |= tiles ? USED | SEEN : USED;
        counts->triangles++;
        counts->visible += tiles > 0;
        counts->tile_entries += tiles;
    }
}

bool geometry_count(const geometry_draw *draw, geometry_counts *counts)
{
    const size_t batch_count = draw->vertices / BATCH + 1;
    uint8_t *batches = malloc(batch_count);
    if (!batches)
        return false;
    *counts = (geometry_counts){0};
    for (size_t instance = 0; instance < draw->instances; instance++) {
        memset(batches, 0, batch_count);
        count_instance(draw, draw->positions + instance * draw->vertices, batches, counts);
        for (size_t i = 0; i < batch_count; i++) {
            counts->positions += batches[i] & USED ? BATCH : 0;
            counts->varyings += batches[i] & SEEN ? BATCH : 0;
        }
    }
    free(batches);
    return true;
}
