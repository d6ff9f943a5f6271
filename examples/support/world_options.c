#include "world_options.h"

#ifdef WITH_IMPORT
#include <terrain/import.h>
#define IMPORTER terrain_import_formats()
#else
#define IMPORTER NULL
#endif

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

static int refuse(terrain_error *error, const char *word, const char *cause)
{
    if (error) {
        error->code = TERRAIN_ERROR_ARGUMENT;
        snprintf(error->message, sizeof error->message, "%s: %s", word, cause);
    }
    return -1;
}

int world_options_parse(world_options *options, int argc, char **argv, int *index,
                        terrain_error *error)
{
    const char *word = argv[*index];
    if (word[0] != '-') {
        if (options->name)
            return refuse(error, word, "only one WORLD can be given");
        options->name = word;
        return 1;
    }
    const bool is_seed = strcmp(word, "--seed") == 0;
    if (!is_seed && strcmp(word, "--set") != 0)
        return 0;
    if (*index + 1 == argc)
        return refuse(error, word, "a value must follow");
    const char *value = argv[++*index];
    if (is_seed) {
        options->seed = value;
        return 1;
    }
    if (!strchr(value, '='))
        return refuse(error, value, "--set takes section.key=value");
    if (options->setting_count == sizeof options->settings / sizeof *options->settings)
        return refuse(error, word, "at most 64 can be given; put the rest in a world file");
    options->settings[options->setting_count++] = value;
    return 1;
}

/* As in a world file, a layer that is given a file becomes a heightmap. */
static terrain_result apply_setting(terrain_world_config *config, const char *setting,
                                    terrain_error *error)
{
    const size_t length = strcspn(setting, "="), section = strcspn(setting, ".=");
    const char *value = setting + length + 1;
    char key[128];
    if (strncmp(setting, "render.", strlen("render.")) == 0)
        return TERRAIN_OK;
    if (*value && strncmp(setting, "layer", strlen("layer")) == 0 &&
        strncmp(setting + section, ".file=", strlen(".file=")) == 0) {
        snprintf(key, sizeof key, "%.*s.source", (int)section, setting);
        terrain_world_config_set(config, key, "heightmap", NULL); /* a bad section fails below */
    }
    snprintf(key, sizeof key, "%.*s", (int)length, setting);
    return terrain_world_config_set(config, key, value, error);
}

static terrain_result apply_settings(terrain_world_config *config, void *user, terrain_error *error)
{
    const world_options *options = user;
    terrain_result result = TERRAIN_OK;
    if (options->seed)
        result = terrain_world_config_set(config, "world.seed", options->seed, error);
    for (int i = 0; i < options->setting_count && result == TERRAIN_OK; i++)
        result = apply_setting(config, options->settings[i], error);
    return result;
}

static bool is_preset(const char *name)
{
    terrain_world_config config;
    return terrain_preset_get(name, &config, NULL) == TERRAIN_OK;
}

/* A file comes before a preset of its name, and that before a folder. */
static bool is_path(const char *name)
{
    struct stat status;
    return strpbrk(name, "./\\*") ||
           (stat(name, &status) == 0 && (!S_ISDIR(status.st_mode) || !is_preset(name)));
}

typedef struct loading {
    time_t start;
    bool shown;
} loading;

/* Quick loads stay silent. */
static void print_progress(const char *file, float share, void *user)
{
    loading *state = user;
    if (!state->shown && (share == 1.0f || difftime(time(NULL), state->start) < 2.0))
        return;
    fprintf(stderr, "\rloading %s: %3.0f%%%s", file, 100.0 * share, share == 1.0f ? "\n" : "");
    state->shown = share < 1.0f;
}

static void print_remark(const char *message, void *user)
{
    (void)user;
    fprintf(stderr, "note: %s\n", message);
}

terrain_result world_options_open(const world_options *options, terrain_world **world,
                                  terrain_error *error)
{
    const terrain_logger logger = {.write = print_remark};
    const char *name = options->name ? options->name : terrain_preset_name(0);
    loading state = {time(NULL), false};
    const terrain_progress progress = {print_progress, &state};
    if (options->name && is_path(name)) {
        terrain_load_options load = terrain_load_defaults();
        load.path = name;
        load.adjust = apply_settings;
        load.user = (void *)options;
        load.logger = logger;
        load.importer = IMPORTER;
        load.progress = progress;
        load.as_place = options->as_place;
        return terrain_world_load_with(&load, world, error);
    }
    *world = NULL;
    terrain_world_config config;
    terrain_result result = terrain_preset_get(name, &config, error);
    config.logger = logger;
    config.importer = IMPORTER;
    config.progress = progress;
    if (result == TERRAIN_OK)
        result = apply_settings(&config, (void *)options, error);
    return result == TERRAIN_OK ? terrain_world_create(&config, world, error) : result;
}
