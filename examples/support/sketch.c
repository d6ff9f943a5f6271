#include <glad/gles2.h>

#include "arguments.h"
#include "clock.h"
#include "failure.h"
#include "headless.h"
#include "screenshot.h"
#include "sketch.h"

#include <stdio.h>
#include <string.h>

typedef struct shell {
    const sketch *example;
    bool help, version, headless;
    const char *screenshot;
    GLFWwindow *window;
    headless target;
} shell;

static terrain_result parse(shell *self, int argc, char **argv, terrain_error *error)
{
    render_options *options = self->example->options;
    options->samples = 1;
    for (int i = 1; i < argc; i++) {
        const char *option = argv[i];
        if (strcmp(option, "--help") == 0)
            self->help = true;
        else if (strcmp(option, "--version") == 0)
            self->version = true;
        else if (strcmp(option, "--headless") == 0)
            self->headless = true;
        else if (strcmp(option, "--size") == 0)
            TRY(argument_size(option, argv[++i], &options->width, &options->height, error));
        else if (strcmp(option, "--screenshot") == 0)
            TRY(argument_text(option, argv[++i], &self->screenshot, error));
        else
            TRY(self->example->parse(self->example->self, argc, argv, &i, error));
    }
    if (self->screenshot && !self->headless)
        return FAILURE(error, TERRAIN_ERROR_ARGUMENT, "--screenshot needs --headless");
    return self->screenshot ? screenshot_check_name(self->screenshot, error) : TERRAIN_OK;
}

static terrain_result run_headless(shell *self, terrain_error *error)
{
    const sketch *example = self->example;
    headless *target = &self->target;
    TRY(headless_open(target, error));
    render_options_fit_context(example->options);
    TRY(headless_resize(target, example->options->width, example->options->height, 1, error));
    TRY(example->start(example->self, headless_get_proc_address, error));
    const sketch_frame frame = {
        .framebuffer = target->framebuffer, .width = target->width, .height = target->height};
    TRY(example->draw(example->self, &frame, error));
    const GLenum fault = glGetError();
    if (fault != GL_NO_ERROR)
        return FAILURE(error, TERRAIN_ERROR_UNSUPPORTED, "OpenGL reports error 0x%x", fault);
    return self->screenshot ? headless_screenshot(target, self->screenshot, error) : TERRAIN_OK;
}

static terrain_result run_in_window(shell *self, terrain_error *error)
{
    const sketch *example = self->example;
    TRY(window_open(example->name, "--headless", example->options, &self->window, error));
    TRY(example->start(example->self, glfwGetProcAddress, error));
    const double start = clock_seconds();
    sketch_frame frame = {.window = self->window};
    while (!glfwWindowShouldClose(self->window) && !glfwGetKey(self->window, GLFW_KEY_ESCAPE)) {
        if (!window_size(self->window, &frame.width, &frame.height)) {
            glfwWaitEvents();
            continue;
        }
        frame.elapsed = clock_seconds() - start - frame.time;
        frame.time += frame.elapsed;
        TRY(example->draw(example->self, &frame, error));
        glfwSwapBuffers(self->window);
        glfwPollEvents();
    }
    return TERRAIN_OK;
}

int sketch_main(const sketch *example, int argc, char **argv)
{
    shell self = {.example = example};
    terrain_error error;
    terrain_result result = parse(&self, argc, argv, &error);
    if (result == TERRAIN_OK && self.help)
        fputs(example->help, stdout);
    else if (result == TERRAIN_OK && self.version)
        printf("%s %s\n", example->name, terrain_version());
    else if (result == TERRAIN_OK)
        result = self.headless ? run_headless(&self, &error) : run_in_window(&self, &error);

    if (example->stop)
        example->stop(example->self);
    window_close(self.window);
    headless_close(&self.target);
    if (result == TERRAIN_OK)
        return 0;
    fprintf(stderr, "%s: %s\n", example->name, error.message);
    return result == TERRAIN_ERROR_ARGUMENT ? 2 : 1;
}
