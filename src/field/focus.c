#include "field/focus.h"

#include "field/field.h"

const trn_uniform_group trn_lod_uniforms = TRN_UNIFORM_GROUP("trn_lod_", TRN_LOD_UNIFORMS);

enum {
    MOST_POINTS = TRN_BLOCK_SIZE / 4, /* each takes the corners of its cell */
    BEARINGS = 8
};

#define FIRST_RING 4.0f /* metres */
#define LAST_RING 16384.0f
#define NEVER_COARSENED 8.0f /* land within this many metres */

/* An orthographic view has no distance, so it is treated as a long lens straight above the middle
 * of its picture. At this zoom the corners are only 4% further off than the middle. */
#define ORTHOGRAPHIC_ZOOM 4.0f

typedef struct surveyor {
    const trn_field *field;
    trn_budget *budget;
} surveyor;

/* Heights at points given in grid steps, from the level whose cells are about `grain` steps wide.
 * Interpolating keeps them from jumping as the eye moves. False if the budget runs out. */
static bool survey(const surveyor *self, double (*points)[2], int count, double grain,
                   float *heights)
{
    trn_block block = {.count = 4 * count, .level = grain < 2.0 ? 0 : ilogb(fmin(grain, 1 << 20))};
    const double cell = 1 << block.level, limit = TERRAIN_WORLD_HALF_CELLS;
    trn_rect all = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    float shares[MOST_POINTS][2];
    for (int i = 0; i < count; i++) {
        int32_t low[2];
        for (int axis = 0; axis < 2; axis++) {
            const double cells = fmin(fmax(points[i][axis], -limit), limit) / cell;
            low[axis] = (int32_t)(floor(cells) * cell);
            shares[i][axis] = (float)(cells - floor(cells));
        }
        for (int corner = 0; corner < 4; corner++) {
            block.x[4 * i + corner] = low[0] + ((corner & 1) << block.level);
            block.z[4 * i + corner] = low[1] + ((corner >> 1) << block.level);
        }
        all =
            trn_rect_union(all, (trn_rect){low[0], low[1], block.x[4 * i + 3], block.z[4 * i + 3]});
    }
    const trn_field *field = self->field;
    if (!trn_span_prepare(field->world, (trn_page_span){field->pages.channels, all, block.level},
                          self->budget))
        return false;
    float corners[MOST_POINTS][4];
    const double start = trn_clock();
    trn_world_heights(field->world, &block, corners[0]);
    trn_budget_charge_overhead(self->budget, start);
    for (int i = 0; i < count; i++)
        heights[i] = trn_mix(trn_mix(corners[i][0], corners[i][1], shares[i][0]),
                             trn_mix(corners[i][2], corners[i][3], shares[i][0]), shares[i][1]);
    return true;
}

/* How far `position` lies above the highest of `count` heights on a ring around it. */
static bool find_drop(const surveyor *self, const double position[3], float radius, int count,
                      float *drop)
{
    const double spacing = self->field->spacing;
    double points[BEARINGS][2];
    for (int i = 0; i < count; i++) {
        points[i][0] = (position[0] + radius * trn_sin_turns((float)i / BEARINGS)) / spacing;
        points[i][1] =
            (position[2] + radius * trn_sin_turns((float)i / BEARINGS + 0.25f)) / spacing;
    }
    float heights[BEARINGS];
    if (!survey(self, points, count, radius / spacing / 8.0, heights))
        return false;
    *drop = INFINITY;
    for (int i = 0; i < count; i++)
        *drop = trn_min((float)position[1] - heights[i], *drop);
    return true;
}

/* Searches rings, each twice as wide as the last, until no nearer land can lie beyond. */
static bool find_clearance(const surveyor *self, trn_focus *focus)
{
    float nearest = focus->above_ground;
    for (int ring = 0; nearest > NEVER_COARSENED; ring++) {
        const float radius = ldexpf(FIRST_RING, ring);
        float drop;
        if (radius >= nearest || radius > LAST_RING)
            break;
        if (!find_drop(self, focus->position, radius, BEARINGS, &drop))
            return false;
        nearest = trn_min(nearest, hypotf(radius, trn_max(drop, 0.0f)));
    }
    /* The rings miss some land, so the estimate is cut. */
    focus->clearance = trn_clamp(0.85f * nearest - NEVER_COARSENED, 0.0f, 1e9f) / focus->spacing;
    return true;
}

/* Narrows `span`, of distances along a ray, to the step in which the ray first meets the land. */
static bool narrow_to_land(const surveyor *self, const double from[3], const vec3 direction,
                           double span[2])
{
    const double spacing = self->field->spacing, step = (span[1] - span[0]) / (MOST_POINTS - 1);
    double points[MOST_POINTS][2];
    for (int i = 0; i < MOST_POINTS; i++) {
        points[i][0] = (from[0] + direction[0] * (span[0] + i * step)) / spacing;
        points[i][1] = (from[2] + direction[2] * (span[0] + i * step)) / spacing;
    }
    float heights[MOST_POINTS];
    if (!survey(self, points, MOST_POINTS, 0.5 * step / spacing, heights))
        return false;
    int below = 1;
    while (below < MOST_POINTS - 1 &&
           from[1] + direction[1] * (span[0] + below * step) > heights[below])
        below++;
    /* A step more on each side, since the next, finer level may lie a little differently. */
    span[1] = span[0] + fmin(below + 1, MOST_POINTS - 1) * step;
    span[0] += fmax(below - 2, 0) * step;
    return true;
}

/* Leaves the focus at the eye if the middle of the picture can hold no land. */
static bool aim_orthographic(const surveyor *self, const trn_camera *camera, trn_focus *focus)
{
    vec3 start, direction;
    const float length = trn_camera_axis(camera, start, direction);
    double from[3];
    for (int axis = 0; axis < 3; axis++)
        from[axis] = camera->eye[axis] + start[axis];
    const trn_interval range = self->field->range;
    double span[2] = {fmax((range.high - from[1]) / direction[1], 0.0),
                      fmin((range.low - from[1]) / direction[1], length)};
    if (direction[1] > -0.01f || span[0] > span[1])
        return true;

    /* Each round takes the span to a fifth. A hundredth of the picture is close enough. */
    const float distance = ORTHOGRAPHIC_ZOOM * camera->half_height / TRN_ORDINARY_HALF_HEIGHT;
    for (int round = 0; round < 6 && span[1] - span[0] > 0.02f * camera->half_height; round++)
        if (!narrow_to_land(self, from, direction, span))
            return false;
    for (int axis = 0; axis < 3; axis++) {
        focus->position[axis] = from[axis] + direction[axis] * 0.5 * (span[0] + span[1]);
        focus->viewer[axis] = focus->position[axis] - direction[axis] * distance;
    }
    focus->position[1] += distance;
    focus->zoom = ORTHOGRAPHIC_ZOOM;
    return true;
}

bool trn_focus_follow(trn_focus *focus, const trn_field *field, const terrain_view *view,
                      const trn_camera *camera, trn_budget *budget)
{
    const surveyor self = {field, budget};
    trn_focus found = {.above_ground = focus->above_ground,
                       .clearance = focus->clearance,
                       .view_distance = field->config->view_distance / field->spacing,
                       .spacing = field->spacing,
                       .zoom = view->has_focus ? 1.0f : trn_camera_zoom(camera)};
    for (int axis = 0; axis < 3; axis++) {
        found.viewer[axis] = camera->eye[axis];
        found.position[axis] =
            view->has_focus ? view->origin[axis] + view->focus[axis] : camera->eye[axis];
    }
    bool whole = camera->perspective || view->has_focus || aim_orthographic(&self, camera, &found);
    if (!whole && focus->spacing == found.spacing)
        return false;
    if (!trn_grid_locate(field->spacing, found.position[0], found.position[2], &found.place)) {
        memcpy(found.position, camera->eye, sizeof found.position);
        found.place = camera->place;
    }

    /* Among many roads the rings take a millisecond, which a loading loop should not lose. */
    bool known = focus->surveyed && focus->surveyed == field->edition;
    for (int axis = 0; axis < 3; axis++)
        known &= found.position[axis] == focus->position[axis];
    whole = whole && find_drop(&self, found.position, 0.0f, 1, &found.above_ground) &&
            (known || find_clearance(&self, &found));
    found.surveyed = whole ? field->edition : 0;
    float drop = found.above_ground;
    whole = whole && (!view->has_focus || find_drop(&self, camera->eye, 0.0f, 1, &drop));
    found.eye_is_surveyed = whole && (camera->perspective || view->has_focus);
    found.eye_is_above_ground = whole && camera->perspective && drop > field->uncertainty;
    if (field->inputs->plates_texture) /* the land that is drawn is not the world's */
        found.clearance = 0.0f;
    *focus = found;
    return whole;
}
