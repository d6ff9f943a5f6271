#include "route.h"

#include "failure.h"

/* The old path goes first, or the new one would be fitted to its cuts and fills. */
static terrain_result replace(route *self, terrain_world *world, terrain_error *error)
{
    terrain_path path = self->settings;
    path.points = self->points[0];
    path.point_count = self->count;
    if (self->id)
        TRY(terrain_world_remove_edit(world, self->id, error));
    if (self->count >= 2)
        return terrain_world_add_path(world, &path, &self->id, error);
    self->id = 0;
    return TERRAIN_OK;
}

bool route_lay(route *self, viewer *shown)
{
    terrain_error error;
    const terrain_world *before;
    if (!viewer_check(shown, terrain_snapshot_create(shown->world, &before, &error), &error))
        return false;
    terrain_path old;
    const bool laid = viewer_check(shown, replace(self, shown->world, &error), &error);
    if (!laid && terrain_world_path(before, self->id, &old, NULL) == TERRAIN_OK)
        terrain_world_add_path(shown->world, &old, NULL, NULL);
    terrain_snapshot_destroy(before);
    return laid;
}

void route_add_point(route *self, viewer *shown, double x, double z)
{
    if (self->count == ROUTE_POINTS) {
        viewer_say(shown, "this path has its %d points; Enter ends it", ROUTE_POINTS);
        return;
    }
    self->points[self->count][0] = x;
    self->points[self->count++][1] = z;
    if (route_lay(self, shown))
        viewer_say(shown, "path point %zu at %.1f, %.1f; Enter ends the path", self->count, x, z);
    else
        self->count--;
}

void route_remove_point(route *self, viewer *shown)
{
    self->count--;
    if (route_lay(self, shown))
        viewer_say(shown, "path points left: %zu", self->count);
    else
        self->count++;
}

void route_finish(route *self, viewer *shown, history *steps)
{
    if (self->id) {
        history_record(steps, self->id, false);
        viewer_say(shown, "path of %zu points", self->count);
    }
    self->count = self->id = 0;
}
