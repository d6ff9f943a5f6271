/* The shimmer scene: how much the meadow's walk flickers, beyond what really moves in it.
 *
 * Each frame is drawn once plainly, and once as the mean of 16 pictures that are shifted within a
 * pixel. Their difference is the frame's aliasing. Aliasing that stands still is only a rough edge;
 * what the eye sees as shimmer is its change from one frame to the next. */
#include "scenes.h"

#include "failure.h"
#include "frame.h"

#include <glad/gles2.h>
#include <math.h>
#include <stdlib.h>

enum {
    SHIFTS = 4, /* each way */
    MOST_FRAMES = 12
};

/* The rows above this share of the height show level ground beyond 8 m. */
#define FAR_ROWS 0.38

typedef struct pictures {
    size_t count;
    uint8_t *pixels;
    float *aliasing, *before; /* in grey levels of 255 */
} pictures;

/* Draws the view moved by a part of a pixel, and adds its greys to the aliasing. */
static terrain_result add_picture(run *state, pictures *self, float right, float up, float weight,
                                  terrain_error *error)
{
    terrain_view view = state->view;
    view.projection[8] += 2 * right / (float)view.width;
    view.projection[9] += 2 * up / (float)view.height;
    TRY(frame_draw(state->renderer, &view, error));
    headless_resolve(state->plan->target);
    glReadPixels(0, 0, (GLsizei)view.width, (GLsizei)view.height, GL_RGBA, GL_UNSIGNED_BYTE,
                 self->pixels);
    for (size_t i = 0; i < self->count; i++) {
        const uint8_t *color = &self->pixels[4 * i];
        self->aliasing[i] +=
            weight * (float)(0.299 * color[0] + 0.587 * color[1] + 0.114 * color[2]);
    }
    return TERRAIN_OK;
}

static terrain_result find_aliasing(run *state, pictures *self, terrain_error *error)
{
    TRY(frame_settle(state->renderer, &state->view, error));
    for (int row = 0; row < SHIFTS; row++)
        for (int column = 0; column < SHIFTS; column++)
            TRY(add_picture(state, self, ((float)column + 0.5f) / SHIFTS - 0.5f,
                            ((float)row + 0.5f) / SHIFTS - 0.5f, -1.0f / (SHIFTS * SHIFTS), error));
    return add_picture(state, self, 0, 0, 1, error);
}

static terrain_result walk(run *state, pictures *self, figures *list, terrain_error *error)
{
    const path route = path_meadow();
    const uint32_t frames = state->plan->frames < MOST_FRAMES ? state->plan->frames : MOST_FRAMES;
    const size_t first_far =
        (size_t)(FAR_ROWS * state->plan->target->height) * state->plan->target->width;
    double all = 0, far = 0;
    TRY(run_restart(state, error));
    for (uint32_t frame = 0; frame <= frames; frame++) {
        run_aim(state, &route, frame);
        TRY(find_aliasing(state, self, error));
        for (size_t i = 0; i < self->count; i++) {
            const double change = frame ? fabsf(self->aliasing[i] - self->before[i]) : 0;
            all += change;
            far += i >= first_far ? change : 0;
            self->before[i] = self->aliasing[i];
            self->aliasing[i] = 0;
        }
    }
    figures_add(list, "shimmer_levels", all / frames / (double)self->count);
    figures_add(list, "far_shimmer_levels", far / frames / (double)(self->count - first_far));
    return run_save_picture(state, list->scene, error);
}

terrain_result scene_shimmer(run *state, figures *list, terrain_error *error)
{
    const size_t count = (size_t)state->plan->target->width * state->plan->target->height;
    pictures self = {count, malloc(4 * count), calloc(count, sizeof(float)),
                     calloc(count, sizeof(float))};
    terrain_result result;
    if (self.pixels && self.aliasing && self.before)
        result = walk(state, &self, list, error);
    else
        result = FAILURE(error, TERRAIN_ERROR_MEMORY, "no memory for the shimmer's pictures");
    free(self.pixels);
    free(self.aliasing);
    free(self.before);
    return result;
}
