#include "interactive.h"

#include "clock.h"
#include "failure.h"
#include "inspector.h"
#include "screenshot.h"

#include <glad/gles2.h>
#include <math.h>

#define LONGEST_FRAME 0.25 /* seconds; a stall does not throw the camera across the land */
#define LOOK_RATE 0.15     /* degrees for each screen unit that the mouse is dragged */

typedef enum drag {
    DRAG_NONE,
    DRAG_LOOK,
    DRAG_BRUSH
} drag;

typedef struct controls {
    GLFWwindow *window;
    editor edited;
    inspector *panel;
    bool panel_hidden;
    inspector_claims claims;
    bool saving;     /* S went down with Ctrl, so it is no step back */
    bool clicked[2]; /* the left and the right button went down since the last frame */
    drag drag;
    double cursor[2];
} controls;

static void print_camera(viewer *shown)
{
    const camera *eye = &shown->pilot.eye;
    const double x = eye->position[0], z = eye->position[2];
    viewer_say(shown, "--camera %.2f,%.2f,%.2f,%.1f,%.1f", x, z,
               eye->position[1] - terrain_world_height(shown->world, x, z), eye->yaw, eye->pitch);
}

static void toggle_mode(viewer *shown, pilot_mode mode)
{
    pilot_set_mode(&shown->pilot, shown->pilot.mode == mode ? PILOT_FLY : mode);
    viewer_say(shown, "camera: %s", pilot_mode_names[shown->pilot.mode]);
}

static void next_show(viewer *shown)
{
    const terrain_show last =
        viewer_has_plates(shown) ? TERRAIN_SHOW_OVERLAY : TERRAIN_SHOW_WIREFRAME;
    viewer_choose_show(shown, (shown->settings.show + 1) % (last + 1));
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers)
{
    (void)scancode;
    controls *self = glfwGetWindowUserPointer(window);
    editor *edited = &self->edited;
    viewer *shown = edited->shown;
    if (action != GLFW_PRESS || self->claims.keyboard)
        return;
    switch (key) {
    case GLFW_KEY_ESCAPE:
        glfwSetWindowShouldClose(window, GLFW_TRUE);
        break;
    case GLFW_KEY_H:
        self->panel_hidden = !self->panel_hidden;
        break;
    case GLFW_KEY_F:
        toggle_mode(shown, PILOT_FLYOVER);
        break;
    case GLFW_KEY_G:
        toggle_mode(shown, PILOT_WALK);
        break;
    case GLFW_KEY_V:
        next_show(shown);
        break;
    case GLFW_KEY_N:
        viewer_new_seed(shown);
        break;
    case GLFW_KEY_C:
        print_camera(shown);
        break;
    case GLFW_KEY_B:
        editor_next_brush(edited, modifiers & GLFW_MOD_SHIFT ? -1 : 1);
        break;
    case GLFW_KEY_Z:
        (modifiers & GLFW_MOD_SHIFT ? brush_redo : brush_undo)(&edited->brush, shown);
        break;
    case GLFW_KEY_Y:
        brush_redo(&edited->brush, shown);
        break;
    case GLFW_KEY_ENTER:
        route_finish(&edited->brush.route, shown, &edited->brush.history);
        break;
    case GLFW_KEY_T:
        editor_toggle_day(edited);
        break;
    case GLFW_KEY_R:
        editor_run_plates(edited, plates_control_regenerate);
        break;
    case GLFW_KEY_PERIOD:
        editor_run_plates(edited, plates_control_step);
        break;
    case GLFW_KEY_P:
        editor_run_plates(edited, plates_control_toggle);
        break;
    case GLFW_KEY_S:
        self->saving = modifiers & GLFW_MOD_CONTROL;
        if (self->saving)
            editor_save(edited);
        break;
    default:
        break;
    }
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers)
{
    (void)modifiers;
    controls *self = glfwGetWindowUserPointer(window);
    if (action == GLFW_PRESS && button <= GLFW_MOUSE_BUTTON_RIGHT)
        self->clicked[button] = true;
}

static void on_scroll(GLFWwindow *window, double across, double up)
{
    (void)across;
    controls *self = glfwGetWindowUserPointer(window);
    double *pace = &self->edited.shown->pilot.pace;
    if (!self->claims.mouse)
        *pace = fmin(fmax(*pace * pow(1.25, up), 0.1), 10);
}

/* A drag belongs to whatever it began on. */
static void follow_buttons(controls *self)
{
    const drag before = self->drag;
    const bool left = self->clicked[GLFW_MOUSE_BUTTON_LEFT];
    if ((left || self->clicked[GLFW_MOUSE_BUTTON_RIGHT]) && !self->claims.mouse)
        self->drag = left && self->edited.brush.tool != BRUSH_OFF ? DRAG_BRUSH : DRAG_LOOK;
    else if (!glfwGetMouseButton(self->window, GLFW_MOUSE_BUTTON_LEFT) &&
             !glfwGetMouseButton(self->window, GLFW_MOUSE_BUTTON_RIGHT))
        self->drag = DRAG_NONE;
    self->clicked[0] = self->clicked[1] = false;
    if ((self->drag == DRAG_LOOK) != (before == DRAG_LOOK)) {
        glfwSetInputMode(self->window, GLFW_CURSOR,
                         self->drag == DRAG_LOOK ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
        glfwGetCursorPos(self->window, &self->cursor[0], &self->cursor[1]);
    }
}

static bool held(const controls *self, int key)
{
    return !self->claims.keyboard && glfwGetKey(self->window, key) == GLFW_PRESS;
}

static pilot_input read_input(controls *self)
{
    pilot_input input = {
        .right = held(self, GLFW_KEY_D) - held(self, GLFW_KEY_A),
        .up = held(self, GLFW_KEY_E) - held(self, GLFW_KEY_Q),
        .forward = held(self, GLFW_KEY_W) - (held(self, GLFW_KEY_S) && !self->saving),
        .hurry = held(self, GLFW_KEY_LEFT_SHIFT) || held(self, GLFW_KEY_RIGHT_SHIFT),
    };
    const double last[2] = {self->cursor[0], self->cursor[1]};
    glfwGetCursorPos(self->window, &self->cursor[0], &self->cursor[1]);
    if (self->drag == DRAG_LOOK) {
        input.turn = (self->cursor[0] - last[0]) * LOOK_RATE;
        input.tilt = (last[1] - self->cursor[1]) * LOOK_RATE;
    }
    return input;
}

static void move_brush(controls *self)
{
    viewer *shown = self->edited.shown;
    int width, height;
    double direction[3];
    glfwGetWindowSize(self->window, &width, &height);
    camera_direction(&shown->pilot.eye, 2 * self->cursor[0] / width - 1,
                     1 - 2 * self->cursor[1] / height, (double)width / height, direction);
    const bool points_at_land = !self->claims.mouse && self->drag != DRAG_LOOK;
    brush_update(&self->edited.brush, shown, points_at_land ? direction : NULL,
                 self->drag == DRAG_BRUSH);
}

static void advance(controls *self, double frame_seconds)
{
    viewer *shown = self->edited.shown;
    const double seconds = fmin(frame_seconds, LONGEST_FRAME);
    editor_tick(&self->edited, seconds);
    self->claims = inspector_update(self->panel, self->panel_hidden, frame_seconds);
    follow_buttons(self);
    pilot_advance(&shown->pilot, shown->world, read_input(self), seconds);
    move_brush(self);
    shown->time += seconds;
}

/* Returns false if the window was closed while it had no pixels. */
static bool wait_for_pixels(GLFWwindow *window, uint32_t *width, uint32_t *height)
{
    glfwPollEvents();
    while (!window_size(window, width, height)) {
        if (glfwWindowShouldClose(window))
            return false;
        glfwWaitEvents();
    }
    return true;
}

static terrain_result loop(controls *self, terrain_error *error)
{
    viewer *shown = self->edited.shown;
    const char *screenshot = shown->options.screenshot;
    double before = clock_seconds();
    uint32_t width, height;
    for (uint64_t frame = 1; wait_for_pixels(self->window, &width, &height); frame++) {
        const double now = clock_seconds();
        advance(self, now - before);
        before = now;
        const bool last = frame == shown->options.frames || glfwWindowShouldClose(self->window);
        TRY(viewer_draw(shown, width, height, last && screenshot, error));
        if (last)
            return screenshot ? screenshot_save(screenshot, width, height, error) : TERRAIN_OK;
        inspector_draw(self->panel);
        if (shown->settings.target_frame_time > 0) {
            glFinish(); /* the governor wants the frame's work, without the wait for the screen */
            terrain_renderer_report_frame_time(shown->renderer, clock_seconds() - now);
        }
        glfwSwapBuffers(self->window);
    }
    return TERRAIN_OK;
}

terrain_result interactive_run(viewer *shown, GLFWwindow *window, terrain_error *error)
{
    TRY(viewer_start(shown, glfwGetProcAddress, error));
    controls self = {.window = window};
    editor_init(&self.edited, shown);
    glfwSetWindowUserPointer(window, &self);
    glfwSetKeyCallback(window, on_key);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetScrollCallback(window, on_scroll);
    self.panel = inspector_create(window, &self.edited);
    const terrain_result result = loop(&self, error);
    inspector_destroy(self.panel);
    editor_close(&self.edited);
    return result;
}
