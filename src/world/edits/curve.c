/* The curve is a centripetal Catmull-Rom spline, the one of its family that makes no loop or cusp
 * within a span however unevenly the points lie (Yuksel, Schaefer and Keyser, "On the
 * parameterization of Catmull-Rom curves"). It needs only square roots, which are exactly rounded.
 */
#include "world/edits/curve.h"

#include <math.h>

/* In metres. A bend of 10 m radius strays 5 cm from stations this far apart. Wide roads bend less
 * and take half their width. */
#define STEP 2.0

typedef struct point {
    double x, z;
} point;

static point point_of(const terrain_path *path, size_t index)
{
    return (point){path->points[2 * index], path->points[2 * index + 1]};
}

static double distance(point a, point b)
{
    return sqrt((b.x - a.x) * (b.x - a.x) + (b.z - a.z) * (b.z - a.z));
}

/* The first point after `index` that lies apart from it; or the count. */
static size_t next_apart(const terrain_path *path, size_t index)
{
    size_t next = index + 1;
    while (next < path->point_count &&
           distance(point_of(path, index), point_of(path, next)) < TRN_LEAST_PATH_STEP)
        next++;
    return next;
}

/* As far beyond `end` as `inner` is before it: so an open end runs straight on. */
static point mirrored(point inner, point end)
{
    return (point){2.0 * end.x - inner.x, 2.0 * end.z - inner.z};
}

/* The curve's velocity at `at`, for a parameter that grows by the root of each span's length. */
static point velocity(point before, point at, point after)
{
    const double in = sqrt(distance(before, at)), out = sqrt(distance(at, after));
    const double from = out / (in * (in + out)), to = in / (out * (in + out));
    return (point){(at.x - before.x) * from + (after.x - at.x) * to,
                   (at.z - before.z) * from + (after.z - at.z) * to};
}

/* Writes `steps` stations from span[1] toward span[2], as a cubic Hermite curve. */
static void lay_span(const point span[4], size_t steps, terrain_path_station *stations)
{
    const point start = velocity(span[0], span[1], span[2]);
    const point end = velocity(span[1], span[2], span[3]);
    const double duration = sqrt(distance(span[1], span[2]));
    for (size_t i = 0; i < steps; i++) {
        const double t = (double)i / (double)steps, rest = 1.0 - t;
        const double across = t * t * (3.0 - 2.0 * t);
        const double leaving = duration * t * rest * rest, arriving = -duration * t * t * rest;
        stations[i].x =
            span[1].x + (across * (span[2].x - span[1].x) + leaving * start.x + arriving * end.x);
        stations[i].z =
            span[1].z + (across * (span[2].z - span[1].z) + leaving * start.z + arriving * end.z);
    }
}

size_t trn_curve_lay(const terrain_path *path, terrain_path_station *stations)
{
    const size_t second = next_apart(path, 0);
    size_t last = 0, before_last = 0;
    for (size_t i = second; i < path->point_count; i = next_apart(path, i)) {
        before_last = last;
        last = i;
    }
    if (last == 0)
        return 1;
    const point start = point_of(path, 0), end = point_of(path, last);
    const bool closed = distance(start, end) < TRN_LEAST_PATH_STEP;
    const point beyond =
        closed ? point_of(path, second) : mirrored(point_of(path, before_last), end);
    point span[4] = {closed ? point_of(path, before_last) : mirrored(point_of(path, second), start),
                     start, point_of(path, second)};

    const double step = fmax(STEP, 0.5 * path->width);
    size_t count = 0;
    for (size_t i = second, next; i < path->point_count; i = next) {
        next = next_apart(path, i);
        span[3] = next < path->point_count ? point_of(path, next) : beyond;
        const double steps = ceil(distance(span[1], span[2]) / step);
        if (steps + (double)count >= TERRAIN_MAX_PATH_STATIONS)
            return TERRAIN_MAX_PATH_STATIONS + 1;
        if (stations)
            lay_span(span, (size_t)steps, &stations[count]);
        count += (size_t)steps;
        for (int k = 0; k < 3; k++)
            span[k] = span[k + 1];
    }
    if (stations)
        stations[count] = (terrain_path_station){.x = end.x, .z = end.z};
    return count + 1;
}
