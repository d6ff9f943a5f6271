/* Of all profiles that keep to a grade, the highest that never leaves the ground only cuts, and the
 * lowest that never enters it only fills. Their mean keeps to the grade too, and its deepest cut or
 * highest fill is the least there can be (the best Lipschitz fit in the maximum norm).
 *
 * It is then bent to meet the ground at its anchors, the two ends and every path that it crosses,
 * and smoothed. Clamping between two profiles and averaging neighbouring grades both keep the
 * limit, so no step undoes another. */
#include "world/edits/profile.h"

#include <terrain/query.h>

#include "base/error.h"
#include "world/raster.h"
#include "world/world.h"

/* Of the grade that is asked for. The rest is for rounding, and for the surface's triangles. */
#define GRADE_USED 0.97

/* How much wider a verge grows for each metre of cut or fill, and how wide it may grow. Its middle
 * then slopes at about 37 degrees, as loose soil lies. */
#define VERGE_PER_DEPTH 2.0
#define WIDEST_GROWTH 60.0

/* Metres that a verge may narrow by in a metre of path, so that its outline is not ragged. */
#define VERGE_TAPER 0.5

enum {
    SMOOTHING_PASSES = 24 /* spreads a change of grade over some 4 stations to each side */
};

/* What is known of one station while fitting. */
typedef struct survey {
    double run;                /* from the station before */
    double ground, sides[2];   /* the land's height in the middle, and beside the bed */
    double low, high, height;  /* two profiles that `height` lies between */
    bool on_path, is_anchored; /* on an earlier path; and held to the ground */
} survey;

/* Lowers `high` and raises `low` until both keep to the grade. */
static void limit_grade(survey *line, size_t count, double grade)
{
    for (size_t i = 1; i < count; i++) {
        line[i].high = fmin(line[i].high, line[i - 1].high + grade * line[i].run);
        line[i].low = fmax(line[i].low, line[i - 1].low - grade * line[i].run);
    }
    for (size_t i = count - 1; i > 0; i--) {
        line[i - 1].high = fmin(line[i - 1].high, line[i].high + grade * line[i].run);
        line[i - 1].low = fmax(line[i - 1].low, line[i].low - grade * line[i].run);
    }
}

static void balance(survey *line, size_t count, double grade)
{
    for (size_t i = 0; i < count; i++)
        line[i].low = line[i].high = line[i].ground;
    limit_grade(line, count, grade);
    for (size_t i = 0; i < count; i++)
        line[i].height = 0.5 * (line[i].low + line[i].high);
}

static bool can_reach(const survey *from, const survey *to, double run, double grade)
{
    return fabs(to->ground - from->ground) <= grade * run;
}

/* The start is always held, the end if the grade can reach it, and a crossing if it can still. */
static void choose_anchors(survey *line, size_t count, double grade)
{
    survey *const end = &line[count - 1];
    double left = 0.0, since = 0.0;
    for (size_t i = 1; i < count; i++)
        left += line[i].run;
    line->is_anchored = true;
    end->is_anchored = can_reach(line, end, left, grade);
    const survey *held = line;
    for (survey *at = line + 1; at < end; at++) {
        since += at->run;
        left -= at->run;
        at->is_anchored = at->on_path && can_reach(held, at, since, grade) &&
                          (!end->is_anchored || can_reach(at, end, left, grade));
        if (at->is_anchored) {
            held = at;
            since = 0.0;
        }
    }
}

static void meet_anchors(survey *line, size_t count, double grade)
{
    for (size_t i = 0; i < count; i++) {
        line[i].low = line[i].is_anchored ? line[i].ground : -INFINITY;
        line[i].high = line[i].is_anchored ? line[i].ground : INFINITY;
    }
    limit_grade(line, count, grade);
    for (size_t i = 0; i < count; i++)
        line[i].height = fmin(fmax(line[i].height, line[i].low), line[i].high);
}

/* Puts each station on the line between its neighbours: the odd ones, and then the even. */
static void smooth(survey *line, size_t count)
{
    for (size_t pass = 0; pass < SMOOTHING_PASSES; pass++) {
        for (size_t i = 1 + pass % 2; i + 1 < count; i += 2) {
            const double share = line[i].run / (line[i].run + line[i + 1].run);
            if (!line[i].is_anchored)
                line[i].height =
                    line[i - 1].height + share * (line[i + 1].height - line[i - 1].height);
        }
    }
}

/* Leaves each verge's growth in `low`. */
static void widen_verges(survey *line, size_t count)
{
    for (survey *at = line; at < line + count; at++) {
        const double depth = fmax(fabs(at->sides[0] - at->height), fabs(at->sides[1] - at->height));
        at->low = fmin(VERGE_PER_DEPTH * depth, WIDEST_GROWTH);
    }
    limit_grade(line, count, VERGE_TAPER);
}

static bool lies_on_path(const terrain_world *world, const terrain_path_station *station)
{
    trn_grid_point cell;
    trn_edit_texel texel;
    if (!trn_grid_locate(trn_spacing(world), station->x, station->z, &cell))
        return false;
    trn_world_edit_texels(world, &(trn_block){.count = 1, .x = {cell.x}, .z = {cell.z}}, &texel);
    return trn_edit_path(texel) && texel.keep == 0.0f;
}

static double run_between(const terrain_path_station *a, const terrain_path_station *b)
{
    return sqrt((b->x - a->x) * (b->x - a->x) + (b->z - a->z) * (b->z - a->z));
}

static terrain_result survey_station(const terrain_world *world, const terrain_path *path,
                                     const terrain_path_station *at,
                                     const terrain_path_station *neighbour, survey *found,
                                     terrain_error *error)
{
    const double run = run_between(at, neighbour), aside = 0.5 * (path->width + path->verge) / run;
    const double x = (neighbour->z - at->z) * aside, z = (at->x - neighbour->x) * aside;
    const double points[] = {at->x, at->z, at->x + x, at->z + z, at->x - x, at->z - z};
    double heights[3];
    const unsigned failures = trn_raster_failures();
    TRN_TRY(terrain_world_sample_points(world, points, 3, &(terrain_samples){.heights = heights},
                                        error));
    if (trn_raster_failures() != failures)
        return TRN_FAIL(error, TERRAIN_ERROR_FILE,
                        "path.points: a heightmap's tile at (%.0f, %.0f) cannot be read", at->x,
                        at->z);
    if (!trn_is_finite(heights[0] + heights[1] + heights[2]))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "path.points: the path leaves the world, at (%.0f, %.0f)", at->x, at->z);
    *found =
        (survey){run, heights[0], {heights[1], heights[2]}, .on_path = lies_on_path(world, at)};
    return TERRAIN_OK;
}

terrain_result trn_profile_fit(const terrain_world *world, const terrain_path *path,
                               terrain_path_station *stations, size_t count, terrain_error *error)
{
    survey *line = trn_allocate(&world->allocator, count, sizeof *line, error);
    terrain_result result = line ? TERRAIN_OK : TERRAIN_ERROR_MEMORY;
    for (size_t i = 0; i < count && result == TERRAIN_OK; i++)
        result =
            survey_station(world, path, &stations[i], &stations[i ? i - 1 : 1], &line[i], error);
    if (result == TERRAIN_OK) {
        const double grade = GRADE_USED * path->max_grade;
        balance(line, count, grade);
        choose_anchors(line, count, grade);
        meet_anchors(line, count, grade);
        smooth(line, count);
        widen_verges(line, count);
        for (size_t i = 0; i < count; i++) {
            stations[i].height = (float)line[i].height;
            stations[i].verge = path->verge + (float)line[i].low;
        }
    }
    trn_free(&world->allocator, line);
    return result;
}
