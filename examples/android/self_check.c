#include "self_check.h"

#include "clock.h"
#include "failure.h"

#include <glad/gles2.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#define PATH_SECONDS 30.0 /* the three paths together are long enough for a phone to warm up */

/* Of work between two frames of progress. The GPU should hardly rest, or it would stay cool and
 * flatter the times, but Android must get its answer to a touch. */
#define TURN_SECONDS 0.1

static double read_clock(void *user)
{
    (void)user;
    return clock_seconds();
}

terrain_result self_check_start(self_check *self, const terrain_world *world,
                                const terrain_renderer_config *renderer, uint32_t width,
                                uint32_t height, terrain_error *error)
{
    *self = (self_check){.width = width, .height = height};
    terrain_check_config config = terrain_check_defaults(TERRAIN_QUALITY_LOW);
    config.renderer = *renderer;
    config.path_seconds = PATH_SECONDS;
    config.width = width;
    config.height = height;
    config.clock = read_clock;
    return terrain_check_create(world, &config, &self->check, error);
}

static terrain_result save_report(self_check *self, const char *const *folders,
                                  terrain_error *error)
{
    const char *json;
    TRY(terrain_check_get_json(self->check, &json, error));
    const char *verdict = terrain_check_get_report(self->check)->passed ? "Passed" : "FAILED";
    for (; *folders; folders++) {
        /* Named for the time, since Android keeps an app from replacing an earlier install's. */
        char path[FILES_PATH_SIZE];
        snprintf(path, sizeof path, "%s/libterrain-%lld.json", *folders, (long long)time(NULL));
        if (files_write(path, json, strlen(json))) {
            snprintf(self->outcome, sizeof self->outcome, "%s. The report is %s", verdict, path);
            return TERRAIN_OK;
        }
    }
    snprintf(self->outcome, sizeof self->outcome, "%s. The report could not be saved", verdict);
    return TERRAIN_OK;
}

terrain_result self_check_advance(self_check *self, const char *const *folders,
                                  terrain_error *error)
{
    const terrain_check_report *report = terrain_check_get_report(self->check);
    const double end = clock_seconds() + TURN_SECONDS;
    while (!report->finished && clock_seconds() < end)
        TRY(terrain_check_step(self->check, error));
    return report->finished && !self->outcome[0] ? save_report(self, folders, error) : TERRAIN_OK;
}

void self_check_show_picture(const self_check *self, uint32_t width, uint32_t height)
{
    const uint32_t framebuffer = terrain_check_get_report(self->check)->framebuffer;
    if (!framebuffer)
        return;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, (GLint)self->width, (GLint)self->height, 0, 0, (GLint)width,
                      (GLint)height, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
}

static double draw_trial(const terrain_check_trial *trial, overlay *screen, double x, double y)
{
    static const char *const verdicts[] = {"passed", "FAILED", "skipped"};
    static const uint32_t colors[] = {OVERLAY_GREEN, OVERLAY_RED, OVERLAY_PALE};
    overlay_print(screen, x, y, OVERLAY_WHITE, "%s", trial->name);
    overlay_print(screen, x + 0.2, y, colors[trial->verdict], "%s", verdicts[trial->verdict]);
    return trial->verdict == TERRAIN_VERDICT_FAILED
               ? overlay_paragraph(screen, x + 0.34, y, OVERLAY_WHITE, trial->detail)
               : y + OVERLAY_LINE;
}

void self_check_draw(const self_check *self, overlay *screen, double y)
{
    const terrain_check_report *report = terrain_check_get_report(self->check);
    const double x = OVERLAY_LINE;
    overlay_fill(screen, (box){0, y, screen->width, screen->height - y}, OVERLAY_SHADE);
    y += OVERLAY_LINE;
    if (report->finished) {
        y = overlay_paragraph(screen, x, y, report->passed ? OVERLAY_GREEN : OVERLAY_RED,
                              self->outcome);
    } else {
        overlay_print(screen, x, y, OVERLAY_WHITE, "%.0f%%: %s", report->progress * 100.0,
                      report->task);
        y += OVERLAY_LINE;
    }
    y = overlay_paragraph(screen, x, y, OVERLAY_PALE, report->gpu);
    y = overlay_paragraph(screen, x, y, OVERLAY_PALE, report->driver) + OVERLAY_LINE / 2;
    for (uint32_t i = 0; i < report->trial_count; i++)
        y = draw_trial(&report->trials[i], screen, x, y);
    for (uint32_t i = 0; i < report->path_count; i++) {
        const terrain_check_path *path = &report->paths[i];
        const double line = y + (i + 0.5) * OVERLAY_LINE;
        overlay_print(screen, x, line, OVERLAY_WHITE, "%s", path->name);
        overlay_print(screen, x + 0.2, line, OVERLAY_WHITE,
                      "median %.1f ms, 99%% %.1f, sustained %.1f", path->median * 1e3,
                      path->percentile_99 * 1e3, path->sustained * 1e3);
    }
}

void self_check_stop(self_check *self, bool has_context)
{
    if (has_context)
        terrain_check_destroy(self->check);
    else
        terrain_check_abandon(self->check);
    *self = (self_check){0};
}
