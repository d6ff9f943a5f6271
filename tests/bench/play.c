/* The play scene: a drive through a world that changes in every frame, with one respawn and one
 * change of quality. The calls that make the changes are timed with their frame. */
#include "scenes.h"

#include "clock.h"
#include "failure.h"

#include <math.h>
#include <string.h>

#define RESPAWN_METRES 3000

typedef struct game {
    run *state;
    terrain_world *world;
    terrain_renderer_config other; /* the quality that it changes to */
    path route;
    uint32_t handover;         /* the first frame that is drawn at that quality */
    uint32_t recovered;        /* the first after the respawn with most of its triangles back */
    double least_after_change; /* ground triangles, as a share of the poorer quality's */
} game;

/* One step down, as a game would take on a phone that runs hot; from low, one step up. */
static terrain_renderer_config other_quality(const run_plan *plan)
{
    terrain_renderer_config other = terrain_renderer_defaults(
        plan->quality == TERRAIN_QUALITY_LOW ? TERRAIN_QUALITY_MEDIUM : plan->quality - 1);
    other.height_mode = plan->config.height_mode;
    other.layers = plan->config.layers;
    other.view_distance = plan->config.view_distance;
    return other;
}

/* A tyre track that is mown and pressed in by turns, a sun that crosses the sky in ten minutes, and
 * a wind that rises and veers. */
static terrain_result change_world(game *self, uint32_t frame, terrain_error *error)
{
    const terrain_view *view = &self->state->view;
    terrain_edit track = terrain_edit_defaults();
    track.kind = frame % 2 ? TERRAIN_EDIT_MOW : TERRAIN_EDIT_RAISE;
    track.shape = TERRAIN_SHAPE_LINE;
    track.x = track.end_x = view->origin[0];
    track.z = view->origin[2] - 4;
    track.end_z = track.z - 1;
    track.radius = 0.6f;
    track.falloff = 0.3f;
    track.height = track.end_height = frame % 2 ? 0.0f : -0.05f;
    TRY(terrain_world_add_edit(self->world, &track, NULL, error));

    terrain_world_config config = *terrain_world_get_config(self->world);
    config.sky.sun_azimuth = fmodf(config.sky.sun_azimuth + 0.01f, 360);
    config.sky.sun_elevation = 25 + 10 * (float)sin(view->time / 100);
    config.wind.speed = 7 - 2 * (float)cos(view->time / 3);
    config.wind.direction = fmodf(config.wind.direction + 0.1f, 360);
    return terrain_world_configure_at(self->world, &config, view->time, error);
}

static terrain_result load(game *self, terrain_error *error)
{
    run *state = self->state;
    TRY(run_restart(state, error));
    terrain_prepare_options options = terrain_prepare_defaults();
    options.configs = &self->other;
    options.config_count = 1;
    for (float progress = 0; progress < 1;)
        TRY(terrain_renderer_prepare(state->renderer, &options, &progress, error));
    TRY(run_warm_up(state, &self->route, error));
    run_links = 0;
    return TERRAIN_OK;
}

static terrain_result drive(game *self, terrain_error *error)
{
    run *state = self->state;
    const uint32_t frames = state->plan->frames, respawn = frames / 3, change = 2 * frames / 3;
    terrain_stats before = terrain_renderer_stats(state->renderer);
    double at_change = 0, least = INFINITY;
    self->handover = self->recovered = frames;
    for (uint32_t frame = 0; frame < frames; frame++) {
        self->route.start.x += frame == respawn ? RESPAWN_METRES : 0;
        run_aim(state, &self->route, frame + 1);
        const double start = clock_seconds();
        TRY(change_world(self, frame, error));
        if (frame == change)
            TRY(terrain_renderer_configure(state->renderer, &self->other, error));
        const uint64_t bytes = terrain_renderer_stats(state->renderer).gpu_bytes;
        TRY(run_frame(state, start, error));

        const terrain_stats stats = terrain_renderer_stats(state->renderer);
        before = frame < respawn ? stats : before;
        if (frame >= respawn && frame < self->recovered &&
            stats.ground_triangles >= 0.8 * before.ground_triangles)
            self->recovered = frame;
        /* The old quality's memory goes one frame after the new one is first drawn. */
        if (frame > change && frame < self->handover && stats.gpu_bytes < bytes)
            self->handover = frame - 1;
        at_change = frame <= change ? stats.ground_triangles : at_change;
        least = frame >= change ? fmin(least, stats.ground_triangles) : least;
    }
    self->least_after_change =
        least / fmin(at_change, terrain_renderer_stats(state->renderer).ground_triangles);
    return TERRAIN_OK;
}

/* Adds the median of some frames, and returns by how much the worst of them exceeds it. */
static double add_median(figures *list, const char *name, double *times, uint32_t count)
{
    const double median = count ? run_percentile(times, count, 50) : NAN;
    figures_add(list, name, median);
    return count ? times[count - 1] - median : 0;
}

static void add_figures(const game *self, figures *list)
{
    run *state = self->state;
    const uint32_t frames = state->frames, handover = self->handover;
    uint32_t worst = 0;
    for (uint32_t frame = 0; frame < frames; frame++)
        worst = state->frame_ms[frame] > state->frame_ms[worst] ? frame : worst;
    const double first = add_median(list, "first_quality_ms", state->frame_ms, handover);
    const double second =
        add_median(list, "second_quality_ms", state->frame_ms + handover, frames - handover);
    figures_add(list, "worst_above_median_ms", fmax(first, second));
    figures_add(list, "worst_frame", worst);
    figures_add(list, "links", run_links);
    const uint32_t respawn = frames / 3, change = 2 * frames / 3;
    figures_add(list, "frames_to_recover", self->recovered - respawn);
    figures_add(list, "frames_to_change_quality", handover - change);
    figures_add(list, "least_triangles_percent", 100 * self->least_after_change);
}

terrain_result scene_play(run *state, figures *list, terrain_error *error)
{
    const run_plan *usual = state->plan;
    game self = {state, .other = other_quality(usual), .route = path_drive()};
    TRY(world_options_open(usual->world_options, &self.world, error));
    run_plan plan = *usual;
    plan.world = self.world;
    state->plan = &plan;
    terrain_result result = load(&self, error);
    result = result == TERRAIN_OK ? drive(&self, error) : result;
    if (result == TERRAIN_OK) {
        add_figures(&self, list);
        result = run_save_picture(state, list->scene, error);
    }
    run_end(state);
    state->plan = usual;
    terrain_world_destroy(self.world);
    return result;
}
