/* Draws real frames in every pass and fails on any OpenGL error, so that a driver sees the
 * library's shaders and calls. It looks at no pixel, and so also runs on drivers with no GPU.
 *
 *   tour [WORLD] [--quality Q] [--set KEY=VALUE]... [--every-setting] [--every-preset]
 *
 * The last two also build the programs for each of the renderer's choices and switches, and for
 * each preset in both height modes. With either, no shader is run.
 */
#include "camera.h"
#include "failure.h"
#include "frame.h"
#include "headless.h"
#include "render_options.h"

#include <glad/gles2.h>
#include <stdio.h>
#include <string.h>

enum {
    SIZE = 64,
    FRAMES = 3
};

static void skip(void)
{
}

/* A software driver spends most of its time turning shaders into code when they first run. */
static terrain_gl_function load_without_running(const char *name)
{
    const bool runs = strstr(name, "glDrawArrays") || strstr(name, "glDrawElements") ||
                      strstr(name, "glDispatchCompute");
    return runs ? skip : headless_get_proc_address(name);
}

/* The camera and a body that pushes grass move on a little each frame. */
static terrain_result draw_pass(const terrain_world *world, terrain_renderer *renderer,
                                terrain_pass pass, terrain_error *error)
{
    const terrain_pusher body = {.position = {0, -1.5f, -3}, .radius = 0.5f};
    for (int frame = 0; frame < FRAMES; frame++) {
        const camera eye = camera_at(world, (camera_pose){0, -frame, CAMERA_EYE_HEIGHT, 0, -10});
        terrain_view view = camera_view(&eye, world, SIZE, SIZE, frame);
        view.pass = pass;
        view.pushers = &body;
        view.pusher_count = 1;
        TRY(frame_settle(renderer, &view, error));
        TRY(frame_draw(renderer, &view, error));
        glFinish();
    }
    const GLenum fault = glGetError();
    if (fault != GL_NO_ERROR)
        return FAILURE(error, TERRAIN_ERROR_UNSUPPORTED, "OpenGL error 0x%x in pass %d", fault,
                       (int)pass);
    return TERRAIN_OK;
}

static terrain_result draw_passes(const terrain_world *world, terrain_renderer *renderer,
                                  terrain_error *error)
{
    TRY(draw_pass(world, renderer, TERRAIN_PASS_FORWARD, error));
    TRY(draw_pass(world, renderer, TERRAIN_PASS_DEPTH, error));
    TRY(draw_pass(world, renderer, TERRAIN_PASS_GBUFFER, error));

    static const uint8_t grey[4] = {128, 128, 128, 255};
    const terrain_image image = {.pixels = grey, .width = 1, .height = 1};
    TRY(terrain_renderer_set_material(renderer, 0, &image, &image, 1, error));
    TRY(terrain_renderer_set_overlay(renderer, &image, (terrain_region){0, 0, 1, 1}, error));
    return draw_pass(world, renderer, TERRAIN_PASS_FORWARD, error);
}

static terrain_result build_programs(const terrain_world *world, terrain_renderer *renderer,
                                     terrain_error *error)
{
    (void)world;
    terrain_prepare_options options = terrain_prepare_defaults();
    options.passes =
        1 << TERRAIN_PASS_FORWARD | 1 << TERRAIN_PASS_DEPTH | 1 << TERRAIN_PASS_GBUFFER;
    options.readback = true;
    float progress = 0;
    while (progress < 1)
        TRY(terrain_renderer_prepare(renderer, &options, &progress, error));
    return TERRAIN_OK;
}

static terrain_result visit(const terrain_world *world, const terrain_renderer_config *config,
                            terrain_result (*work)(const terrain_world *, terrain_renderer *,
                                                   terrain_error *),
                            terrain_error *error)
{
    terrain_renderer *renderer;
    TRY(terrain_renderer_create(world, config, &renderer, error));
    const terrain_result result = work(world, renderer, error);
    terrain_renderer_destroy(renderer);
    return result;
}

/* Visits each other value that a choice or a switch can take. */
static terrain_result vary_setting(const terrain_world *world, const terrain_renderer_config *base,
                                   const terrain_setting *setting, terrain_error *error)
{
    static const char *const switches[] = {"false", "true", NULL};
    const char *const *values = setting->type == TERRAIN_SETTING_BOOL ? switches : setting->choices;
    char key[128], current[128];
    snprintf(key, sizeof key, "render.%s", setting->name);
    TRY(terrain_renderer_config_get(base, key, current, sizeof current, error));
    for (; values && *values; values++) {
        if (strcmp(*values, current) == 0)
            continue;
        printf("  %s=%s\n", key, *values);
        terrain_renderer_config config = *base;
        TRY(terrain_renderer_config_set(&config, key, *values, error));
        TRY(visit(world, &config, build_programs, error));
    }
    return TERRAIN_OK;
}

static terrain_result vary_settings(const terrain_world *world, const terrain_renderer_config *base,
                                    terrain_error *error)
{
    const terrain_section *section;
    for (uint32_t i = 0; (section = terrain_renderer_section(i)); i++)
        for (size_t row = 0; row < section->setting_count; row++)
            TRY(vary_setting(world, base, &section->settings[row], error));
    return TERRAIN_OK;
}

static terrain_result visit_both_modes(const terrain_world *world, terrain_renderer_config config,
                                       terrain_error *error)
{
    config.height_mode = TERRAIN_HEIGHT_CACHED;
    TRY(visit(world, &config, build_programs, error));
    config.height_mode = TERRAIN_HEIGHT_DIRECT;
    return visit(world, &config, build_programs, error);
}

static terrain_result visit_hole(terrain_world *world, terrain_renderer_config config,
                                 terrain_error *error)
{
    puts("  a hole");
    terrain_edit hole = terrain_edit_defaults();
    hole.kind = TERRAIN_EDIT_HOLE;
    hole.z = -10;
    TRY(terrain_world_add_edit(world, &hole, NULL, error));
    return visit_both_modes(world, config, error);
}

static terrain_result visit_presets(terrain_renderer_config config, terrain_error *error)
{
    for (uint32_t i = 0; terrain_preset_name(i); i++) {
        printf("  %s\n", terrain_preset_name(i));
        terrain_world *world;
        TRY(world_options_open(&(world_options){.name = terrain_preset_name(i)}, &world, error));
        const terrain_result result = visit_both_modes(world, config, error);
        terrain_world_destroy(world);
        TRY(result);
    }
    return TERRAIN_OK;
}

typedef struct tour {
    world_options world_options;
    render_options render_options;
    bool every_setting, every_preset;
    terrain_world *world;
    headless target;
} tour;

static terrain_result run(tour *state, int argc, char **argv, terrain_error *error)
{
    for (int i = 1; i < argc; i++) {
        int taken = world_options_parse(&state->world_options, argc, argv, &i, error);
        taken = taken ? taken : render_options_parse(&state->render_options, argv, &i, error);
        if (taken < 0)
            return error->code;
        if (taken)
            continue;
        if (strcmp(argv[i], "--every-setting") == 0)
            state->every_setting = true;
        else if (strcmp(argv[i], "--every-preset") == 0)
            state->every_preset = true;
        else
            return FAILURE(error, TERRAIN_ERROR_ARGUMENT, "%s: no such option", argv[i]);
    }
    terrain_renderer_config config;
    TRY(render_options_config(&state->render_options, &state->world_options,
                              headless_get_proc_address, &config, error));
    if (state->every_setting || state->every_preset)
        config.get_proc_address = load_without_running;
    TRY(world_options_open(&state->world_options, &state->world, error));
    TRY(headless_open(&state->target, error));
    TRY(headless_resize(&state->target, SIZE, SIZE, 1, error));
    printf("%s, %s\n", (const char *)glGetString(GL_RENDERER),
           render_quality_names[state->render_options.quality]);

    TRY(visit(state->world, &config, draw_passes, error));
    if (state->every_setting) {
        TRY(vary_settings(state->world, &config, error));
        TRY(visit_hole(state->world, config, error));
    }
    return state->every_preset ? visit_presets(config, error) : TERRAIN_OK;
}

int main(int argc, char **argv)
{
    tour state = {.render_options = render_options_defaults()};
    terrain_error error = {0};
    const terrain_result result = run(&state, argc, argv, &error);
    headless_close(&state.target);
    terrain_world_destroy(state.world);
    if (result != TERRAIN_OK)
        printf("tour: %s\n", error.message);
    return result != TERRAIN_OK;
}
