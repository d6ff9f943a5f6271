#include "world/heightmap/samples.h"

#include "base/error.h"
#include "world/digest.h"

#include <math.h>
#include <string.h>

static void dispose_samples(void *object)
{
    trn_samples *samples = object;
    for (int i = 0; i < TRN_SAMPLE_LEVELS; i++) {
        trn_free(&samples->shared.allocator, samples->levels[i].values);
        trn_free(&samples->shared.allocator, samples->bounds[i].bounds);
    }
    trn_shared_release(samples->tiles);
    trn_shared_release(samples->source);
}

static terrain_result add_level(trn_samples *samples, int columns, int rows, terrain_error *error)
{
    float *values = trn_allocate(&samples->shared.allocator, (size_t)columns * (size_t)rows,
                                 sizeof *values, error);
    samples->levels[samples->level_count++] = (trn_plane){columns, rows, values};
    return values ? TERRAIN_OK : TERRAIN_ERROR_MEMORY;
}

/* The samples of a finer level that one coarse sample covers, and its share of each. */
typedef struct footprint {
    int index[3];
    float weight[3];
} footprint;

/* With an odd count, a coarse sample covers a little less than two fine ones. */
static footprint footprint_of(int index, int coarse_count, int fine_count)
{
    const int start = index * fine_count, end = start + fine_count; /* in 1 / coarse_count */
    footprint found;
    for (int i = 0; i < 3; i++) {
        const int fine = start / coarse_count + i;
        const int from = i ? fine * coarse_count : start;
        const int to = (fine + 1) * coarse_count < end ? (fine + 1) * coarse_count : end;
        found.index[i] = trn_index_clamp(fine, fine_count);
        found.weight[i] = to > from ? (float)(to - from) / (float)fine_count : 0.0f;
    }
    return found;
}

static void reduce(const trn_plane *fine, const trn_plane *coarse, footprint *across)
{
    for (int column = 0; column < coarse->columns; column++)
        across[column] = footprint_of(column, coarse->columns, fine->columns);
    for (int row = 0; row < coarse->rows; row++) {
        const footprint down = footprint_of(row, coarse->rows, fine->rows);
        float *sums = trn_plane_row(coarse, row);
        for (int i = 0; i < 3; i++) {
            const float *values = trn_plane_row(fine, down.index[i]);
            for (int column = 0; column < coarse->columns && down.weight[i] > 0.0f; column++) {
                const footprint *over = &across[column];
                sums[column] += down.weight[i] * (over->weight[0] * values[over->index[0]] +
                                                  over->weight[1] * values[over->index[1]] +
                                                  over->weight[2] * values[over->index[2]]);
            }
        }
    }
}

static terrain_result build_levels(trn_samples *samples, terrain_error *error)
{
    const trn_plane *level = samples->levels;
    footprint *across =
        trn_allocate(&samples->shared.allocator, (size_t)level->columns, sizeof *across, error);
    terrain_result result = across ? TERRAIN_OK : TERRAIN_ERROR_MEMORY;
    for (; result == TERRAIN_OK && level->columns + level->rows > 2; level++) {
        result = add_level(samples, (level->columns + 1) / 2, (level->rows + 1) / 2, error);
        if (result == TERRAIN_OK)
            reduce(level, level + 1, across);
    }
    trn_free(&samples->shared.allocator, across);
    return result;
}

/* In Bezier form, a Catmull-Rom patch's control points lie a sixth of a central difference from a
 * sample along each axis, and a 36th of the cross difference further on the diagonals. */
static void bound_leaves(const trn_plane *plane, const trn_bound_plane *leaves)
{
    for (int row = 0; row < plane->rows; row++) {
        const float *above = trn_plane_row(plane, trn_index_clamp(row - 1, plane->rows));
        const float *here = trn_plane_row(plane, row);
        const float *below = trn_plane_row(plane, trn_index_clamp(row + 1, plane->rows));
        trn_interval *bounds = leaves->bounds + (row >> TRN_BOUND_LEAF_SHIFT) * leaves->columns;
        for (int column = 0; column < plane->columns; column++) {
            const int left = column - (column > 0), right = column + (column + 1 < plane->columns);
            const float cross = (below[right] - below[left]) - (above[right] - above[left]);
            const float reach = (fabsf(here[right] - here[left]) +
                                 fabsf(below[column] - above[column]) + fabsf(cross) * (1.0f / 6)) *
                                (1.0f / 6);
            trn_interval *leaf = &bounds[column >> TRN_BOUND_LEAF_SHIFT];
            *leaf = trn_interval_union(*leaf,
                                       (trn_interval){here[column] - reach, here[column] + reach});
        }
    }
}

static void bound_parents(const trn_bound_plane *children, const trn_bound_plane *parents)
{
    for (int row = 0; row < children->rows; row++) {
        for (int column = 0; column < children->columns; column++) {
            trn_interval *parent = &parents->bounds[row / 2 * parents->columns + column / 2];
            *parent =
                trn_interval_union(*parent, children->bounds[row * children->columns + column]);
        }
    }
}

static terrain_result build_bounds(trn_samples *samples, terrain_error *error)
{
    for (int shift = TRN_BOUND_LEAF_SHIFT;; shift++) {
        trn_bound_plane *plane = &samples->bounds[samples->bound_count++];
        plane->columns = ((samples->levels[0].columns - 1) >> shift) + 1;
        plane->rows = ((samples->levels[0].rows - 1) >> shift) + 1;
        const size_t count = (size_t)plane->columns * (size_t)plane->rows;
        plane->bounds =
            trn_allocate(&samples->shared.allocator, count, sizeof *plane->bounds, error);
        if (!plane->bounds)
            return TERRAIN_ERROR_MEMORY;
        for (size_t i = 0; i < count; i++)
            plane->bounds[i] = TRN_EMPTY_RANGE;
        if (plane == samples->bounds)
            bound_leaves(samples->levels, plane);
        else
            bound_parents(plane - 1, plane);
        if (count == 1)
            return TERRAIN_OK;
    }
}

static uint64_t hash_of(const trn_plane *plane)
{
    uint64_t hash = (uint64_t)plane->columns;
    for (size_t i = 0; i < trn_plane_size(plane); i++) {
        uint32_t bits;
        memcpy(&bits, &plane->values[i], sizeof bits);
        hash = trn_digest(hash, bits);
    }
    return hash;
}

trn_samples *trn_samples_create(const terrain_allocator *allocator, terrain_error *error)
{
    return trn_shared_create(allocator, sizeof(trn_samples), dispose_samples, error);
}

terrain_result trn_samples_take_plane(trn_samples *samples, trn_plane *plane, terrain_error *error)
{
    samples->levels[samples->level_count++] = *plane;
    samples->range = trn_plane_range(plane);
    samples->hash = hash_of(plane);
    plane->values = NULL;
    TRN_TRY(build_levels(samples, error));
    return build_bounds(samples, error);
}

void trn_samples_take_tiles(trn_samples *samples, trn_tiles *tiles)
{
    const trn_tile_layout *layout = &tiles->layout;
    samples->tiles = tiles;
    samples->level_count = layout->level_count;
    for (int i = 0; i < layout->level_count; i++)
        samples->levels[i] = (trn_plane){layout->levels[i].columns, layout->levels[i].rows, NULL};
    samples->range = trn_tiles_range(tiles);
}
