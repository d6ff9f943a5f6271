/* terrain-viewer. Exits with 2 for a mistake in the command line, and 1 for any other failure. */
#include "failure.h"
#include "headless.h"
#include "interactive.h"

#include <stdio.h>

#define HEADLESS_FRAME_TIME (1.0 / 60)

static terrain_result draw_headless(viewer *self, headless *target, terrain_error *error)
{
    viewer_options *options = &self->options;
    render_options *picture = &options->render;
    TRY(headless_open(target, error));
    render_options_fit_context(picture);
    TRY(headless_resize(target, picture->width, picture->height, render_options_samples(picture),
                        error));
    TRY(viewer_start(self, headless_get_proc_address, error));
    for (uint32_t frame = 1; frame < options->frames; frame++) {
        TRY(viewer_draw(self, target->width, target->height, false, error));
        if (!options->pose_given)
            pilot_advance(&self->pilot, self->world, (pilot_input){0}, HEADLESS_FRAME_TIME);
        if (!options->time_given)
            self->time += HEADLESS_FRAME_TIME;
    }
    TRY(viewer_draw(self, target->width, target->height, true, error));
    return options->screenshot ? headless_screenshot(target, options->screenshot, error)
                               : TERRAIN_OK;
}

static terrain_result run(const viewer_options *options, terrain_error *error)
{
    viewer self;
    headless target = {0};
    GLFWwindow *window = NULL;
    terrain_result result = viewer_open(&self, options, error);
    if (result == TERRAIN_OK && options->headless) {
        result = draw_headless(&self, &target, error);
    } else if (result == TERRAIN_OK) {
        result = window_open("terrain-viewer", "--headless", &self.options.render, &window, error);
        if (result == TERRAIN_OK)
            result = interactive_run(&self, window, error);
    }
    viewer_close(&self);
    window_close(window);
    headless_close(&target);
    return result;
}

static int fail(const terrain_error *error, int status)
{
    fprintf(stderr, "terrain-viewer: %s\n", error->message);
    return status;
}

int main(int argc, char **argv)
{
    terrain_error error;
    viewer_options options;
    if (viewer_options_parse(&options, argc, argv, &error) != TERRAIN_OK)
        return fail(&error, 2);
    if (options.help)
        fputs(viewer_help, stdout);
    else if (options.version)
        printf("terrain-viewer %s\n", terrain_version());
    else if (options.presets)
        for (uint32_t i = 0; terrain_preset_name(i); i++)
            puts(terrain_preset_name(i));
    else if (run(&options, &error) != TERRAIN_OK)
        return fail(&error, error.code == TERRAIN_ERROR_ARGUMENT ? 2 : 1);
    return 0;
}
