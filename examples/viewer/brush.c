#include "brush.h"

#include "clock.h"

#include <math.h>
#include <string.h>

#define DAB_INTERVAL 0.1 /* seconds */
#define REACH 8000.0     /* metres */

const char *const brush_tool_names[] = {"off",   "raise", "lower",       "flatten", "hole",
                                        "paint", "mow",   "clear grass", NULL};

brush brush_defaults(void)
{
    return (brush){.radius = 4, .strength = 1, .material = TERRAIN_MATERIAL_SAND};
}

static bool aim(brush *self, const viewer *shown, const double direction[3])
{
    terrain_ray ray = {.length = REACH};
    terrain_ray_hit hit;
    memcpy(ray.origin, shown->pilot.eye.position, sizeof ray.origin);
    memcpy(ray.direction, direction, sizeof ray.direction);
    if (terrain_world_cast_ray(shown->world, &ray, &hit, NULL) != TERRAIN_OK || !hit.found)
        return false;
    memcpy(self->target, hit.position, sizeof self->target);
    return true;
}

static bool piles_up(terrain_edit_kind kind)
{
    return kind == TERRAIN_EDIT_RAISE || kind == TERRAIN_EDIT_LOWER;
}

static terrain_edit dab(const brush *self)
{
    terrain_edit edit = terrain_edit_defaults();
    edit.kind = (terrain_edit_kind)(self->tool - 1);
    edit.material = self->material;
    edit.x = self->target[0];
    edit.z = self->target[2];
    edit.strength = self->strength;
    edit.height = piles_up(edit.kind) ? self->radius / 25 : (float)self->stroke_height;
    /* Heights fade over most of the radius, and what covers the ground over less. */
    const float fading = piles_up(edit.kind) ? 0.8f : edit.kind == TERRAIN_EDIT_HOLE ? 0 : 0.4f;
    edit.falloff = self->radius * fading;
    edit.radius = self->radius - edit.falloff;
    return edit;
}

static bool dab_is_due(const brush *self)
{
    if (clock_seconds() < self->last_dab_time + DAB_INTERVAL)
        return false;
    const double moved =
        hypot(self->target[0] - self->last_dab[0], self->target[2] - self->last_dab[1]);
    return piles_up((terrain_edit_kind)(self->tool - 1)) || moved > self->radius / 4;
}

static void remember_stroke(brush *self, uint32_t first_id)
{
    if (self->stroke_count == BRUSH_UNDO_DEPTH)
        memmove(self->strokes, self->strokes + 1, --self->stroke_count * sizeof *self->strokes);
    self->strokes[self->stroke_count++] = first_id;
}

void brush_update(brush *self, viewer *shown, const double *direction, bool pressed)
{
    self->aimed = self->tool != BRUSH_OFF && direction && aim(self, shown, direction);
    self->in_stroke = self->in_stroke && pressed;
    if (!pressed || !self->aimed || (self->in_stroke && !dab_is_due(self)))
        return;
    if (!self->in_stroke)
        self->stroke_height = self->target[1];

    terrain_error error;
    uint32_t id;
    const terrain_edit edit = dab(self);
    if (!viewer_check(shown, terrain_world_add_edit(shown->world, &edit, &id, &error), &error))
        return;
    if (!self->in_stroke) {
        remember_stroke(self, id);
        viewer_say(shown, "%s at %.1f, %.1f", brush_tool_names[self->tool], edit.x, edit.z);
    }
    self->in_stroke = true;
    self->last_dab[0] = edit.x;
    self->last_dab[1] = edit.z;
    self->last_dab_time = clock_seconds();
}

void brush_undo(brush *self, viewer *shown)
{
    if (self->stroke_count == 0) {
        viewer_say(shown, "no stroke to undo");
        return;
    }
    terrain_error error;
    terrain_edit edit;
    while (terrain_world_edits(shown->world, self->strokes[self->stroke_count - 1] - 1, &edit, 1))
        if (!viewer_check(shown, terrain_world_remove_edit(shown->world, edit.id, &error), &error))
            return;
    self->stroke_count--;
    self->in_stroke = false;
    viewer_say(shown, "stroke undone; edits left: %zu", terrain_world_edit_count(shown->world));
}
