/* Walks a ray in pieces, and tests the shapes of the objects around each. Bounds on the ground's
 * height rule out the pieces that pass above everything, so those need no objects placed. */
#include "world/objects/hits.h"

#include "base/error.h"
#include "world/bounds/bounds.h"
#include "world/objects/list.h"
#include "world/objects/tile.h"
#include "world/world.h"

#define PIECE_LENGTH 32.0 /* metres; longer ones would sweep in more objects to each side */

typedef struct cast {
    const terrain_world *world;
    const terrain_ray *ray;
    uint32_t kinds;
    const double *direction;
    double length; /* to the nearest hit so far */
    terrain_ray_hit *hit;
} cast;

/* The part of a ray that is inside a shape. */
typedef struct span {
    double enter, leave;
} span;

/* Inside a sphere, or with `upright` an endless cylinder. `from` is relative to its centre. */
static span inside_radius(const double from[3], const double direction[3], double radius,
                          bool upright)
{
    double a = 0.0, b = 0.0, c = -radius * radius;
    for (int axis = 0; axis < 3; axis += upright ? 2 : 1) {
        a += direction[axis] * direction[axis];
        b += direction[axis] * from[axis];
        c += from[axis] * from[axis];
    }
    const double discriminant = b * b - a * c;
    if (a == 0.0 && c <= 0.0)
        return (span){-INFINITY, INFINITY};
    if (a == 0.0 || discriminant < 0.0)
        return (span){INFINITY, -INFINITY};
    return (span){(-b - sqrt(discriminant)) / a, (-b + sqrt(discriminant)) / a};
}

static span inside_slab(double from, double direction, double half_height)
{
    if (direction == 0.0)
        return fabs(from) <= half_height ? (span){-INFINITY, INFINITY}
                                         : (span){INFINITY, -INFINITY};
    const double low = (-half_height - from) / direction, high = (half_height - from) / direction;
    return (span){fmin(low, high), fmax(low, high)};
}

/* A ray that starts inside a shape passes out of it freely. */
static void test_object(const terrain_object *object, void *user)
{
    cast *self = user;
    const terrain_object_collider *shape = &object->collider;
    if (shape->shape == TERRAIN_OBJECT_SHAPE_NONE || !(self->kinds >> object->kind & 1u))
        return;
    const bool upright = shape->shape == TERRAIN_OBJECT_SHAPE_CYLINDER;
    double from[3];
    for (int axis = 0; axis < 3; axis++)
        from[axis] = self->ray->origin[axis] - shape->center[axis];
    const span round = inside_radius(from, self->direction, shape->radius, upright);
    const span slab =
        upright ? inside_slab(from[1], self->direction[1], shape->half_height) : round;
    const double enter = fmax(round.enter, slab.enter);
    if (enter > fmin(round.leave, slab.leave) || enter < 0.0 || enter > self->length)
        return;

    self->length = enter;
    *self->hit = (terrain_ray_hit){.found = true, .distance = enter, .object = *object};
    for (int axis = 0; axis < 3; axis++) {
        const double step = self->direction[axis] * enter;
        self->hit->position[axis] = self->ray->origin[axis] + step;
        if (round.enter >= slab.enter && !(upright && axis == 1))
            self->hit->normal[axis] = (float)((from[axis] + step) / shape->radius);
    }
    if (round.enter < slab.enter)
        self->hit->normal[1] = self->direction[1] < 0.0 ? 1.0f : -1.0f;
}

/* How far a shape can reach from its foot. */
typedef struct extent {
    double across, up;
} extent;

static void include_size(extent *largest, const trn_kind_rules *kind, float height)
{
    largest->across = fmax(largest->across, trn_min(kind->radius * height, TRN_MOST_SHAPE_RADIUS));
    largest->up = fmax(largest->up, fmax(height, largest->across));
}

typedef struct measure {
    const trn_object_rules *rules;
    extent largest;
} measure;

static void include_planted(const terrain_edit *edit, void *user)
{
    measure *self = user;
    if (edit->kind != TERRAIN_EDIT_ADD_OBJECT ||
        edit->object_kind >= (uint32_t)self->rules->woods.kind_count)
        return;
    const trn_kind_rules *kind = &self->rules->kinds[edit->object_kind];
    include_size(&self->largest, kind, kind->height * edit->scale);
}

static terrain_region widen(terrain_region region, double margin)
{
    return (terrain_region){region.x - margin, region.z - margin, region.width + 2.0 * margin,
                            region.depth + 2.0 * margin};
}

static extent largest_near(const terrain_world *world, terrain_region region)
{
    measure self = {.rules = &world->state->objects};
    for (int i = 0; i < self.rules->woods.kind_count; i++) {
        const trn_kind_rules *kind = &self.rules->kinds[i];
        include_size(&self.largest, kind, kind->height * (1.0f + kind->size_variation));
    }
    const trn_rect rect = trn_grid_cover(trn_spacing(world), widen(region, TRN_MOST_SHAPE_RADIUS));
    trn_world_object_edits(world, rect, include_planted, &self);
    return self.largest;
}

static trn_interval ground_under(const terrain_world *world, terrain_region region)
{
    const trn_rect rect = trn_grid_cover(trn_spacing(world), region);
    const int32_t width = rect.max_x - rect.min_x, depth = rect.max_z - rect.min_z;
    trn_block block = {.count = 1, .x = {rect.min_x + width / 2}, .z = {rect.min_z + depth / 2}};
    trn_interval bounds[TRN_BLOCK_SIZE];
    trn_world_bounds(world, &block, 0.5f * (float)(width + depth) + 2.0f, bounds);
    return bounds[0];
}

static terrain_result search_piece(cast *self, double start, double end, terrain_error *error)
{
    double low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        const double first = self->ray->origin[axis] + self->direction[axis] * start;
        const double last = self->ray->origin[axis] + self->direction[axis] * end;
        low[axis] = fmin(first, last);
        high[axis] = fmax(first, last);
    }
    terrain_region region = {low[0], low[2], high[0] - low[0], high[2] - low[2]};
    const extent largest = largest_near(self->world, region);
    region = widen(region, largest.across + 1e-3);
    const trn_interval ground = ground_under(self->world, region);
    if (low[1] > ground.high + largest.up || high[1] < ground.low - 2.0 * largest.across)
        return TERRAIN_OK;
    return trn_visit_objects(self->world, region, test_object, self, error);
}

terrain_result trn_hit_objects(const terrain_world *world, const terrain_ray *ray, uint32_t kinds,
                               const double direction[3], const double stretch[2],
                               terrain_ray_hit *hit, terrain_error *error)
{
    if (!kinds || !world->state->object_store)
        return TERRAIN_OK;
    cast self = {world, ray, kinds, direction, hit->found ? hit->distance : stretch[1], hit};
    for (int piece = 0; stretch[0] + piece * PIECE_LENGTH <= self.length; piece++) {
        const double start = stretch[0] + piece * PIECE_LENGTH;
        TRN_TRY(search_piece(&self, start, fmin(start + PIECE_LENGTH, self.length), error));
    }
    return TERRAIN_OK;
}
