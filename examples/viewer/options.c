#include "options.h"

#include "arguments.h"
#include "failure.h"
#include "screenshot.h"

#include <string.h>

const char *const viewer_show_names[] = {"shaded",    "biomes", "normals", "lod",
                                         "wireframe", "plates", NULL};

const char viewer_help[] =
    "Usage: terrain-viewer [WORLD] [OPTION]...\n"
    "Flies over a landscape, in a window or without a display.\n\n" WORLD_OPTIONS_HELP
        RENDER_OPTIONS_HELP "  --camera X,Z,ABOVE_GROUND,YAW,PITCH\n"
    "                      stand there instead of flying over; in metres and degrees,\n"
    "                      yaw 0 looks along -Z and a negative pitch looks down\n"
    "  --time S            start the clock at S seconds; without a display it stays there\n"
    "  --show VIEW         shaded, biomes, normals, lod, wireframe or plates\n"
    "  --model KIND=FILE   draw a kind of object, such as object1, from a glTF file\n"
    "  --headless          open no window\n"
    "  --frames N          stop after N frames (1 with --headless or --screenshot)\n"
    "  --screenshot FILE   save the last frame, once it has settled, as .png or .jpg\n"
    "  --list-presets      list the presets' names\n"
    "  --help, --version\n\n"
    "In the window:\n"
    "  W A S D, Q E        move; down and up. Shift hurries, and the wheel sets the pace\n"
    "  drag                look around\n"
    "  F, G                flyover on or off; walk or fly\n"
    "  V, N, C             next view; new seed; print the camera as an option\n"
    "  T                   let the day pass, or stop it\n"
    "  B, Shift+B          next or previous brush, which the left button applies\n"
    "  Z, Y, Enter         undo; redo; end the path that is being drawn\n"
    "  R, full stop, P     plates: regenerate, step, play or pause\n"
    "  Ctrl+S              save the world\n"
    "  H, Escape           hide or show the inspector; quit\n";

static terrain_result parse_own(viewer_options *options, char **argv, int *index,
                                terrain_error *error)
{
    const char *option = argv[*index];
    if (strcmp(option, "--help") == 0 || strcmp(option, "-h") == 0) {
        options->help = true;
    } else if (strcmp(option, "--version") == 0) {
        options->version = true;
    } else if (strcmp(option, "--list-presets") == 0) {
        options->presets = true;
    } else if (strcmp(option, "--headless") == 0) {
        options->headless = true;
    } else if (strcmp(option, "--camera") == 0) {
        TRY(camera_pose_parse(option, argv[++*index], &options->pose, error));
        options->pose_given = true;
    } else if (strcmp(option, "--time") == 0) {
        TRY(argument_numbers(option, argv[++*index], "seconds", ',', &options->time, 1, error));
        options->time_given = true;
    } else if (strcmp(option, "--show") == 0) {
        uint32_t show;
        TRY(argument_choice(option, argv[++*index], viewer_show_names, &show, error));
        options->show = (terrain_show)show;
        options->show_given = true;
    } else if (strcmp(option, "--model") == 0) {
        TRY(model_options_add(&options->models, argv[++*index], error));
    } else if (strcmp(option, "--frames") == 0) {
        TRY(argument_whole_number(option, argv[++*index], 1, UINT32_MAX, &options->frames, error));
    } else if (strcmp(option, "--screenshot") == 0) {
        TRY(argument_text(option, argv[++*index], &options->screenshot, error));
        TRY(screenshot_check_name(options->screenshot, error));
    } else {
        return FAILURE(error, TERRAIN_ERROR_ARGUMENT, "%s is not an option; --help lists them",
                       option);
    }
    return TERRAIN_OK;
}

terrain_result viewer_options_parse(viewer_options *options, int argc, char **argv,
                                    terrain_error *error)
{
    *options = (viewer_options){.world.as_place = true, .render = render_options_defaults()};
    for (int i = 1; i < argc; i++) {
        int taken = world_options_parse(&options->world, argc, argv, &i, error);
        if (taken == 0)
            taken = render_options_parse(&options->render, argv, &i, error);
        if (taken < 0)
            return TERRAIN_ERROR_ARGUMENT;
        if (taken == 0)
            TRY(parse_own(options, argv, &i, error));
    }
    if (options->frames == 0 && (options->headless || options->screenshot))
        options->frames = 1;

    /* A mistake in a renderer's setting is reported before any window opens. */
    terrain_renderer_config config;
    return render_options_config(&options->render, &options->world, NULL, &config, error);
}
