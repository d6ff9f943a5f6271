#include "app.h"

#include "clock.h"
#include "failure.h"
#include "frame.h"

#include <glad/gles2.h>
#include <math.h>
#include <stdio.h>

#define LONGEST_FRAME 0.1    /* seconds; the flight does not leap after a stall */
#define LOADING_SECONDS 0.05 /* spent on programs between two frames of the progress bar */
#define LATE_FRAME 0.02      /* one that took longer has missed a refresh at 60 Hz */

/* A new place takes seconds of the CPU to stream in. While this much of it is missing, arriving
 * soon matters more than the frame rate. */
#define BACKLOG 100
#define BACKLOG_BUDGET 0.008f

static void say(const app *self, const char *subject, const char *news)
{
    char message[FILES_PATH_SIZE + 128];
    snprintf(message, sizeof message, "%s: %s", subject, news);
    self->host.log(false, message);
}

static void go_to_start(app *self)
{
    const camera eye = camera_at(self->world, (camera_pose){.above_ground = CAMERA_EYE_HEIGHT});
    self->pilot = pilot_start(eye, self->pilot.mode);
}

terrain_result app_open(app *self, app_host host, terrain_error *error)
{
    self->host = host;
    self->menu = self->applied = menu_defaults();
    terrain_world_config config;
    TRY(menu_world_config(&self->menu, &config, error));
    TRY(terrain_world_create(&config, &self->world, error));
    go_to_start(self);
    return display_open(&self->display, error);
}

/* GL objects go with their context, so they are abandoned: that makes no GL call. */
static void forget_context(app *self)
{
    terrain_renderer_abandon(self->renderer);
    self->renderer = NULL;
    self_check_stop(&self->self_check, false);
    self->overlay.program = self->overlay.vertex_array = self->overlay.buffer = 0;
    self->failure.code = TERRAIN_OK;
}

void app_close(app *self)
{
    forget_context(self);
    display_close(&self->display);
    terrain_world_destroy(self->world);
}

void app_touch(app *self, touch_event event)
{
    const button pressed = touch_follow(&self->fingers, event, self->overlay.width);
    if (pressed == BUTTON_COUNT)
        return;
    menu_press(&self->menu, pressed);
    say(self, menu_title(pressed), menu_choice(&self->menu, pressed));
    if (pressed == BUTTON_CAMERA)
        pilot_set_mode(&self->pilot, (pilot_mode)self->menu.choices[pressed]);
    if (pressed != BUTTON_CHECK) /* its report would be of settings that no longer hold */
        self->menu.choices[BUTTON_CHECK] = 0;
    self->failure.code = TERRAIN_OK;
}

void app_trim(app *self)
{
    if (self->renderer && self->display.surface)
        terrain_renderer_trim(self->renderer, TERRAIN_TRIM_SPARE);
}

static terrain_renderer_config renderer_config(const app *self)
{
    terrain_renderer_config config = menu_renderer_config(&self->menu);
    config.get_proc_address = eglGetProcAddress;
    if (self->catching_up)
        config.cpu_budget = BACKLOG_BUDGET;
    config.program_cache = files_program_cache(self->host.cache_folder);
    return config;
}

static bool has_changed(const app *self, button which)
{
    return self->menu.choices[which] != self->applied.choices[which];
}

static terrain_result apply_menu(app *self, terrain_error *error)
{
    if (!self->menu.choices[BUTTON_CHECK])
        self_check_stop(&self->self_check, true);
    if (has_changed(self, BUTTON_WORLD) || has_changed(self, BUTTON_TIME) ||
        has_changed(self, BUTTON_WEATHER)) {
        terrain_world_config config;
        TRY(menu_world_config(&self->menu, &config, error));
        TRY(terrain_world_configure_at(self->world, &config, self->time, error));
    }
    if (has_changed(self, BUTTON_WORLD))
        go_to_start(self);
    if (has_changed(self, BUTTON_WORLD) || has_changed(self, BUTTON_QUALITY))
        self->progress = 0;
    const bool was_catching_up = self->catching_up;
    self->catching_up =
        self->renderer && terrain_renderer_stats(self->renderer).pending_chunks > BACKLOG;
    if (self->renderer &&
        (has_changed(self, BUTTON_QUALITY) || has_changed(self, BUTTON_GOVERNOR) ||
         self->catching_up != was_catching_up)) {
        const terrain_renderer_config config = renderer_config(self);
        TRY(terrain_renderer_configure(self->renderer, &config, error));
    }
    self->applied = self->menu;
    return TERRAIN_OK;
}

static void clear(uint32_t width, uint32_t height)
{
    glViewport(0, 0, (GLsizei)width, (GLsizei)height);
    glClearColor(0.1f, 0.14f, 0.16f, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static terrain_result run_self_check(app *self, uint32_t width, uint32_t height,
                                     terrain_error *error)
{
    self_check *check = &self->self_check;
    if (!check->check) {
        terrain_renderer_destroy(self->renderer); /* the check has its own */
        self->renderer = NULL;
        self->catching_up = false; /* it times the usual budget */
        const terrain_renderer_config config = renderer_config(self);
        TRY(self_check_start(check, self->world, &config, width, height, error));
    }
    if (!check->outcome[0]) {
        TRY(self_check_advance(check, self->host.report_folders, error));
        if (check->outcome[0])
            say(self, "self-check", check->outcome);
    }
    clear(width, height);
    self_check_show_picture(check, width, height);
    return TERRAIN_OK;
}

static terrain_result load(app *self, terrain_error *error)
{
    if (!self->renderer) {
        const terrain_renderer_config config = renderer_config(self);
        TRY(terrain_renderer_create(self->world, &config, &self->renderer, error));
        self->progress = 0;
    }
    const double end = clock_seconds() + LOADING_SECONDS;
    while (self->progress < 1 && clock_seconds() < end)
        TRY(terrain_renderer_prepare(self->renderer, NULL, &self->progress, error));
    if (self->progress == 1)
        say(self, "drawing on", (const char *)glGetString(GL_RENDERER));
    return TERRAIN_OK;
}

static terrain_result fly(app *self, uint32_t width, uint32_t height, double seconds,
                          terrain_error *error)
{
    const double start = clock_seconds(), step = fmin(seconds, LONGEST_FRAME);
    const pilot_input input = touch_take_input(&self->fingers, self->pilot.eye.fov);
    pilot_advance(&self->pilot, self->world, input, step);
    self->menu.choices[BUTTON_CAMERA] = self->pilot.mode; /* a touch ends the flyover */
    self->time += step;

    terrain_view view = camera_view(&self->pilot.eye, self->world, width, height, self->time);
    const terrain_pusher legs = pilot_pusher(&self->pilot, self->world);
    view.pushers = &legs;
    view.pusher_count = 1;
    TRY(frame_draw(self->renderer, &view, error));

    /* Without a GPU timer, a frame that was on time says only how long the CPU took. The governor
     * then adds detail slowly until one is late. */
    terrain_renderer_report_frame_time(self->renderer,
                                       seconds > LATE_FRAME ? seconds : clock_seconds() - start);
    graph_add(&self->graph, seconds);
    return TERRAIN_OK;
}

static terrain_result draw_scene(app *self, uint32_t width, uint32_t height, double seconds,
                                 terrain_error *error)
{
    TRY(apply_menu(self, error));
    if (self->menu.choices[BUTTON_CHECK])
        return run_self_check(self, width, height, error);
    if (!self->renderer || self->progress < 1)
        TRY(load(self, error));
    if (self->progress == 1)
        return fly(self, width, height, seconds, error);
    clear(width, height);
    return TERRAIN_OK;
}

static void lay_out_overlay(app *self)
{
    overlay *screen = &self->overlay;
    const double top = menu_draw(&self->menu, screen);
    if (self->failure.code != TERRAIN_OK) {
        overlay_paragraph(screen, OVERLAY_LINE, top + OVERLAY_LINE, OVERLAY_RED,
                          self->failure.message);
    } else if (self->self_check.check) {
        self_check_draw(&self->self_check, screen, top);
    } else if (self->progress < 1) {
        box bar = {screen->width / 2 - 0.3, screen->height / 2, 0.6, 0.01};
        overlay_print(screen, bar.x, bar.y - OVERLAY_LINE, OVERLAY_WHITE, "Building shaders");
        overlay_fill(screen, bar, OVERLAY_PALE);
        bar.width *= self->progress;
        overlay_fill(screen, bar, OVERLAY_WHITE);
    } else {
        const terrain_stats stats = terrain_renderer_stats(self->renderer);
        graph_draw(&self->graph, &stats, screen);
        touch_draw(&self->fingers, screen);
    }
}

static terrain_result draw(app *self, uint32_t width, uint32_t height, double seconds,
                           terrain_error *error)
{
    if (self->failure.code == TERRAIN_OK &&
        draw_scene(self, width, height, seconds, &self->failure) != TERRAIN_OK)
        self->host.log(true, self->failure.message);
    if (self->failure.code != TERRAIN_OK)
        clear(width, height);
    overlay_begin(&self->overlay, width, height);
    lay_out_overlay(self);
    return overlay_draw(&self->overlay, error);
}

terrain_result app_frame(app *self, double seconds, terrain_error *error)
{
    uint32_t width, height;
    terrain_result drawn = TERRAIN_OK;
    display_state state = display_begin(&self->display, &width, &height, error);
    if (state == DISPLAY_READY) {
        /* Drawing may fail because the context is lost, which only the swap reveals. */
        drawn = draw(self, width, height, seconds, error);
        state = display_swap(&self->display, error);
    }
    if (state == DISPLAY_LOST) {
        say(self, "context", "lost");
        forget_context(self);
    }
    return state == DISPLAY_FAILED  ? TERRAIN_ERROR_UNSUPPORTED
           : state == DISPLAY_READY ? drawn
                                    : TERRAIN_OK;
}
