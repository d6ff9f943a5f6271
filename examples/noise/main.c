/* terrain-noise: the noise module in a program's own fragment shader, with no world or renderer. */
#include <glad/gles2.h>

#include "arguments.h"
#include "failure.h"
#include "shader_program.h"
#include "sketch.h"

#include <math.h>
#include <string.h>

static const char help[] =
    "Usage: terrain-noise [OPTION...]\n"
    "A heightmap to zoom into. The arrows move, W and S zoom, 1 to 4 choose the noise.\n\n"
    "  --noise KIND        simplex, gradient, value or worley\n"
    "  --seed N            choose another map\n"
    "  --zoom N            magnify it, 1 to 1000 times\n" SKETCH_HELP;

/* In the order of GLSL's TERRAIN_NOISE_ constants. */
static const char *const kinds[] = {"simplex", "gradient", "value", "worley", NULL};

#define MOST_ZOOM 1000 /* beyond it, neighbouring pixels round to the same float */
#define FARTHEST 8.0   /* wavelengths from the origin, for the same reason */

typedef struct map {
    render_options options;
    uint32_t kind, seed, program;
    double center[2], zoom;
} map;

static terrain_result parse(void *user, int argc, char **argv, int *index, terrain_error *error)
{
    (void)argc;
    map *self = user;
    const char *option = argv[*index], *word = argv[++*index];
    if (strcmp(option, "--noise") == 0)
        return argument_choice(option, word, kinds, &self->kind, error);
    if (strcmp(option, "--seed") == 0)
        return argument_whole_number(option, word, 0, UINT32_MAX, &self->seed, error);
    if (strcmp(option, "--zoom") != 0)
        return FAILURE(error, TERRAIN_ERROR_ARGUMENT, "unknown option %s; see --help", option);
    uint32_t zoom;
    TRY(argument_whole_number(option, word, 1, MOST_ZOOM, &zoom, error));
    self->zoom = zoom;
    return TERRAIN_OK;
}

static terrain_result start(void *user, terrain_gl_loader loader, terrain_error *error)
{
    static const char vertex[] = {
#include "screen.vert.inc"
    };
    static const char fragment[] = {
#include "map.frag.inc"
    };
    (void)loader;
    map *self = user;
    terrain_modules_config config = terrain_modules_defaults();
    config.modules = TERRAIN_MODULE_NOISE;
    terrain_modules *noise;
    TRY(terrain_modules_create(NULL, &config, &noise, error));
    const terrain_result result =
        shader_program_build(noise, vertex, fragment, &self->program, error);
    terrain_modules_destroy(noise);
    return result;
}

static double axis(const sketch_frame *frame, int less, int more)
{
    return (glfwGetKey(frame->window, more) - glfwGetKey(frame->window, less)) * frame->elapsed;
}

static void steer(map *self, const sketch_frame *frame)
{
    const double moves[2] = {axis(frame, GLFW_KEY_LEFT, GLFW_KEY_RIGHT),
                             axis(frame, GLFW_KEY_DOWN, GLFW_KEY_UP)};
    for (int i = 0; i < 2; i++)
        self->center[i] =
            fmin(fmax(self->center[i] + 2 * moves[i] / self->zoom, -FARTHEST), FARTHEST);
    self->zoom = fmin(fmax(self->zoom * exp(axis(frame, GLFW_KEY_S, GLFW_KEY_W)), 1), MOST_ZOOM);
    for (uint32_t kind = 0; kinds[kind]; kind++)
        if (glfwGetKey(frame->window, GLFW_KEY_1 + (int)kind))
            self->kind = kind;
}

static terrain_result draw(void *user, const sketch_frame *frame, terrain_error *error)
{
    (void)error;
    map *self = user;
    if (frame->window)
        steer(self, frame);
    const float reach = (float)(1.5 / self->zoom);
    glViewport(0, 0, (GLsizei)frame->width, (GLsizei)frame->height);
    glUseProgram(self->program);
    glUniform4f(0, (float)self->center[0], (float)self->center[1],
                reach * (float)frame->width / (float)frame->height, reach);
    glUniform1i(1, (GLint)self->kind);
    glUniform1ui(2, self->seed);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return TERRAIN_OK;
}

int main(int argc, char **argv)
{
    map self = {.options = render_options_defaults(), .zoom = 1};
    self.options.quality_given = true; /* there is no renderer to lower it for */
    const sketch example = {"terrain-noise", help, &self, &self.options, parse, start, draw, NULL};
    return sketch_main(&example, argc, argv);
}
