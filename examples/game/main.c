/* terrain-game. Exits with 2 for a mistake in the command line, and 1 for any other failure. */
#include "arguments.h"
#include "clock.h"
#include "failure.h"
#include "frame.h"
#include "headless.h"
#include "props.h"
#include "screenshot.h"
#include "script.h"
#include "window.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const char help[] =
    "Usage: terrain-game [WORLD] [OPTION...]\n"
    "Roll a ball over the hills. W and S roll, A and D turn, Space blasts a crater, F throws\n"
    "a float, and Esc quits. The world `highlands` has woods and rivers.\n\n" WORLD_OPTIONS_HELP
        RENDER_OPTIONS_HELP "  --start X,Z         put the ball there, instead of in a meadow\n"
    "  --script FILE       play without a display; each line is seconds, then keys from WSADBF\n"
    "  --screenshot FILE   save the script's last frame\n"
    "  --help, --version\n";

#define LONGEST_FRAME 0.1 /* seconds; below that rate the game slows down */

enum {
    STEPS_PER_UPDATE = 30 /* of the renderer in a script, which lays the ball's trail */
};

typedef struct program {
    world_options world_options;
    render_options render_options;
    const char *script_path, *screenshot_path;
    double start[2];
    bool start_given, help, version;

    terrain_world *world;
    game game;
    script script;
    GLFWwindow *window;
    char title[64];
    headless target;
    terrain_renderer *renderer;
    props props;
    terrain_pusher pusher;
} program;

static terrain_result parse(program *self, int argc, char **argv, terrain_error *error)
{
    self->render_options = render_options_defaults();
    for (int i = 1; i < argc; i++) {
        const char *option = argv[i];
        int taken = world_options_parse(&self->world_options, argc, argv, &i, error);
        taken = taken ? taken : render_options_parse(&self->render_options, argv, &i, error);
        if (taken < 0)
            return error->code;
        if (taken)
            continue;
        self->start_given |= strcmp(option, "--start") == 0;
        if (strcmp(option, "--help") == 0)
            self->help = true;
        else if (strcmp(option, "--start") == 0)
            TRY(argument_numbers(option, argv[++i], "X,Z", ',', self->start, 2, error));
        else if (strcmp(option, "--version") == 0)
            self->version = true;
        else if (strcmp(option, "--script") == 0)
            TRY(argument_text(option, argv[++i], &self->script_path, error));
        else if (strcmp(option, "--screenshot") == 0)
            TRY(argument_text(option, argv[++i], &self->screenshot_path, error));
        else
            return FAILURE(error, TERRAIN_ERROR_ARGUMENT, "unknown option %s; see --help", option);
    }
    if (self->screenshot_path && !self->script_path)
        return FAILURE(error, TERRAIN_ERROR_ARGUMENT, "--screenshot needs --script");
    return self->screenshot_path ? screenshot_check_name(self->screenshot_path, error) : TERRAIN_OK;
}

static terrain_result start_drawing(program *self, terrain_gl_loader loader, terrain_error *error)
{
    terrain_renderer_config config;
    TRY(render_options_config(&self->render_options, &self->world_options, loader, &config, error));
    TRY(terrain_renderer_create(self->world, &config, &self->renderer, error));
    return props_create(&self->props, self->renderer, error);
}

/* The chase camera's view, in which the ball parts the grass. */
static terrain_view make_view(program *self, uint32_t width, uint32_t height)
{
    const camera eye = game_camera(&self->game);
    terrain_view view = camera_view(&eye, self->world, width, height, self->game.time);
    for (int i = 0; i < 3; i++)
        self->pusher.position[i] =
            (float)(dBodyGetPosition(self->game.physics.balls[0].body)[i] - view.origin[i]);
    self->pusher.radius = (float)(1.5 * BALL_RADIUS);
    view.pushers = &self->pusher;
    view.pusher_count = 1;
    return view;
}

static terrain_result draw(program *self, const terrain_view *view, terrain_error *error)
{
    TRY(terrain_renderer_update(self->renderer, view, error));
    /* The props come first, since water blends over them. A window's framebuffer is 0. */
    TRY(props_draw(&self->props, &self->game, view, self->target.framebuffer, error));
    return terrain_renderer_draw(self->renderer, view, TERRAIN_LAYER_ALL, error);
}

static unsigned read_keys(GLFWwindow *window)
{
    static const int codes[] = {GLFW_KEY_W, GLFW_KEY_S,     GLFW_KEY_A,
                                GLFW_KEY_D, GLFW_KEY_SPACE, GLFW_KEY_F};
    unsigned keys = 0;
    for (size_t i = 0; i < sizeof codes / sizeof *codes; i++)
        keys |= (unsigned)(glfwGetKey(window, codes[i]) == GLFW_PRESS) << i;
    return keys;
}

static void show_score(program *self)
{
    char title[sizeof self->title];
    snprintf(title, sizeof title, "terrain-game: rolled %.0f m, craters %u", self->game.rolled,
             self->game.craters);
    if (strcmp(title, self->title) != 0)
        glfwSetWindowTitle(self->window, memcpy(self->title, title, sizeof title));
}

static terrain_result play_in_window(program *self, terrain_error *error)
{
    TRY(window_open("terrain-game", "--script", &self->render_options, &self->window, error));
    TRY(start_drawing(self, glfwGetProcAddress, error));
    glfwSetInputMode(self->window, GLFW_STICKY_KEYS, GLFW_TRUE);
    double played_until = clock_seconds();
    while (!glfwWindowShouldClose(self->window) && !glfwGetKey(self->window, GLFW_KEY_ESCAPE)) {
        const double now = clock_seconds();
        played_until = fmax(played_until, now - LONGEST_FRAME);
        while (played_until < now) {
            TRY(game_step(&self->game, read_keys(self->window), error));
            played_until += GAME_STEP;
        }
        uint32_t width, height;
        if (!window_size(self->window, &width, &height)) {
            glfwWaitEvents();
            continue;
        }
        const terrain_view view = make_view(self, width, height);
        TRY(draw(self, &view, error));
        show_score(self);
        glfwSwapBuffers(self->window);
        glfwPollEvents();
    }
    return TERRAIN_OK;
}

static terrain_result play_move(program *self, script_move move, terrain_error *error)
{
    for (int step = 0; step * GAME_STEP < move.seconds; step++) {
        TRY(game_step(&self->game, move.keys, error));
        if (self->renderer && step % STEPS_PER_UPDATE == 0) {
            const terrain_view view = make_view(self, self->target.width, self->target.height);
            TRY(terrain_renderer_update(self->renderer, &view, error));
        }
    }
    return TERRAIN_OK;
}

/* Without a screenshot to take, it needs no OpenGL. */
static terrain_result play_script(program *self, terrain_error *error)
{
    render_options *picture = &self->render_options;
    TRY(script_load(self->script_path, &self->script, error));
    if (self->screenshot_path) {
        TRY(headless_open(&self->target, error));
        render_options_fit_context(picture);
        TRY(headless_resize(&self->target, picture->width, picture->height,
                            render_options_samples(picture), error));
        TRY(start_drawing(self, headless_get_proc_address, error));
    }
    for (size_t i = 0; i < self->script.count; i++)
        TRY(play_move(self, self->script.moves[i], error));
    if (!self->screenshot_path)
        return TERRAIN_OK;
    const terrain_view view = make_view(self, picture->width, picture->height);
    TRY(frame_settle(self->renderer, &view, error));
    TRY(draw(self, &view, error));
    return headless_screenshot(&self->target, self->screenshot_path, error);
}

static terrain_result play(program *self, terrain_error *error)
{
    TRY(world_options_open(&self->world_options, &self->world, error));
    TRY(game_open(&self->game, self->world, self->start_given ? self->start : NULL, error));
    TRY(self->script_path ? play_script(self, error) : play_in_window(self, error));
    printf("rolled %.0f m, craters %u, trees %zu, sank at most %.0f cm, drifted %.0f m\n",
           self->game.rolled, self->game.craters, self->game.tree_count, 100 * self->game.deepest,
           game_drift(&self->game));
    return TERRAIN_OK;
}

int main(int argc, char **argv)
{
    static program self;
    terrain_error error;
    terrain_result result = parse(&self, argc, argv, &error);
    if (result == TERRAIN_OK && self.help)
        fputs(help, stdout);
    else if (result == TERRAIN_OK && self.version)
        printf("terrain-game %s\n", terrain_version());
    else if (result == TERRAIN_OK)
        result = play(&self, &error);

    props_destroy(&self.props);
    terrain_renderer_destroy(self.renderer);
    window_close(self.window);
    headless_close(&self.target);
    game_close(&self.game);
    terrain_world_destroy(self.world);
    if (result == TERRAIN_OK)
        return 0;
    fprintf(stderr, "terrain-game: %s\n", error.message);
    return result == TERRAIN_ERROR_ARGUMENT ? 2 : 1;
}
