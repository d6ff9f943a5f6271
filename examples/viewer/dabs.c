#include "dabs.h"

#include "failure.h"

#include <math.h>
#include <stdlib.h>

#define LIFT_PER_RADIUS 0.04f /* of one dab, so that a wide brush makes the same slopes */
#define SMOOTHING 0.35f       /* the share of a bump that one dab takes away */
#define GOLDEN_ANGLE 137.508  /* degrees; steps of it never line up */

enum {
    PLANE_SAMPLES = 7 /* each way, across the brush */
};

bool dabs_pile_up(brush_tool tool)
{
    return tool == BRUSH_RAISE || tool == BRUSH_LOWER || tool == BRUSH_SMOOTH;
}

bool dabs_are_lines(brush_tool tool)
{
    return tool >= BRUSH_FLATTEN && tool <= BRUSH_CLEAR_GRASS;
}

static void record(brush *self, uint32_t id)
{
    history_record(&self->history, id, self->has_edited);
    self->has_edited = true;
}

/* Makes `edit` flatten toward the plane that fits the land best. Flattening toward a level would
 * smooth too, but it would leave a terrace on every slope. */
static void fit_plane(const terrain_world *world, double radius, terrain_edit *edit)
{
    double sum = 0, along_x = 0, along_z = 0, squares = 0;
    for (int row = 0; row < PLANE_SAMPLES; row++) {
        for (int column = 0; column < PLANE_SAMPLES; column++) {
            const double x = radius * ((column + 0.5) / PLANE_SAMPLES - 0.5);
            const double z = radius * ((row + 0.5) / PLANE_SAMPLES - 0.5);
            const double height = terrain_world_height(world, edit->x + x, edit->z + z);
            sum += height;
            along_x += height * x;
            along_z += height * z;
            squares += x * x;
        }
    }
    edit->height = (float)(sum / (PLANE_SAMPLES * PLANE_SAMPLES));
    edit->grade_x = (float)(along_x / squares);
    edit->grade_z = (float)(along_z / squares);
}

static terrain_result edit_ground(brush *self, terrain_world *world, const double to[2],
                                  terrain_error *error)
{
    static const struct {
        terrain_edit_kind kind;
        float fading; /* the share of the radius that it fades over */
    } tools[] = {
        [BRUSH_RAISE] = {TERRAIN_EDIT_RAISE, 0.8f},
        [BRUSH_LOWER] = {TERRAIN_EDIT_LOWER, 0.8f},
        [BRUSH_FLATTEN] = {TERRAIN_EDIT_FLATTEN, 0.4f},
        [BRUSH_HOLE] = {TERRAIN_EDIT_HOLE, 0},
        [BRUSH_PAINT] = {TERRAIN_EDIT_PAINT, 0.4f},
        [BRUSH_MOW] = {TERRAIN_EDIT_MOW, 0.4f},
        [BRUSH_CLEAR_GRASS] = {TERRAIN_EDIT_CLEAR_GRASS, 0.4f},
        [BRUSH_SMOOTH] = {TERRAIN_EDIT_FLATTEN, 1},
    };
    terrain_edit edit = terrain_edit_defaults();
    edit.kind = tools[self->tool].kind;
    edit.falloff = self->radius * tools[self->tool].fading;
    edit.radius = self->radius - edit.falloff;
    edit.material = self->tool == BRUSH_PAINT ? self->material : edit.material;
    edit.strength = self->strength;
    edit.x = to[0];
    edit.z = to[1];
    if (dabs_are_lines(self->tool)) {
        edit.shape = TERRAIN_SHAPE_LINE;
        edit.end_x = self->last_dab[0];
        edit.end_z = self->last_dab[1];
        edit.height = edit.end_height = (float)self->stroke_height;
    } else if (self->tool == BRUSH_SMOOTH) {
        edit.strength *= SMOOTHING;
        fit_plane(world, self->radius, &edit);
    } else {
        edit.height = self->radius * LIFT_PER_RADIUS;
    }
    uint32_t id;
    TRY(terrain_world_add_edit(world, &edit, &id, error));
    record(self, id);
    return TERRAIN_OK;
}

static terrain_result fell_one(brush *self, terrain_world *world, const terrain_object *object,
                               terrain_error *error)
{
    uint32_t id;
    TRY(terrain_world_remove_object(world, object, &id, error));
    record(self, id);
    return TERRAIN_OK;
}

/* The object under the cursor, and all whose feet are under the brush. */
static terrain_result fell(brush *self, terrain_world *world, const double at[2],
                           terrain_error *error)
{
    if (self->pointed.id)
        TRY(fell_one(self, world, &self->pointed, error));
    self->pointed.id = 0;
    const double radius = self->radius;
    const terrain_region region = {at[0] - radius, at[1] - radius, 2 * radius, 2 * radius};
    size_t count;
    TRY(terrain_world_objects(world, region, NULL, 0, &count, error));
    terrain_object *objects = calloc(count + 1, sizeof *objects);
    if (!objects)
        return FAILURE(error, TERRAIN_ERROR_MEMORY, "no memory to list %zu objects", count);
    terrain_result result = terrain_world_objects(world, region, objects, count, &count, error);
    for (size_t i = 0; i < count && result == TERRAIN_OK; i++)
        if (hypot(objects[i].position[0] - at[0], objects[i].position[2] - at[1]) <= radius)
            result = fell_one(self, world, &objects[i], error);
    free(objects);
    return result;
}

static terrain_result plant(brush *self, terrain_world *world, const double at[2],
                            terrain_error *error)
{
    const double turn = GOLDEN_ANGLE * (double)terrain_world_edit_count(world);
    const terrain_object object = {.kind = self->object_kind,
                                   .position = {at[0], 0, at[1]},
                                   .rotation = (float)fmod(turn, 360)};
    uint32_t id;
    TRY(terrain_world_add_object(world, &object, &id, error));
    record(self, id);
    return TERRAIN_OK;
}

terrain_result dab(brush *self, terrain_world *world, const double to[2], terrain_error *error)
{
    if (self->tool == BRUSH_FELL)
        return fell(self, world, to, error);
    if (self->tool == BRUSH_PLANT)
        return plant(self, world, to, error);
    return edit_ground(self, world, to, error);
}
