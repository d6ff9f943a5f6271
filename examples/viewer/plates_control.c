#include "plates_control.h"

#include "failure.h"

enum {
    STEPS_PER_KEY = 10,
    STEPS_PER_FRAME = 1,
    MOST_FIRST_STEPS = 500 /* so that new plates appear at once, however long the old ones played */
};

static const float *identify_map(const terrain_world *world)
{
    terrain_plate_map map;
    return terrain_world_plate_map(world, &map, NULL) == TERRAIN_OK ? map.elevations : NULL;
}

static terrain_result begin(plates_control *self, const terrain_world *world,
                            terrain_renderer *renderer, const terrain_plates_config *plates,
                            terrain_error *error)
{
    TRY(terrain_renderer_preview_plates(renderer, plates, error));
    self->committing = false;
    self->origin = identify_map(world);
    return TERRAIN_OK;
}

static terrain_result ensure_preview(plates_control *self, const terrain_world *world,
                                     terrain_renderer *renderer, terrain_error *error)
{
    if (terrain_renderer_get_plates(renderer))
        return TERRAIN_OK;
    return begin(self, world, renderer, &terrain_world_get_config(world)->plates, error);
}

static void end(plates_control *self, terrain_renderer *renderer)
{
    terrain_renderer_end_plates(renderer);
    *self = (plates_control){0};
}

terrain_result plates_control_regenerate(plates_control *self, const terrain_world *world,
                                         terrain_renderer *renderer, terrain_error *error)
{
    const terrain_plates_config *previewed = terrain_renderer_get_plates(renderer);
    terrain_plates_config plates = previewed ? *previewed : terrain_world_get_config(world)->plates;
    plates.seed++;
    plates.steps = plates.steps < MOST_FIRST_STEPS ? plates.steps : MOST_FIRST_STEPS;
    return begin(self, world, renderer, &plates, error);
}

terrain_result plates_control_step(plates_control *self, const terrain_world *world,
                                   terrain_renderer *renderer, terrain_error *error)
{
    self->playing = false;
    TRY(ensure_preview(self, world, renderer, error));
    return terrain_renderer_step_plates(renderer, STEPS_PER_KEY, error);
}

terrain_result plates_control_toggle(plates_control *self, const terrain_world *world,
                                     terrain_renderer *renderer, terrain_error *error)
{
    TRY(ensure_preview(self, world, renderer, error));
    self->playing = !self->playing;
    return TERRAIN_OK;
}

void plates_control_commit(plates_control *self)
{
    self->playing = false;
}

static terrain_result advance(plates_control *self, terrain_world *world,
                              terrain_renderer *renderer, bool *committed, terrain_error *error)
{
    const terrain_plates_config *plates = terrain_renderer_get_plates(renderer);
    if (plates->steps + STEPS_PER_FRAME > TERRAIN_MAX_PLATE_STEPS)
        self->playing = false;
    if (self->playing)
        TRY(terrain_renderer_step_plates(renderer, STEPS_PER_FRAME, error));
    if (self->playing && !self->committing)
        return TERRAIN_OK;

    TRY(terrain_renderer_commit_plates(renderer, world, committed, error));
    self->committing = !*committed;
    self->origin = identify_map(world);
    const uint32_t previewed_steps = terrain_renderer_get_plates(renderer)->steps;
    if (*committed && !self->playing &&
        terrain_world_get_config(world)->plates.steps == previewed_steps)
        end(self, renderer);
    return TERRAIN_OK;
}

terrain_result plates_control_tick(plates_control *self, terrain_world *world,
                                   terrain_renderer *renderer, bool *committed,
                                   terrain_error *error)
{
    *committed = false;
    /* Another preset, seed or setting has taken the preview's place. */
    if (!terrain_renderer_get_plates(renderer) || identify_map(world) != self->origin) {
        end(self, renderer);
        return TERRAIN_OK;
    }
    const terrain_result result = advance(self, world, renderer, committed, error);
    if (result != TERRAIN_OK)
        end(self, renderer);
    return result;
}
