#include "world/heightmap/sea.h"

#include "base/memory.h"

/* Shares of the plane. Measured heights are hardly ever flat at exactly 0 by chance, but a map of
 * levels often uses its lowest for a valley floor. */
#define LEAST_FLAT_SEA 0.01
#define LEAST_FLAT_SEA_IN_LEVELS 0.05
#define LEAST_SOUNDED_SEA 0.05

enum {
    /* Distances are counted in thirds of a sample: Borgefors's 3-4 chamfer. */
    STRAIGHT = 3,
    DIAGONAL = 4,
    FURTHEST = 250,
    HALF_DEPTH_AT = 3 * STRAIGHT /* the floor shelves over a few samples, as a beach does */
};

bool trn_sea_is_in(const trn_plane *plane, const trn_map_facts *facts)
{
    double flat = 0.0, below = 0.0, shore = 0.0;
    const float first_level = (float)facts->one;
    for (int row = 0; row < plane->rows; row++) {
        const float *values = trn_plane_row(plane, row);
        for (int column = 0; column < plane->columns; column++) {
            below += values[column] < 0.0f;
            shore += values[column] == first_level;
            flat += values[column] == 0.0f && trn_plane_at(plane, column + 1, row) == 0.0f &&
                    trn_plane_at(plane, column - 1, row) == 0.0f &&
                    trn_plane_at(plane, column, row + 1) == 0.0f &&
                    trn_plane_at(plane, column, row - 1) == 0.0f;
        }
    }
    const double all = (double)trn_plane_size(plane);
    if (flat + below == all)
        return false;
    if (facts->in_levels) /* the lowest terrace of a gentle slope is no wider than the next */
        return flat >= LEAST_FLAT_SEA_IN_LEVELS * all && flat > 2.0 * shore;
    return flat >= LEAST_FLAT_SEA * all || below >= LEAST_SOUNDED_SEA * all;
}

/* One sweep of the distance transform: from the north-west with `way` 1, and back with -1. */
static void sweep(uint8_t *distances, int columns, int rows, int way)
{
    static const int steps[4][3] = {
        {-1, 0, STRAIGHT}, {0, -1, STRAIGHT}, {-1, -1, DIAGONAL}, {1, -1, DIAGONAL}};
    for (int row = way > 0 ? 0 : rows - 1; row >= 0 && row < rows; row += way) {
        for (int column = way > 0 ? 0 : columns - 1; column >= 0 && column < columns;
             column += way) {
            uint8_t *here = &distances[(size_t)row * (size_t)columns + (size_t)column];
            for (size_t i = 0; *here && i < TRN_COUNT(steps); i++) {
                const size_t x = (size_t)trn_index_clamp(column + way * steps[i][0], columns);
                const size_t z = (size_t)trn_index_clamp(row + way * steps[i][1], rows);
                const int through = distances[z * (size_t)columns + x] + steps[i][2];
                *here = through < *here ? (uint8_t)through : *here;
            }
        }
    }
}

terrain_result trn_sea_deepen(const terrain_allocator *allocator, const trn_plane *plane,
                              float floor, terrain_error *error)
{
    const size_t count = trn_plane_size(plane);
    uint8_t *distances = trn_allocate(allocator, count, 1, error);
    if (!distances)
        return TERRAIN_ERROR_MEMORY;
    for (size_t i = 0; i < count; i++)
        distances[i] = plane->values[i] <= 0.0f ? FURTHEST : 0;
    sweep(distances, plane->columns, plane->rows, 1);
    sweep(distances, plane->columns, plane->rows, -1);
    const float whole = (float)FURTHEST / (FURTHEST + HALF_DEPTH_AT);
    for (size_t i = 0; i < count; i++)
        if (plane->values[i] == 0.0f)
            plane->values[i] =
                floor * ((float)distances[i] / (float)(distances[i] + HALF_DEPTH_AT) / whole);
    trn_free(allocator, distances);
    return TERRAIN_OK;
}

void trn_rim_add(trn_rim *rim, const trn_plane *plane, trn_rect piece, int columns, int rows)
{
    for (int z = piece.min_z; z <= piece.max_z; z++) {
        const bool along = z == 0 || z == rows - 1;
        for (int x = piece.min_x; x <= piece.max_x; x += along ? 1 : plane->columns - 1) {
            if (!along && x > 0 && x < columns - 1)
                continue;
            const float value = trn_plane_at(plane, x - piece.min_x, z - piece.min_z);
            const int side = value > 0.0f ? TRN_RIM_HIGH : TRN_RIM_LOW;
            rim->sums[side] += value;
            rim->counts[side]++;
        }
    }
}

float trn_rim_surroundings(const trn_rim *rim, bool has_sea)
{
    const bool wet = has_sea && rim->counts[TRN_RIM_LOW] > 0;
    return (float)((rim->sums[TRN_RIM_LOW] + (wet ? 0.0 : rim->sums[TRN_RIM_HIGH])) /
                   (rim->counts[TRN_RIM_LOW] + (wet ? 0 : rim->counts[TRN_RIM_HIGH])));
}
