#include "brush.h"

#include "clock.h"
#include "dabs.h"
#include "failure.h"

#include <math.h>
#include <string.h>

#define DAB_INTERVAL 0.1 /* seconds, while the cursor rests */
#define DAB_SPACING 0.25 /* radii; any further apart, and a ridge shows its dabs */
#define REACH 8000.0     /* metres */

/* Objects are placed along the whole of a ray that may hit them, so it is kept short. */
#define OBJECT_REACH 300.0

enum {
    MOST_DABS = 128 /* in one frame; a faster stroke spreads them out */
};

const char *const brush_tool_names[] = {"off",   "raise", "lower",       "flatten", "hole",
                                        "paint", "mow",   "clear grass", "smooth",  "path",
                                        "fell",  "plant", NULL};

brush brush_defaults(void)
{
    return (brush){.radius = 4,
                   .strength = 1,
                   .material = TERRAIN_MATERIAL_SAND,
                   .route.settings = terrain_path_defaults()};
}

static bool aim(brush *self, const viewer *shown, const double direction[3])
{
    terrain_ray ray = {.length = OBJECT_REACH};
    terrain_ray_hit hit = {0};
    memcpy(ray.origin, shown->pilot.eye.position, sizeof ray.origin);
    memcpy(ray.direction, direction, sizeof ray.direction);
    if (self->tool == BRUSH_FELL)
        terrain_world_cast_ray_with_objects(shown->world, &ray, UINT32_MAX, &hit, NULL);
    ray.length = REACH;
    if (!hit.found)
        terrain_world_cast_ray(shown->world, &ray, &hit, NULL);
    self->pointed = hit.object;
    memcpy(self->target, hit.object.id ? hit.object.position : hit.position, sizeof self->target);
    return hit.found;
}

static terrain_result dab_at(brush *self, viewer *shown, double x, double z, terrain_error *error)
{
    TRY(dab(self, shown->world, (double[]){x, z}, error));
    self->last_dab[0] = x;
    self->last_dab[1] = z;
    self->last_dab_time = clock_seconds();
    return TERRAIN_OK;
}

static terrain_result touch_down(brush *self, viewer *shown, terrain_error *error)
{
    self->lifted = false;
    self->last_dab[0] = self->target[0];
    self->last_dab[1] = self->target[2];
    return dab_at(self, shown, self->target[0], self->target[2], error);
}

/* A cursor that slips over a crest lands far behind it, and the hidden land between is not meant.
 * No hand moves further in one frame than the ground is from the eye. */
static bool has_leapt(const brush *self, const viewer *shown, double moved)
{
    const double *eye = shown->pilot.eye.position;
    const double across = fmin(hypot(self->last_dab[0] - eye[0], self->last_dab[1] - eye[2]),
                               hypot(self->target[0] - eye[0], self->target[2] - eye[2]));
    return moved > self->radius + hypot(across, eye[1] - self->target[1]);
}

static terrain_result continue_stroke(brush *self, viewer *shown, terrain_error *error)
{
    const double x = self->target[0] - self->last_dab[0], z = self->target[2] - self->last_dab[1];
    const double moved = hypot(x, z);
    if (self->lifted || has_leapt(self, shown, moved))
        return touch_down(self, shown, error);
    const double spacing = self->radius * (self->tool == BRUSH_PLANT ? 1 : DAB_SPACING);
    if (moved < spacing) {
        const bool due = clock_seconds() >= self->last_dab_time + DAB_INTERVAL;
        return due && dabs_pile_up(self->tool) ? touch_down(self, shown, error) : TERRAIN_OK;
    }
    const double step = dabs_are_lines(self->tool) ? 1 : fmax(spacing / moved, 1.0 / MOST_DABS);
    for (int left = (int)(1 / step); left > 0; left--)
        TRY(dab_at(self, shown, self->last_dab[0] + step * x, self->last_dab[1] + step * z, error));
    return TERRAIN_OK;
}

static void begin_stroke(brush *self, viewer *shown)
{
    terrain_error error;
    self->in_stroke = true;
    self->has_edited = false;
    self->stroke_height = self->target[1];
    if (self->tool == BRUSH_PATH)
        route_add_point(&self->route, shown, self->target[0], self->target[2]);
    else if (viewer_check(shown, touch_down(self, shown, &error), &error))
        viewer_say(shown, "%s at %.1f, %.1f", brush_tool_names[self->tool], self->target[0],
                   self->target[2]);
}

void brush_update(brush *self, viewer *shown, const double *direction, bool pressed)
{
    terrain_error error;
    self->aimed = self->tool != BRUSH_OFF && direction && aim(self, shown, direction);
    self->in_stroke = self->in_stroke && pressed;
    self->lifted = self->lifted || !self->aimed;
    if (!pressed || !self->aimed)
        return;
    if (!self->in_stroke)
        begin_stroke(self, shown);
    else if (self->tool != BRUSH_PATH)
        viewer_check(shown, continue_stroke(self, shown, &error), &error);
}

void brush_choose(brush *self, viewer *shown, brush_tool tool)
{
    route_finish(&self->route, shown, &self->history);
    self->in_stroke = false;
    self->tool = tool;
}

void brush_undo(brush *self, viewer *shown)
{
    self->has_edited = false;
    if (self->route.count)
        route_remove_point(&self->route, shown);
    else
        history_undo(&self->history, shown);
}

void brush_redo(brush *self, viewer *shown)
{
    self->has_edited = false;
    route_finish(&self->route, shown, &self->history);
    history_redo(&self->history, shown);
}

void brush_forget(brush *self)
{
    history_clear(&self->history);
    self->route.count = self->route.id = 0;
    self->in_stroke = false;
}
