#include "interactive.h"

#include "clock.h"
#include "failure.h"
#include "screenshot.h"

#include <math.h>

#define LONGEST_FRAME 0.25 /* seconds; a stall does not throw the camera across the land */
#define LOOK_RATE 0.15     /* degrees for each screen unit that the mouse is dragged */

typedef struct session {
    viewer *viewer;
    GLFWwindow *window;
    bool looking; /* a drag is turning the camera */
    double cursor[2];
} session;

static void print_camera(viewer *self)
{
    const camera *eye = &self->pilot.eye;
    const double x = eye->position[0], z = eye->position[2];
    viewer_say(self, "--camera %.2f,%.2f,%.2f,%.1f,%.1f", x, z,
               eye->position[1] - terrain_world_height(self->world, x, z), eye->yaw, eye->pitch);
}

static void toggle_mode(viewer *self, pilot_mode mode)
{
    pilot_set_mode(&self->pilot, self->pilot.mode == mode ? PILOT_FLY : mode);
    viewer_say(self, "camera: %s", pilot_mode_names[self->pilot.mode]);
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers)
{
    (void)scancode;
    (void)modifiers;
    session *self = glfwGetWindowUserPointer(window);
    if (action != GLFW_PRESS)
        return;
    switch (key) {
    case GLFW_KEY_ESCAPE:
        glfwSetWindowShouldClose(window, GLFW_TRUE);
        break;
    case GLFW_KEY_F:
        toggle_mode(self->viewer, PILOT_FLYOVER);
        break;
    case GLFW_KEY_G:
        toggle_mode(self->viewer, PILOT_WALK);
        break;
    case GLFW_KEY_V:
        viewer_choose_show(self->viewer, (self->viewer->settings.show + 1) % TERRAIN_SHOW_OVERLAY);
        break;
    case GLFW_KEY_N:
        viewer_new_seed(self->viewer);
        break;
    case GLFW_KEY_C:
        print_camera(self->viewer);
        break;
    default:
        break;
    }
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers)
{
    (void)modifiers;
    (void)button;
    session *self = glfwGetWindowUserPointer(window);
    self->looking = action == GLFW_PRESS;
    glfwSetInputMode(window, GLFW_CURSOR,
                     self->looking ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    glfwGetCursorPos(window, &self->cursor[0], &self->cursor[1]);
}

static void on_scroll(GLFWwindow *window, double across, double up)
{
    (void)across;
    session *self = glfwGetWindowUserPointer(window);
    double *pace = &self->viewer->pilot.pace;
    *pace = fmin(fmax(*pace * pow(1.25, up), 0.1), 10);
}

static double axis(GLFWwindow *window, int negative, int positive)
{
    return (glfwGetKey(window, positive) == GLFW_PRESS) -
           (glfwGetKey(window, negative) == GLFW_PRESS);
}

static pilot_input read_input(session *self)
{
    GLFWwindow *window = self->window;
    pilot_input input = {
        .right = axis(window, GLFW_KEY_A, GLFW_KEY_D),
        .up = axis(window, GLFW_KEY_Q, GLFW_KEY_E),
        .forward = axis(window, GLFW_KEY_S, GLFW_KEY_W),
        .hurry =
            glfwGetKey(window, GLFW_KEY_LEFT_SHIFT) || glfwGetKey(window, GLFW_KEY_RIGHT_SHIFT),
    };
    const double last[2] = {self->cursor[0], self->cursor[1]};
    glfwGetCursorPos(window, &self->cursor[0], &self->cursor[1]);
    if (self->looking) {
        input.turn = (self->cursor[0] - last[0]) * LOOK_RATE;
        input.tilt = (last[1] - self->cursor[1]) * LOOK_RATE;
    }
    return input;
}

terrain_result interactive_run(viewer *shown, GLFWwindow *window, terrain_error *error)
{
    TRY(viewer_start(shown, glfwGetProcAddress, error));
    session self = {.viewer = shown, .window = window};
    glfwSetWindowUserPointer(window, &self);
    glfwSetKeyCallback(window, on_key);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetScrollCallback(window, on_scroll);
    const viewer_options *options = &shown->options;
    double before = clock_seconds();
    for (uint64_t frame = 1;; frame++) {
        uint32_t width, height;
        glfwPollEvents();
        while (!window_size(window, &width, &height) && !glfwWindowShouldClose(window))
            glfwWaitEvents();
        if (width == 0 || height == 0)
            return TERRAIN_OK;
        const double now = clock_seconds(), seconds = fmin(now - before, LONGEST_FRAME);
        before = now;
        pilot_advance(&shown->pilot, shown->world, read_input(&self), seconds);
        shown->time += seconds;
        const bool last = frame == options->frames || glfwWindowShouldClose(window);
        TRY(viewer_draw(shown, width, height, last && options->screenshot, error));
        if (last)
            return options->screenshot ? screenshot_save(options->screenshot, width, height, error)
                                       : TERRAIN_OK;
        glfwSwapBuffers(window);
    }
}
