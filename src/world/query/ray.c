/* Rays. Height bounds rule out most of a ray's length, piece by piece; over what is left, every
 * triangle is visited, and a hit is a change of sign in the ray's clearance above the surface. */
#include <terrain/ray.h>

#include "base/error.h"
#include "world/bounds/bounds.h"
#include "world/objects/hits.h"
#include "world/query/triangle.h"
#include "world/world.h"

enum {
    PIECES = 16,                        /* that a stretch is cut into */
    SHORT_PIECE = 20,                   /* cells; walking one costs less than cutting it again */
    WALK_CELLS = TRN_BLOCK_SIZE / 2 - 1 /* the first takes four vertices and each other two */
};

/* From a point to the corners of its cell, and to the nearest vertex: 1.5 diagonals. */
#define CORNER_REACH 2.13

/* x and z are in grid steps, y and all distances along the ray in metres. */
typedef struct trace {
    const terrain_world *world;
    double x, y, z;
    double per_x, per_y, per_z;
    double cells_per_meter;
    terrain_ray_hit *hit;
} trace;

typedef struct visit {
    int32_t x, z;
    double leaves;  /* the distance at which the ray does */
    int corners[4]; /* in the block */
} visit;

/* How far the walk has come. */
typedef struct progress {
    double distance;
    double clearance; /* carried over each edge, so that no ray slips between two triangles */
} progress;

static trn_triangle triangle_at(const trace *ray, const visit *cell, const float corners[4],
                                double distance)
{
    return trn_triangle_in_cell(ray->x + ray->per_x * distance - cell->x,
                                ray->z + ray->per_z * distance - cell->z, corners, 2);
}

static double clearance_at(const trace *ray, const visit *cell, const float corners[4],
                           double distance)
{
    return ray->y + ray->per_y * distance - triangle_at(ray, cell, corners, distance).height;
}

/* Moves on to `distance`, over one triangle. Returns true if that hits it. */
static bool cross_triangle(const trace *ray, const visit *cell, const float corners[4],
                           double distance, progress *at)
{
    const progress from = *at;
    *at = (progress){distance, clearance_at(ray, cell, corners, distance)};
    if ((from.clearance > 0.0 && at->clearance > 0.0) ||
        (from.clearance < 0.0 && at->clearance < 0.0) ||
        trn_world_hole(ray->world, cell->x, cell->z))
        return false;
    const double share =
        from.clearance == 0.0 ? 0.0 : from.clearance / (from.clearance - at->clearance);
    ray->hit->distance = from.distance + share * (distance - from.distance);
    ray->hit->from_below = from.clearance < at->clearance;
    trn_triangle_normal(triangle_at(ray, cell, corners, 0.5 * (from.distance + distance)),
                        trn_spacing(ray->world), ray->hit->normal);
    return true;
}

static bool cross_cell(const trace *ray, const visit *cell, const float *heights, progress *at)
{
    const float corners[4] = {heights[cell->corners[0]], heights[cell->corners[1]],
                              heights[cell->corners[2]], heights[cell->corners[3]]};
    if (!trn_is_finite(at->clearance)) /* the walk starts here */
        at->clearance = clearance_at(ray, cell, corners, at->distance);
    if (ray->per_x != ray->per_z) {
        const double diagonal =
            ((ray->z - cell->z) - (ray->x - cell->x)) / (ray->per_x - ray->per_z);
        if (diagonal > at->distance && diagonal < cell->leaves &&
            cross_triangle(ray, cell, corners, diagonal, at))
            return true;
    }
    return cross_triangle(ray, cell, corners, fmax(cell->leaves, at->distance), at);
}

static double leaving(double start, double per_meter, int32_t cell)
{
    return per_meter == 0.0 ? INFINITY : ((cell + (per_meter > 0.0)) - start) / per_meter;
}

/* Puts those of a cell's corners into the block that are not there yet. */
static void add_corners(visit *cell, trn_block *block)
{
    for (int i = 0; i < 4; i++) {
        if (cell->corners[i] >= 0)
            continue;
        block->x[block->count] = cell->x + (i & 1);
        block->z[block->count] = cell->z + (i >> 1);
        cell->corners[i] = block->count++;
    }
}

/* Lists the cells from `next` on, until the block is full or the ray reaches `end`. */
static int plan_visits(const trace *ray, double end, visit *next, trn_block *block, visit *visits)
{
    block->count = block->level = 0;
    *next = (visit){next->x, next->z, 0.0, {-1, -1, -1, -1}};
    for (int count = 0; count < WALK_CELLS; count++) {
        const double across_x = leaving(ray->x, ray->per_x, next->x);
        const double across_z = leaving(ray->z, ray->per_z, next->z);
        const bool along_x = across_x <= across_z;
        const double leaves = along_x ? across_x : across_z;
        next->leaves = leaves < end ? leaves : end;
        add_corners(next, block);
        visits[count] = *next;
        if (leaves >= end)
            return count + 1;

        const bool forward = (along_x ? ray->per_x : ray->per_z) > 0.0;
        *(along_x ? &next->x : &next->z) += forward ? 1 : -1;
        const int axis = along_x ? 1 : 2;
        for (int i = 0; i < 4; i++)
            next->corners[i] = ((i & axis) != 0) == forward ? -1 : visits[count].corners[i ^ axis];
    }
    return WALK_CELLS;
}

static bool walk(const trace *ray, double start, double end)
{
    visit next = {.x = (int32_t)floor(ray->x + ray->per_x * start),
                  .z = (int32_t)floor(ray->z + ray->per_z * start)};
    progress at = {start, NAN};
    do {
        trn_block block;
        visit visits[WALK_CELLS];
        float heights[TRN_BLOCK_SIZE];
        const int count = plan_visits(ray, end, &next, &block, visits);
        trn_world_heights(ray->world, &block, heights);
        for (int i = 0; i < count; i++)
            if (cross_cell(ray, &visits[i], heights, &at))
                return true;
    } while (at.distance < end);
    return false;
}

/* Cuts a stretch at `cuts`, and finds the pieces that lie wholly above or below the surface. */
static void find_clear(const trace *ray, const double *cuts, int count, bool *clear)
{
    trn_block block;
    block.count = count;
    block.level = 0;
    for (int i = 0; i < count; i++) {
        const double middle = 0.5 * (cuts[i] + cuts[i + 1]);
        block.x[i] = (int32_t)floor(ray->x + ray->per_x * middle + 0.5);
        block.z[i] = (int32_t)floor(ray->z + ray->per_z * middle + 0.5);
    }
    const double radius = 0.5001 * (cuts[1] - cuts[0]) * ray->cells_per_meter + CORNER_REACH;
    trn_interval bounds[PIECES];
    trn_world_bounds(ray->world, &block, (float)radius, bounds);
    for (int i = 0; i < count; i++) {
        const double from = ray->y + ray->per_y * cuts[i], to = ray->y + ray->per_y * cuts[i + 1];
        const trn_interval ground = trn_interval_widen(bounds[i], 0.01f);
        clear[i] =
            (from > ground.high && to > ground.high) || (from < ground.low && to < ground.low);
    }
}

static bool search(const trace *ray, double start, double end)
{
    const double cells = (end - start) * ray->cells_per_meter;
    if (cells <= SHORT_PIECE)
        return walk(ray, start, end);
    const int count = cells <= 0.5 * PIECES * SHORT_PIECE ? PIECES / 2 : PIECES;
    double cuts[PIECES + 1];
    for (int i = 0; i <= count; i++)
        cuts[i] = i < count ? start + (end - start) * i / count : end;
    bool clear[PIECES];
    find_clear(ray, cuts, count, clear);

    const bool short_pieces = cells <= count * SHORT_PIECE;
    for (int i = 0; i < count; i++) {
        if (clear[i])
            continue;
        const double from = cuts[i];
        while (short_pieces && i + 1 < count && !clear[i + 1])
            i++;
        if (short_pieces ? walk(ray, from, cuts[i + 1]) : search(ray, from, cuts[i + 1]))
            return true;
    }
    return false;
}

/* Shortens `stretch` to where one of the ray's coordinates lies from `low` to `high`. */
static void clip(double start, double per_meter, double low, double high, double stretch[2])
{
    if (per_meter == 0.0) {
        stretch[1] = start < low || start > high ? -1.0 : stretch[1];
        return;
    }
    const double first = (low - start) / per_meter, second = (high - start) / per_meter;
    stretch[0] = fmax(stretch[0], fmin(first, second));
    stretch[1] = fmin(stretch[1], fmax(first, second));
}

static terrain_result check_ray(const terrain_ray *ray, double direction[3], terrain_error *error)
{
    double largest = 0.0, squared = 0.0;
    for (int axis = 0; axis < 3; axis++) {
        if (!trn_is_finite(ray->origin[axis]) || !trn_is_finite(ray->direction[axis]))
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                            "ray: origin and direction must be finite");
        largest = fmax(largest, fabs(ray->direction[axis]));
    }
    if (largest == 0.0)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "ray: direction is zero");
    if (!(ray->length >= 0.0 && ray->length <= TERRAIN_MAX_RAY_LENGTH))
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT, "ray: length must be from 0 to %d m",
                        TERRAIN_MAX_RAY_LENGTH);
    for (int axis = 0; axis < 3; axis++) {
        direction[axis] = ray->direction[axis] / largest;
        squared += direction[axis] * direction[axis];
    }
    for (int axis = 0; axis < 3; axis++)
        direction[axis] /= sqrt(squared);
    return TERRAIN_OK;
}

terrain_result terrain_world_cast_ray_with_objects(const terrain_world *world,
                                                   const terrain_ray *ray, uint32_t kinds,
                                                   terrain_ray_hit *hit, terrain_error *error)
{
    TRN_REQUIRE(world, error);
    TRN_REQUIRE(ray, error);
    TRN_REQUIRE(hit, error);
    TRN_TRY(trn_world_check_answers(world, error));
    double direction[3];
    TRN_TRY(check_ray(ray, direction, error));

    const double spacing = trn_spacing(world);
    terrain_ray_hit nearest = {0};
    trace path = {world,
                  ray->origin[0] / spacing,
                  ray->origin[1],
                  ray->origin[2] / spacing,
                  direction[0] / spacing,
                  direction[1],
                  direction[2] / spacing,
                  0.0,
                  &nearest};
    path.cells_per_meter = sqrt(path.per_x * path.per_x + path.per_z * path.per_z);
    const trn_interval heights = trn_world_height_range(world);
    double stretch[2] = {0.0, ray->length};
    clip(path.x, path.per_x, -TERRAIN_WORLD_HALF_CELLS, TERRAIN_WORLD_HALF_CELLS, stretch);
    clip(path.z, path.per_z, -TERRAIN_WORLD_HALF_CELLS, TERRAIN_WORLD_HALF_CELLS, stretch);
    const double over_world[2] = {stretch[0], stretch[1]};
    clip(path.y, path.per_y, heights.low - 1.0, heights.high + 1.0, stretch);

    const unsigned failures = trn_raster_failures();
    nearest.found = stretch[0] <= stretch[1] && search(&path, stretch[0], stretch[1]);
    for (int axis = 0; nearest.found && axis < 3; axis++)
        nearest.position[axis] = ray->origin[axis] + direction[axis] * nearest.distance;
    TRN_TRY(trn_hit_objects(world, ray, kinds, direction, over_world, &nearest, error));
    if (trn_raster_failures() != failures)
        return TRN_FAIL(error, TERRAIN_ERROR_FILE,
                        "a heightmap's tile on the ray's way cannot be read");
    *hit = nearest;
    return TERRAIN_OK;
}

terrain_result terrain_world_cast_ray(const terrain_world *world, const terrain_ray *ray,
                                      terrain_ray_hit *hit, terrain_error *error)
{
    return terrain_world_cast_ray_with_objects(world, ray, 0, hit, error);
}
