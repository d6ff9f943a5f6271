/* The self-check and its benchmark. */
#include "../1.0/stage.h"

#include <terrain/check.h>

static double tick(void *user)
{
    return *(double *)user += 0.125;
}

static terrain_verdict verdict_of(const terrain_check_report *report, const char *name)
{
    for (uint32_t i = 0; i < report->trial_count; i++) {
        const terrain_check_trial *trial = &report->trials[i];
        if (strcmp(trial->name, name) == 0 && trial->detail[0])
            return trial->verdict;
    }
    return TERRAIN_VERDICT_FAILED;
}

int main(void)
{
    stage self = stage_open();
    double now = 0;
    terrain_check_config config = terrain_check_defaults(TERRAIN_QUALITY_LOW);
    CHECK(config.path_seconds == 0);
    config.renderer = self.config;
    config.renderer.layers = TERRAIN_LAYER_GROUND;
    config.path_seconds = 0.25;
    config.width = config.height = STAGE_SIZE;
    config.clock = tick;
    config.clock_user = &now;

    terrain_check *check;
    OK(terrain_check_create(self.world, &config, &check, &error));
    const terrain_check_report *report = terrain_check_get_report(check);
    CHECK(!report->passed && report->task[0] && report->framebuffer == 0);
    while (!report->finished)
        OK(terrain_check_step(check, &error));
    CHECK(report->passed && report->progress == 1 && glIsFramebuffer(report->framebuffer));
    CHECK(report->vendor[0] && report->gpu[0] && strstr(report->driver, "OpenGL ES"));
    CHECK(verdict_of(report, "heights") == TERRAIN_VERDICT_PASSED);
    CHECK(verdict_of(report, "ground") == TERRAIN_VERDICT_PASSED);
    CHECK(verdict_of(report, "grass") == TERRAIN_VERDICT_SKIPPED);

    CHECK(report->path_count >= 3);
    const terrain_check_path *path = &report->paths[0];
    CHECK(strcmp(path->name, "meadow") == 0 && path->frames == 2);
    CHECK(path->median == 0.125 && path->percentile_99 == 0.125);
    CHECK(path->worst == 0.125 && path->sustained == 0.125);

    const char *json;
    OK(terrain_check_get_json(check, &json, &error));
    CHECK(strstr(json, "\"passed\": true") && strstr(json, "\"median_ms\": 125"));
    terrain_check_destroy(check);

    OK(terrain_check_create(self.world, &config, &check, &error));
    terrain_check_abandon(check);
    stage_close(&self);
    return 0;
}
