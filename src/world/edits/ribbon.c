/* Taking the level of the nearest segment would leave a cliff wherever two are equally near: down
 * the middle of every hairpin. So each segment in reach offers the level of its own plane, and the
 * offers are blended by inverse distance (Shepard's interpolation). The planes of an even grade
 * coincide, so the blend adds no ripple, and a high power keeps one leg out of the other's bed. */
#include "world/edits/ribbon.h"

#include "base/error.h"

enum {
    LEAF_SEGMENTS = 4 /* a box costs about as much to test as a segment */
};

/* How many of its own lengths a segment's plane runs on past each end. Further, and the planes of a
 * bend would stray from the path, with the bounds that must hold them. */
#define OVERRUN 2.0

/* In square metres, added to each squared distance: keeps the weight finite on the centre line. */
#define SOFTENING 0.25

/* Around the segments from `first` up to `end`. Box n's halves are boxes 2n and 2n + 1. */
typedef struct trn_ribbon_box {
    trn_area area, core; /* with the verges, and with only the shoulders */
    trn_interval levels;
    uint32_t first, end;
} trn_ribbon_box;

static void dispose(void *object)
{
    trn_ribbon *ribbon = object;
    trn_free(&ribbon->shared.allocator, (void *)ribbon->path.points);
    trn_free(&ribbon->shared.allocator, (void *)ribbon->path.stations);
    trn_free(&ribbon->shared.allocator, ribbon->boxes);
}

static trn_area around(const terrain_path_station *a, const terrain_path_station *b, double reach)
{
    return (trn_area){fmin(a->x, b->x) - reach, fmin(a->z, b->z) - reach, fmax(a->x, b->x) + reach,
                      fmax(a->z, b->z) + reach};
}

static trn_ribbon_box segment_box(const terrain_path *path, uint32_t segment)
{
    const terrain_path_station *a = &path->stations[segment], *b = a + 1;
    const trn_interval ends = {trn_min(a->height, b->height), trn_max(a->height, b->height)};
    return (trn_ribbon_box){around(a, b, 0.5 * path->width + trn_max(a->verge, b->verge)),
                            around(a, b, 0.5 * path->width + TRN_PATH_SHOULDER),
                            trn_interval_widen(ends, (float)OVERRUN * (ends.high - ends.low)),
                            segment, segment + 1};
}

static trn_area area_union(trn_area a, trn_area b)
{
    return (trn_area){fmin(a.min_x, b.min_x), fmin(a.min_z, b.min_z), fmax(a.max_x, b.max_x),
                      fmax(a.max_z, b.max_z)};
}

static trn_ribbon_box join(trn_ribbon_box a, trn_ribbon_box b)
{
    return (trn_ribbon_box){area_union(a.area, b.area), area_union(a.core, b.core),
                            trn_interval_union(a.levels, b.levels), a.first, b.end};
}

static bool is_leaf(const trn_ribbon_box *box)
{
    return box->end - box->first <= LEAF_SEGMENTS;
}

static trn_ribbon_box build(trn_ribbon *ribbon, size_t index, uint32_t first, uint32_t end)
{
    trn_ribbon_box box = segment_box(&ribbon->path, first);
    if (end - first > LEAF_SEGMENTS) {
        const uint32_t middle = (first + end) / 2;
        box = join(build(ribbon, 2 * index, first, middle),
                   build(ribbon, 2 * index + 1, middle, end));
    }
    while (box.end < end)
        box = join(box, segment_box(&ribbon->path, box.end));
    return ribbon->boxes[index] = box;
}

static void *duplicate(const terrain_allocator *allocator, const void *items, size_t count,
                       size_t size, terrain_error *error)
{
    void *copy = trn_allocate(allocator, count, size, error);
    return copy ? memcpy(copy, items, count * size) : NULL;
}

trn_ribbon *trn_ribbon_create(const terrain_allocator *allocator, const terrain_path *path,
                              terrain_error *error)
{
    trn_ribbon *ribbon = trn_shared_create(allocator, sizeof *ribbon, dispose, error);
    if (!ribbon)
        return NULL;
    const uint32_t segments = (uint32_t)path->station_count - 1;
    size_t leaves = 1;
    while (leaves * LEAF_SEGMENTS < segments)
        leaves *= 2;
    ribbon->path = *path;
    ribbon->path.points =
        duplicate(allocator, path->points, path->point_count, sizeof(double[2]), error);
    ribbon->path.stations =
        duplicate(allocator, path->stations, path->station_count, sizeof *path->stations, error);
    ribbon->boxes = trn_allocate(allocator, 2 * leaves, sizeof *ribbon->boxes, error);
    if (!ribbon->path.points || !ribbon->path.stations || !ribbon->boxes) {
        trn_shared_release(ribbon);
        return NULL;
    }
    build(ribbon, 1, 0, segments);
    return ribbon;
}

trn_area trn_ribbon_area(const trn_ribbon *ribbon)
{
    return ribbon->boxes[1].area;
}

static bool overlap(trn_area a, trn_area b)
{
    return a.min_x <= b.max_x && b.min_x <= a.max_x && a.min_z <= b.max_z && b.min_z <= a.max_z;
}

static trn_interval levels_within(const trn_ribbon *ribbon, size_t index, trn_area area)
{
    const trn_ribbon_box *box = &ribbon->boxes[index];
    if (!overlap(box->area, area))
        return TRN_NO_INTERVAL;
    const bool inside = area.min_x <= box->area.min_x && box->area.max_x <= area.max_x &&
                        area.min_z <= box->area.min_z && box->area.max_z <= area.max_z;
    if (inside || is_leaf(box))
        return box->levels;
    return trn_interval_union(levels_within(ribbon, 2 * index, area),
                              levels_within(ribbon, 2 * index + 1, area));
}

trn_interval trn_ribbon_levels(const trn_ribbon *ribbon, trn_area area)
{
    return levels_within(ribbon, 1, area);
}

/* Returns the smallest box that holds all the segments that reach `area`, or 0 if none does. */
static size_t narrow(const trn_ribbon *ribbon, size_t index, trn_area area, bool verges)
{
    const trn_ribbon_box *box = &ribbon->boxes[index];
    if (!overlap(verges ? box->area : box->core, area))
        return 0;
    if (is_leaf(box))
        return index;
    const size_t first = narrow(ribbon, 2 * index, area, verges);
    const size_t second = narrow(ribbon, 2 * index + 1, area, verges);
    return first && second ? index : first + second;
}

trn_ribbon_part trn_ribbon_near(const trn_ribbon *ribbon, trn_area area, bool verges)
{
    return (trn_ribbon_part){ribbon, narrow(ribbon, 1, area, verges), verges};
}

typedef struct blend {
    double x, z;
    bool verges;
    double weights, levels; /* sums over the segments in reach */
    float presence, outside;
} blend;

static double clamp(double value, double low, double high)
{
    return value < low ? low : value > high ? high : value;
}

static void add_segment(const terrain_path *path, uint32_t segment, blend *sum)
{
    const terrain_path_station *a = &path->stations[segment], *b = a + 1;
    const double run_x = b->x - a->x, run_z = b->z - a->z, x = sum->x - a->x, z = sum->z - a->z;
    const double run_squared = run_x * run_x + run_z * run_z;
    const double along = (x * run_x + z * run_z) / run_squared, nearest = clamp(along, 0.0, 1.0);
    const double gap_x = x - nearest * run_x, gap_z = z - nearest * run_z;
    const double squared = gap_x * gap_x + gap_z * gap_z;
    const float outside = (float)sqrt(squared) - 0.5f * path->width;
    const float verge = trn_mix(a->verge, b->verge, (float)nearest);
    if (outside >= verge)
        return;
    const float presence = trn_ease(1.0f - outside / verge);
    const double closeness = 1.0 / (squared + SOFTENING), fourth = closeness * closeness;
    const double weight = presence * sqrt(run_squared) * fourth * fourth;

    /* The path's two ends are level. */
    const double place = clamp(along, segment > 0 ? -OVERRUN : 0.0,
                               segment + 2 < path->station_count ? 1.0 + OVERRUN : 1.0);
    sum->weights += weight;
    sum->levels += weight * (a->height + place * ((double)b->height - a->height));
    sum->presence = trn_max(sum->presence, presence);
    sum->outside = trn_min(sum->outside, outside);
}

static void add_box(const trn_ribbon *ribbon, size_t index, blend *sum)
{
    const trn_ribbon_box *box = &ribbon->boxes[index];
    if (!overlap(sum->verges ? box->area : box->core, (trn_area){sum->x, sum->z, sum->x, sum->z}))
        return;
    if (is_leaf(box)) {
        for (uint32_t segment = box->first; segment < box->end; segment++)
            add_segment(&ribbon->path, segment, sum);
        return;
    }
    add_box(ribbon, 2 * index, sum);
    add_box(ribbon, 2 * index + 1, sum);
}

trn_ribbon_sample trn_ribbon_at(trn_ribbon_part part, double x, double z)
{
    blend sum = {.x = x, .z = z, .verges = part.verges, .outside = INFINITY};
    if (part.box)
        add_box(part.ribbon, part.box, &sum);
    if (sum.weights == 0.0)
        return (trn_ribbon_sample){0};
    return (trn_ribbon_sample){sum.presence, (float)(sum.levels / sum.weights), sum.outside};
}
