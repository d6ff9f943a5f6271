#include "render_options.h"

#include "arguments.h"
#include "failure.h"

#include <glad/gles2.h>
#include <stdio.h>
#include <string.h>

const char *const render_quality_names[] = {"low", "medium", "high", "ultra", NULL};

render_options render_options_defaults(void)
{
    return (render_options){.quality = TERRAIN_QUALITY_HIGH, .width = 1280, .height = 720};
}

int render_options_parse(render_options *options, char **argv, int *index, terrain_error *error)
{
    const char *option = argv[*index], *word = argv[*index + 1];
    terrain_result result;
    if (strcmp(option, "--quality") == 0) {
        uint32_t quality = options->quality;
        result = argument_choice(option, word, render_quality_names, &quality, error);
        options->quality = (terrain_quality)quality;
        options->quality_given = true;
    } else if (strcmp(option, "--size") == 0) {
        result = argument_size(option, word, &options->width, &options->height, error);
    } else if (strcmp(option, "--samples") == 0) {
        result = argument_whole_number(option, word, 1, 16, &options->samples, error);
    } else {
        return 0;
    }
    ++*index;
    return result == TERRAIN_OK ? 1 : -1;
}

void render_options_fit_context(render_options *options)
{
    static const char *const software[] = {"llvmpipe", "softpipe", "SwiftShader", "Basic Render"};
    const char *name = (const char *)glGetString(GL_RENDERER);
    if (options->quality_given || !name)
        return;
    for (size_t i = 0; i < sizeof software / sizeof *software; i++) {
        if (strstr(name, software[i])) {
            options->quality = TERRAIN_QUALITY_LOW;
            printf("%s is a software renderer, so the quality is low; --quality overrides that\n",
                   name);
            return;
        }
    }
}

uint32_t render_options_samples(const render_options *options)
{
    if (options->samples)
        return options->samples;
    return options->quality >= TERRAIN_QUALITY_HIGH ? 4 : 1;
}

terrain_result render_options_config(const render_options *options, const world_options *settings,
                                     terrain_gl_loader loader, terrain_renderer_config *config,
                                     terrain_error *error)
{
    terrain_renderer_config changed = terrain_renderer_defaults(options->quality);
    changed.get_proc_address = loader;
    for (int i = 0; i < settings->setting_count; i++) {
        const char *setting = settings->settings[i];
        if (strncmp(setting, "render.", strlen("render.")) != 0)
            continue;
        const size_t length = strcspn(setting, "=");
        char key[128];
        snprintf(key, sizeof key, "%.*s", (int)length, setting);
        TRY(terrain_renderer_config_set(&changed, key, setting + length + 1, error));
    }
    *config = changed;
    return TERRAIN_OK;
}
