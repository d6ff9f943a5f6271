/* The true ground lay within half a step of each sample, and any surface that does is as faithful
 * to the file as the terraces are. So the map is blurred ever more widely, and each blur is kept
 * only around the places where it stays within that band: wide ones on plains, whose terraces are
 * wide, and none on crags, whose shape is real. */
#include "world/heightmap/terraces.h"

#include "base/memory.h"

#include <string.h>

/* A blur fades out where it leaves the band by this share of a step, on average around a sample.
 * More flattens small hills; less leaves ripples. */
#define MOST_MISFIT 0.02f

/* In samples. The widest evens out terraces of about a hundred; the last, narrow one rounds off
 * the kinks where the band stopped the others. */
static const int radii[] = {1, 2, 3, 5, 9, 17, 33, 1};

static bool all_are_multiples(const trn_plane *plane, float step)
{
    for (size_t i = 0; i < trn_plane_size(plane); i++) {
        const float steps = plane->values[i] / step;
        if (steps != floorf(steps) && !isnan(steps))
            return false;
    }
    return true;
}

/* Editors widen 8 bits to 16 by repeating the byte, or by shifting it. */
float trn_terrace_step(const trn_plane *plane)
{
    return all_are_multiples(plane, 257.0f)   ? 257.0f
           : all_are_multiples(plane, 256.0f) ? 256.0f
                                              : 0.0f;
}

/* The straight line that best fits the samples at one end of a row, by how far inward it is. */
typedef struct trend {
    float at_end, slope;
} trend;

static trend fit_end(const float *end, int way, int count)
{
    const double middle = 0.5 * (count - 1);
    double sum = 0.0, moment = 0.0, spread = 0.0;
    for (int i = 0; i < count; i++, end += way) {
        sum += *end;
        moment += (i - middle) * *end;
        spread += (i - middle) * (i - middle);
    }
    return (trend){(float)(sum / count - middle * moment / spread), (float)(moment / spread)};
}

/* Beyond its ends a row follows their trends, so that an even slope stays even to the edge. */
static float extended(const float *line, int count, const trend ends[2], int index)
{
    if (index >= 0 && index < count)
        return line[index];
    const trend end = ends[index > 0];
    return end.at_end + end.slope * (float)(index > 0 ? count - 1 - index : index);
}

/* A box blur along the rows of `from`, written down the columns of `to`. */
static void blur_and_turn(const float *from, int columns, int rows, int radius, float *to)
{
    const double weight = 1.0 / (2 * radius + 1);
    for (int row = 0; row < rows; row++) {
        const float *line = from + (size_t)row * (size_t)columns;
        const int fitted = 2 * radius < columns ? 2 * radius + 1 : columns;
        const trend ends[] = {fit_end(line, 1, fitted), fit_end(line + columns - 1, -1, fitted)};
        double sum = 0.0;
        for (int i = -radius; i < radius; i++)
            sum += extended(line, columns, ends, i);
        for (int column = 0; column < columns; column++) {
            sum += extended(line, columns, ends, column + radius);
            to[(size_t)column * (size_t)rows + (size_t)row] = (float)(sum * weight);
            sum -= extended(line, columns, ends, column - radius);
        }
    }
}

typedef struct workspace {
    const trn_plane *plane;
    float *rounded, *blurred, *misfit, *turned;
} workspace;

static void blur(const workspace *work, const float *from, int radius, float *to)
{
    blur_and_turn(from, work->plane->columns, work->plane->rows, radius, work->turned);
    blur_and_turn(work->turned, work->plane->rows, work->plane->columns, radius, to);
}

static float limited(float value, float low, float high)
{
    return value < low ? low : value > high ? high : value;
}

static void smooth_once(const workspace *work, int radius, float step, bool keeps_sea)
{
    float *values = work->plane->values;
    const size_t count = trn_plane_size(work->plane);
    const float half = 0.5f * step;
    blur(work, values, radius, work->blurred);
    for (size_t i = 0; i < count; i++)
        work->misfit[i] = limited(fabsf(work->blurred[i] - work->rounded[i]) - half, 0.0f, step);
    blur(work, work->misfit, radius, work->misfit);
    for (size_t i = 0; i < count; i++) {
        const float rounded = work->rounded[i];
        const float trust = limited(1.0f - work->misfit[i] / (MOST_MISFIT * step), 0.0f, 1.0f);
        const float moved = values[i] + trust * (work->blurred[i] - values[i]);
        values[i] =
            keeps_sea && rounded == 0.0f ? 0.0f : limited(moved, rounded - half, rounded + half);
    }
}

terrain_result trn_terraces_smooth(const terrain_allocator *allocator, const trn_plane *plane,
                                   float step, bool keeps_sea, terrain_error *error)
{
    const size_t count = trn_plane_size(plane);
    float *memory = trn_allocate(allocator, count, 4 * sizeof *memory, error);
    if (!memory)
        return TERRAIN_ERROR_MEMORY;
    const workspace work = {plane, memory, memory + count, memory + 2 * count, memory + 3 * count};
    memcpy(work.rounded, plane->values, count * sizeof *memory);
    for (size_t i = 0; i < TRN_COUNT(radii); i++)
        smooth_once(&work, radii[i], step, keeps_sea);
    trn_free(allocator, memory);
    return TERRAIN_OK;
}
