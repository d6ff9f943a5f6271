/* The viewer's keys for the plates. They run as a preview on the GPU, which is committed to the
 * world whenever they come to rest. */
#ifndef EXAMPLES_VIEWER_PLATES_CONTROL_H
#define EXAMPLES_VIEWER_PLATES_CONTROL_H

#include <terrain/plates_preview.h>

/* Starts zeroed. It may outlive the world and the renderer that it was used with. */
typedef struct plates_control {
    bool playing;
    bool committing;     /* a readback is under way */
    const float *origin; /* tells the map that the world had when the preview last matched it */
} plates_control;

/* Deals new plates from the next seed. */
terrain_result plates_control_regenerate(plates_control *self, const terrain_world *world,
                                         terrain_renderer *renderer, terrain_error *error);

/* Pauses, and drifts a few steps. */
terrain_result plates_control_step(plates_control *self, const terrain_world *world,
                                   terrain_renderer *renderer, terrain_error *error);

/* Plays, or pauses. */
terrain_result plates_control_toggle(plates_control *self, const terrain_world *world,
                                     terrain_renderer *renderer, terrain_error *error);

/* Pauses, so that the next few ticks commit the preview. */
void plates_control_commit(plates_control *self);

/* Call it once a frame, before the renderer's update. `committed` says whether it changed the
 * world. After a failure the preview has ended. */
terrain_result plates_control_tick(plates_control *self, terrain_world *world,
                                   terrain_renderer *renderer, bool *committed,
                                   terrain_error *error);

#endif
