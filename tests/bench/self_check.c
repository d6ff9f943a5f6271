#include "self_check.h"

#include "clock.h"
#include "failure.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <terrain/check.h>

static double read_clock(void *user)
{
    (void)user;
    return clock_seconds();
}

static void print(const terrain_check_report *found)
{
    static const char *const verdicts[] = {"passed", "FAILED", "skipped"};
    printf("%s, %s\n\n", found->gpu, found->driver);
    for (uint32_t i = 0; i < found->trial_count; i++) {
        const terrain_check_trial *trial = &found->trials[i];
        printf("%-12s%-9s%s\n", trial->name, verdicts[trial->verdict], trial->detail);
    }
    if (found->path_count)
        printf("\n%-12s%8s%10s%10s%10s%12s\n", "ms", "frames", "median", "p99", "worst",
               "sustained");
    for (uint32_t i = 0; i < found->path_count; i++) {
        const terrain_check_path *lap = &found->paths[i];
        printf("%-12s%8u%10.2f%10.2f%10.2f%12.2f\n", lap->name, lap->frames, lap->median * 1e3,
               lap->percentile_99 * 1e3, lap->worst * 1e3, lap->sustained * 1e3);
    }
}

static terrain_result save(terrain_check *check, const char *name, terrain_error *error)
{
    const char *json;
    TRY(terrain_check_get_json(check, &json, error));
    FILE *file = fopen(name, "w");
    const bool written = file && fputs(json, file) >= 0;
    if (!file || fclose(file) != 0 || !written)
        return FAILURE(error, TERRAIN_ERROR_FILE, "cannot write %s: %s", name, strerror(errno));
    return TERRAIN_OK;
}

static terrain_result finish(terrain_check *check, const char *json, terrain_error *error)
{
    const terrain_check_report *found = terrain_check_get_report(check);
    while (!found->finished)
        TRY(terrain_check_step(check, error));
    print(found);
    if (json)
        TRY(save(check, json, error));
    return found->passed ? TERRAIN_OK
                         : FAILURE(error, TERRAIN_ERROR_UNSUPPORTED, "the self-check failed");
}

terrain_result self_check_run(const run_plan *plan, double path_seconds, const char *json,
                              terrain_error *error)
{
    const terrain_check_config config = {.renderer = plan->config,
                                         .path_seconds = path_seconds,
                                         .width = plan->target->width,
                                         .height = plan->target->height,
                                         .clock = read_clock};
    terrain_check *check;
    TRY(terrain_check_create(plan->world, &config, &check, error));
    const terrain_result result = finish(check, json, error);
    terrain_check_destroy(check);
    return result;
}
