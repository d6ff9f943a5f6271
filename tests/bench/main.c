/* terrain-bench: the command line, and the order of the scenes. */
#define _POSIX_C_SOURCE 200809L
#include "arguments.h"
#include "failure.h"
#include "render_options.h"
#include "scenes.h"
#include "self_check.h"

#include <errno.h>
#include <glad/gles2.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define DEFAULT_FRAMES 600
#define DEFAULT_TIME_LIMIT 5.0 /* seconds */

static const char help[] =
    "Usage: terrain-bench [WORLD] [OPTION]...\n"
    "Times fixed camera paths, with no window.\n\n" WORLD_OPTIONS_HELP
    "                      or a renderer's, as in --set render.height_mode=direct\n"
    "  --quality Q         low, medium, high or ultra (high; low on a software renderer)\n"
    "  --size WxH          the picture's size (1920x1080)\n"
    "  --samples N         multisampling (1, for none)\n"
    "  --scene NAME        run this scene; can be repeated (all)\n"
    "  --frames N          frames along each path (600, or as many as fit in 5 s)\n"
    "  --json FILE         also write the figures there\n"
    "  --pictures DIR      save each path's last frame there\n"
    "  --self-check SECONDS\n"
    "                      in place of the scenes, check that this GPU draws the world correctly,\n"
    "                      and time each of the check's paths for so long (0 for none)\n"
    "  --help, --version\n\n"
    "Scenes:\n";

typedef struct scene {
    const char *name, *help;
    terrain_result (*measure)(run *state, figures *list, terrain_error *error);
    bool draws;
    const char *preset; /* unless WORLD is given; NULL for the default */
} scene;

static const scene scenes[] = {
    {"meadow", "a walk from the origin", scene_meadow, true, NULL},
    {"flight", "a flight at 100 m/s", scene_flight, true, NULL},
    {"peak", "a turn on the highest point nearby", scene_peak, true, NULL},
    {"jump", "the flight, then a jump of 50 km", scene_jump, true, NULL},
    {"valley", "a turn in a valley, and what occlusion culling saves", scene_valley, true, NULL},
    {"forest", "a walk through a wood, then up over it", scene_forest, true, "highlands"},
    {"river", "a low flight over running water", scene_river, true, "highlands"},
    {"play", "a drive through a world that changes in every frame", scene_play, true, NULL},
    {"updates", "the CPU's worst update, over each preset and many edits", scene_updates, true,
     NULL},
    {"shimmer", "how much the meadow's walk flickers", scene_shimmer, true, NULL},
    {"layers", "what each layer adds to the meadow's frame", scene_layers, true, NULL},
    {"ground", "the meadow's ground against plain ground", scene_ground, true, NULL},
    {"grass", "the meadow's grass against plain grass", scene_grass, true, NULL},
    {"startup", "from creating a renderer to its first settled frame", scene_startup, true, NULL},
    {"plates", "simulating tectonic plates, on the CPU and the GPU", scene_plates, true, NULL},
    {"cpu", "queries, rays, colliders and edits; needs no OpenGL", scene_cpu, false, NULL},
};

enum {
    SCENE_COUNT = sizeof scenes / sizeof *scenes
};
_Static_assert((int)SCENE_COUNT <= (int)REPORT_MAX_SCENES, "the report must hold every scene");

typedef struct bench {
    world_options world_options;
    render_options render_options;
    uint32_t chosen; /* a bit for each scene */
    uint32_t frames; /* 0 if not given */
    const char *json, *pictures;
    bool checks;
    double check_seconds;

    terrain_world *world;
    headless target;
    run_plan plan;
    run state;
    report results;
} bench;

static terrain_result choose_scene(bench *self, const char *word, terrain_error *error)
{
    const char *names[SCENE_COUNT + 1] = {0};
    for (int i = 0; i < SCENE_COUNT; i++)
        names[i] = scenes[i].name;
    uint32_t index;
    TRY(argument_choice("--scene", word, names, &index, error));
    self->chosen |= 1u << index;
    return TERRAIN_OK;
}

static terrain_result parse_own(bench *self, const char *option, const char *word,
                                terrain_error *error)
{
    if (strcmp(option, "--scene") == 0)
        return choose_scene(self, word, error);
    if (strcmp(option, "--frames") == 0)
        return argument_whole_number(option, word, 1, RUN_MAX_FRAMES, &self->frames, error);
    if (strcmp(option, "--self-check") == 0) {
        self->checks = true;
        return argument_numbers(option, word, "SECONDS", ',', &self->check_seconds, 1, error);
    }
    if (strcmp(option, "--json") == 0)
        return argument_text(option, word, &self->json, error);
    if (strcmp(option, "--pictures") == 0)
        return argument_text(option, word, &self->pictures, error);
    return FAILURE(error, TERRAIN_ERROR_ARGUMENT, "%s: no such option; try --help", option);
}

static terrain_result parse(bench *self, int argc, char **argv, terrain_error *error)
{
    self->render_options = (render_options){
        .quality = TERRAIN_QUALITY_HIGH, .width = 1920, .height = 1080, .samples = 1};
    for (int i = 1; i < argc; i++) {
        int taken = world_options_parse(&self->world_options, argc, argv, &i, error);
        taken = taken ? taken : render_options_parse(&self->render_options, argv, &i, error);
        if (taken < 0)
            return error->code;
        if (!taken) {
            TRY(parse_own(self, argv[i], argv[i + 1], error));
            i++;
        }
    }
    self->chosen = self->chosen ? self->chosen : UINT32_MAX;
    return TERRAIN_OK;
}

/* A bad path is refused now, rather than after the scenes have run. */
static terrain_result prepare_outputs(const bench *self, terrain_error *error)
{
    if (self->pictures && mkdir(self->pictures, 0777) != 0 && errno != EEXIST)
        return FAILURE(error, TERRAIN_ERROR_FILE, "cannot make the folder %s: %s", self->pictures,
                       strerror(errno));
    if (!self->json)
        return TERRAIN_OK;
    struct stat status;
    const bool existed = stat(self->json, &status) == 0;
    FILE *file = fopen(self->json, "a");
    if (!file)
        return FAILURE(error, TERRAIN_ERROR_FILE, "cannot write %s: %s", self->json,
                       strerror(errno));
    fclose(file);
    if (!existed)
        remove(self->json);
    return TERRAIN_OK;
}

static terrain_result open_context(bench *self, terrain_error *error)
{
    render_options *options = &self->render_options;
    TRY(headless_open(&self->target, error));
    render_options_fit_context(options);
    TRY(render_options_config(options, &self->world_options, run_get_proc_address,
                              &self->plan.config, error));
    self->plan.quality = options->quality;
    TRY(headless_resize(&self->target, options->width, options->height, options->samples, error));

    report *results = &self->results;
    snprintf(results->renderer, sizeof results->renderer, "%s", glGetString(GL_RENDERER));
    snprintf(results->driver, sizeof results->driver, "%s", glGetString(GL_VERSION));
    results->quality = render_quality_names[options->quality];
    results->width = self->target.width;
    results->height = self->target.height;
    results->samples = self->target.samples;
    return TERRAIN_OK;
}

static terrain_result measure_scene(bench *self, const scene *chosen, figures *list,
                                    terrain_error *error)
{
    if (!chosen->preset || self->world_options.name)
        return chosen->measure(&self->state, list, error);
    world_options options = self->world_options;
    options.name = chosen->preset;
    terrain_world *world;
    TRY(world_options_open(&options, &world, error));
    self->plan.world = world;
    const terrain_result result = chosen->measure(&self->state, list, error);
    run_end(&self->state);
    self->plan.world = self->world;
    terrain_world_destroy(world);
    return result;
}

static terrain_result measure(bench *self, terrain_error *error)
{
    const world_options *options = &self->world_options;
    TRY(prepare_outputs(self, error));
    TRY(world_options_open(options, &self->world, error));
    self->plan = (run_plan){.world = self->world,
                            .world_options = options,
                            .target = &self->target,
                            .frames = self->frames ? self->frames : DEFAULT_FRAMES,
                            .time_limit = self->frames ? INFINITY : DEFAULT_TIME_LIMIT,
                            .pictures = self->pictures};
    self->state.plan = &self->plan;
    self->results = (report){.world = options->name ? options->name : terrain_preset_name(0),
                             .seed = terrain_world_get_config(self->world)->seed,
                             .settings = options->settings,
                             .setting_count = options->setting_count};

    if (self->checks) {
        TRY(open_context(self, error));
        return self_check_run(&self->plan, self->check_seconds, self->json, error);
    }
    for (int i = 0; i < SCENE_COUNT; i++) {
        if (!(self->chosen >> i & 1))
            continue;
        if (scenes[i].draws && !self->target.context)
            TRY(open_context(self, error));
        figures *list = &self->results.scenes[self->results.scene_count++];
        list->scene = scenes[i].name;
        self->state.hidden_layers = 0;
        TRY(measure_scene(self, &scenes[i], list, error));
    }
    report_print(&self->results);
    return self->json ? report_save(&self->results, self->json, error) : TERRAIN_OK;
}

/* Answers --help or --version, if either was given. */
static bool inform(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--version") == 0) {
            printf("terrain-bench %s\n", terrain_version());
            return true;
        }
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            fputs(help, stdout);
            for (int each = 0; each < SCENE_COUNT; each++)
                printf("  %-20s%s\n", scenes[each].name, scenes[each].help);
            return true;
        }
    }
    return false;
}

int main(int argc, char **argv)
{
    if (inform(argc, argv))
        return 0;
    static bench self; /* too large for some stacks */
    terrain_error error = {0};
    int status = 2;
    if (parse(&self, argc, argv, &error) == TERRAIN_OK)
        status = measure(&self, &error) != TERRAIN_OK;
    if (status != 0)
        fprintf(stderr, "terrain-bench: %s\n", error.message);
    terrain_renderer_destroy(self.state.renderer);
    headless_close(&self.target);
    terrain_world_destroy(self.world);
    return status;
}
