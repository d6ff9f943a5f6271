#include "viewer.h"

#include "clock.h"
#include "failure.h"
#include "frame.h"
#include "plates_overlay.h"
#include "start.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* From high up, the land must reach this many times the camera's height. */
#define FAR_BEHIND 50 /* pending chunks */
#define HURRY 8.0f    /* times the CPU's budget */
#define HORIZON_PER_HEIGHT 8.0
#define OVERLAY_SIZE 1024

terrain_result viewer_open(viewer *self, const viewer_options *options, terrain_error *error)
{
    *self = (viewer){.options = *options, .time = options->time};
    TRY(world_options_open(&options->world, &self->world, error));
    const camera_pose pose =
        options->pose_given ? options->pose : start_pose(self->world, options->world.name);
    self->pilot =
        pilot_start(camera_at(self->world, pose), options->pose_given ? PILOT_FLY : PILOT_FLYOVER);
    if (isnan(self->pilot.eye.position[1]))
        return FAILURE(error, TERRAIN_ERROR_ARGUMENT, "the camera, at %g, %g, is outside the world",
                       pose.x, pose.z);
    return TERRAIN_OK;
}

static double longest_view_distance(void)
{
    const terrain_section *section;
    for (uint32_t i = 0; (section = terrain_renderer_section(i)); i++)
        for (size_t j = 0; j < section->setting_count; j++)
            if (strcmp(section->settings[j].name, "view_distance") == 0)
                return section->settings[j].maximum;
    return 0;
}

/* Lengthens the view as the camera climbs, unless the user chose a distance. It goes by doubling,
 * since each new record rebuilds the renderer. */
static terrain_renderer_config fit_height(const viewer *self, terrain_renderer_config settings)
{
    if (settings.view_distance !=
        terrain_renderer_defaults(self->options.render.quality).view_distance)
        return settings;
    const double wanted = HORIZON_PER_HEIGHT * pilot_clearance(&self->pilot, self->world);
    const double doublings = ceil(log2(wanted / settings.view_distance));
    if (doublings > 0)
        settings.view_distance =
            (float)fmin(settings.view_distance * exp2(doublings), longest_view_distance());
    return settings;
}

bool viewer_has_plates(const viewer *self)
{
    terrain_plate_map plates;
    return terrain_world_plate_map(self->world, &plates, NULL) == TERRAIN_OK;
}

static terrain_result check_show(const viewer *self, terrain_show show, terrain_error *error)
{
    if (show != TERRAIN_SHOW_OVERLAY || viewer_has_plates(self))
        return TERRAIN_OK;
    return FAILURE(error, TERRAIN_ERROR_ARGUMENT,
                   "this world has no plates to show; the continents preset has");
}

static terrain_result refresh_overlay(viewer *self, terrain_error *error)
{
    if (self->settings.show == TERRAIN_SHOW_OVERLAY && !viewer_has_plates(self))
        viewer_choose_show(self, TERRAIN_SHOW_SHADED);
    const uint64_t revision = terrain_world_revision(self->world);
    if (self->settings.show != TERRAIN_SHOW_OVERLAY || self->overlay_revision == revision)
        return TERRAIN_OK;
    uint8_t *pixels = malloc((size_t)OVERLAY_SIZE * OVERLAY_SIZE * 4);
    if (!pixels)
        return FAILURE(error, TERRAIN_ERROR_MEMORY, "no memory for a picture of the plates");
    const terrain_image image = {.pixels = pixels, .width = OVERLAY_SIZE, .height = OVERLAY_SIZE};
    terrain_region region;
    terrain_result result = plates_overlay_draw(self->world, OVERLAY_SIZE, pixels, &region, error);
    if (result == TERRAIN_OK)
        result = terrain_renderer_set_overlay(self->renderer, &image, region, error);
    free(pixels);
    self->overlay_revision = revision;
    return result;
}

terrain_result viewer_start(viewer *self, terrain_gl_loader loader, terrain_error *error)
{
    const viewer_options *options = &self->options;
    TRY(render_options_config(&options->render, &options->world, loader, &self->settings, error));
    if (options->show_given)
        self->settings.show = options->show;
    TRY(check_show(self, self->settings.show, error));
    const terrain_renderer_config fitted = fit_height(self, self->settings);
    TRY(terrain_renderer_create(self->world, &fitted, &self->renderer, error));
    return model_options_apply(&options->models, self->world, self->renderer, error);
}

void viewer_close(viewer *self)
{
    terrain_renderer_destroy(self->renderer);
    terrain_world_destroy(self->world);
    self->renderer = NULL;
    self->world = NULL;
}

terrain_result viewer_draw(viewer *self, uint32_t width, uint32_t height, bool settle,
                           terrain_error *error)
{
    /* Far behind, as after opening a world, a slower frame is better than a long wait. */
    terrain_renderer_config fitted = fit_height(self, self->settings);
    if (terrain_renderer_stats(self->renderer).pending_chunks > FAR_BEHIND)
        fitted.cpu_budget = fminf(HURRY * fitted.cpu_budget, 1);
    const terrain_renderer_config *present = terrain_renderer_get_config(self->renderer);
    if (fitted.view_distance != present->view_distance || fitted.cpu_budget != present->cpu_budget)
        TRY(terrain_renderer_configure(self->renderer, &fitted, error));
    TRY(refresh_overlay(self, error));

    const terrain_pusher legs = pilot_pusher(&self->pilot, self->world);
    terrain_view view = camera_view(&self->pilot.eye, self->world, width, height, self->time);
    view.pushers = &legs;
    view.pusher_count = legs.radius > 0;
    if (settle)
        TRY(frame_settle(self->renderer, &view, error));
    return frame_draw(self->renderer, &view, error);
}

void viewer_say(viewer *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->status, sizeof self->status, format, arguments);
    va_end(arguments);
    self->status_is_error = false;
    puts(self->status);
    fflush(stdout);
}

bool viewer_check(viewer *self, terrain_result result, const terrain_error *error)
{
    if (result == TERRAIN_OK)
        return true;
    if (!self->status_is_error || strcmp(self->status, error->message) != 0)
        fprintf(stderr, "terrain-viewer: %s\n", error->message);
    snprintf(self->status, sizeof self->status, "%s", error->message);
    self->status_is_error = true;
    return false;
}

static void forget_error(viewer *self)
{
    if (self->status_is_error)
        self->status[0] = '\0';
    self->status_is_error = false;
}

void viewer_restore_clearance(viewer *self, double clearance)
{
    double *position = self->pilot.eye.position;
    if (isnan(camera_floor(self->world, position[0], position[2])))
        position[0] = position[2] = 0; /* a finer spacing has made the world smaller */
    position[1] = camera_floor(self->world, position[0], position[2]) + clearance;
}

bool viewer_configure_world(viewer *self, const terrain_world_config *config)
{
    terrain_error error;
    const double clearance = pilot_clearance(&self->pilot, self->world);
    if (!viewer_check(self, terrain_world_configure_at(self->world, config, self->time, &error),
                      &error))
        return false;
    viewer_restore_clearance(self, clearance);
    forget_error(self);
    return true;
}

/* It may come every frame, so it leaves the status alone. */
bool viewer_configure_sky(viewer *self, const terrain_sky_config *sky)
{
    terrain_error error;
    terrain_world_config config = *terrain_world_get_config(self->world);
    config.sky = *sky;
    return viewer_check(self, terrain_world_configure_at(self->world, &config, self->time, &error),
                        &error);
}

bool viewer_configure_renderer(viewer *self, const terrain_renderer_config *settings)
{
    terrain_error error;
    const terrain_renderer_config fitted = fit_height(self, *settings);
    if (!viewer_check(self, check_show(self, settings->show, &error), &error) ||
        !viewer_check(self, terrain_renderer_configure(self->renderer, &fitted, &error), &error))
        return false;
    self->settings = *settings;
    forget_error(self);
    return true;
}

bool viewer_replace_world(viewer *self, terrain_world *world)
{
    terrain_error error;
    terrain_renderer *renderer = NULL;
    const terrain_renderer_config *settings = terrain_renderer_get_config(self->renderer);
    terrain_result result = terrain_renderer_create(world, settings, &renderer, &error);
    if (result == TERRAIN_OK)
        result = model_options_apply(&self->options.models, world, renderer, &error);
    if (!viewer_check(self, result, &error)) {
        terrain_renderer_destroy(renderer);
        terrain_world_destroy(world);
        return false;
    }
    const double clearance = pilot_clearance(&self->pilot, self->world);
    viewer_close(self);
    self->world = world;
    self->renderer = renderer;
    self->overlay_revision = 0;
    viewer_restore_clearance(self, clearance);
    return true;
}

void viewer_choose_preset(viewer *self, const char *name)
{
    terrain_error error;
    terrain_world_config config;
    if (viewer_check(self, terrain_preset_get(name, &config, &error), &error) &&
        viewer_configure_world(self, &config))
        viewer_say(self, "preset %s", name);
}

void viewer_choose_quality(viewer *self, terrain_quality quality)
{
    const terrain_quality previous = self->options.render.quality;
    terrain_renderer_config settings = terrain_renderer_defaults(quality);
    settings.get_proc_address = self->settings.get_proc_address;
    settings.height_mode = self->settings.height_mode;
    settings.show = self->settings.show;
    self->options.render.quality = quality;
    if (viewer_configure_renderer(self, &settings))
        viewer_say(self, "quality %s", render_quality_names[quality]);
    else
        self->options.render.quality = previous;
}

void viewer_choose_show(viewer *self, terrain_show show)
{
    terrain_renderer_config settings = self->settings;
    settings.show = show;
    if (viewer_configure_renderer(self, &settings))
        viewer_say(self, "showing %s", viewer_show_names[show]);
}

void viewer_new_seed(viewer *self)
{
    /* Six digits are easy to write down. The step is never a whole turn, so the seed changes. */
    terrain_world_config config = *terrain_world_get_config(self->world);
    const uint32_t step = 1 + (uint32_t)fmod(clock_seconds() * 1e6, 999999);
    config.seed = (config.seed % 1000000 + step) % 1000000;
    if (viewer_configure_world(self, &config))
        viewer_say(self, "seed %u", config.seed);
}
