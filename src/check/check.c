/* The self-check's life cycle. It works through a list of tasks: the trials, and then, if all
 * passed, the benchmark's paths. Each task aims the camera, lets the view settle at one update a
 * step, and then judges or times it.
 *
 * Whatever the driver makes the renderer refuse is a failed trial. Only a lack of memory, or a
 * mistake of the caller's, is an error. */
#include "check/benchmark.h"
#include "check/json.h"
#include "check/trial.h"

#include <math.h>

#define LONGEST_PATH 3600.0

/* Trials look only at what is near, and settle sooner for it. */
#define TRIAL_VIEW_DISTANCE 500.0f

/* Seconds of streaming in a step, except while a path is timed. At a game's budget of 1 ms, rivers
 * and woods take thousands of steps, and a slow phone would reach MOST_SETTLING_UPDATES. */
#define SETTLING_BUDGET 0.03f

static const trn_trial *const trials[] = {
    &trn_precision_trial, &trn_heights_trial, &trn_far_ground_trial, &trn_water_trial,
    &trn_ground_trial,    &trn_grass_trial,   &trn_objects_trial,    &trn_sky_trial,
    &trn_weather_trial,   &trn_picture_trial,
};

enum {
    TRIAL_COUNT = TRN_COUNT(trials),
    /* Enough for the largest cache at one chunk an update. */
    MOST_SETTLING_UPDATES = 20000,
    NAME_SIZE = 160
};

typedef enum phase {
    PHASE_AIM,
    PHASE_SETTLE,
    PHASE_MEASURE
} phase;

typedef enum activity {
    TRYING,
    APPROACHING, /* letting the start of a path settle */
    TIMING
} activity;

struct terrain_check {
    terrain_check_config config;
    trn_stage stage;
    trn_lap lap;
    uint32_t task; /* a trial's index; from TRIAL_COUNT on, a path's */
    phase phase;
    uint32_t updates; /* of this task's settling */
    bool failed;

    terrain_check_report report;
    /* The renderer's creation comes first, and a failure in the benchmark last. */
    terrain_check_trial results[1 + TRIAL_COUNT + 1];
    terrain_check_path paths[TRN_LAP_COUNT];
    char names[3][NAME_SIZE];
    trn_text json;
};

terrain_check_config terrain_check_defaults(terrain_quality quality)
{
    return (terrain_check_config){
        .renderer = terrain_renderer_defaults(quality), .width = 1280, .height = 720};
}

static uint32_t task_count(const terrain_check *check)
{
    if (!check->stage.renderer)
        return 0;
    return TRIAL_COUNT + (check->config.path_seconds > 0 && !check->failed ? TRN_LAP_COUNT : 0);
}

static void refresh_report(terrain_check *check)
{
    terrain_check_report *report = &check->report;
    const bool timing = check->task >= TRIAL_COUNT && check->phase == PHASE_MEASURE;
    report->finished = check->task >= task_count(check);
    report->passed = report->finished && !check->failed;
    report->task = report->finished            ? ""
                   : check->task < TRIAL_COUNT ? trials[check->task]->name
                                               : trn_lap_name(check->task - TRIAL_COUNT);
    const double done = check->task + (timing ? trn_lap_progress(&check->lap, &check->config) : 0);
    report->progress = report->finished ? 1 : (float)(done / task_count(check));
}

static void record(terrain_check *check, terrain_check_trial result)
{
    check->results[check->report.trial_count++] = result;
    check->failed = check->failed || result.verdict == TERRAIN_VERDICT_FAILED;
}

static void record_words(terrain_check *check, const char *name, terrain_verdict verdict,
                         const char *words)
{
    terrain_check_trial result = {.name = name, .verdict = verdict};
    snprintf(result.detail, sizeof result.detail, "%.*s", (int)sizeof result.detail - 1, words);
    record(check, result);
}

static void next_task(terrain_check *check)
{
    check->task++;
    check->phase = PHASE_AIM;
    check->updates = 0;
}

static bool blames_driver(terrain_result result)
{
    return result != TERRAIN_OK && result != TERRAIN_ERROR_MEMORY &&
           result != TERRAIN_ERROR_ARGUMENT;
}

/* The game's settings, but for those that would hide the picture or change it over time. */
static terrain_renderer_config renderer_config(const terrain_check *check, activity doing)
{
    terrain_renderer_config config = check->config.renderer;
    config.output = TERRAIN_OUTPUT_DISPLAY;
    config.show = TERRAIN_SHOW_SHADED;
    config.target_frame_time = 0;
    config.restore_state = true;
    if (doing == TRYING)
        config.view_distance = fminf(config.view_distance, TRIAL_VIEW_DISTANCE);
    if (doing != TIMING && config.cpu_budget > 0)
        config.cpu_budget = fmaxf(config.cpu_budget, SETTLING_BUDGET);
    return config;
}

static terrain_result check_config(const terrain_check_config *config, terrain_error *error)
{
    if (!(config->path_seconds >= 0 && config->path_seconds <= LONGEST_PATH))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "config.path_seconds is not from 0 to 3600");
    if (config->path_seconds > 0 && !config->clock)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "the benchmark needs config.clock");
    if (!config->renderer.get_proc_address)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "config.renderer.get_proc_address is NULL");
    return trn_allocator_check(&config->renderer.allocator, error);
}

static terrain_result check_size(const terrain_check *check, terrain_error *error)
{
    const terrain_check_config *config = &check->config;
    GLint most = 0;
    check->stage.gpu.gl.GetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &most);
    if (config->width < 1 || config->width > (uint32_t)most || config->height < 1 ||
        config->height > (uint32_t)most)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "config.width and config.height must be from 1 to %d on this GPU", most);
    return TERRAIN_OK;
}

static terrain_result start(terrain_check *check, terrain_error *error)
{
    static const GLenum names[] = {GL_VENDOR, GL_RENDERER, GL_VERSION};
    trn_stage *stage = &check->stage;
    const terrain_renderer_config config = renderer_config(check, TIMING);
    TRN_TRY(trn_gpu_load(&stage->gpu, config.get_proc_address, &config.allocator, error));
    for (size_t i = 0; i < TRN_COUNT(names); i++) {
        const char *name = (const char *)stage->gpu.gl.GetString(names[i]);
        snprintf(check->names[i], NAME_SIZE, "%s", name ? name : "");
    }
    if (check->config.path_seconds > 0) {
        TRN_TRY(check_size(check, error));
        check->lap.times =
            trn_allocate(&config.allocator, TRN_MOST_LAP_FRAMES, sizeof(float), error);
        if (!check->lap.times)
            return TERRAIN_ERROR_MEMORY;
    }

    terrain_error cause;
    const terrain_result result =
        terrain_renderer_create(stage->world, &config, &stage->renderer, &cause);
    if (result != TERRAIN_OK && !blames_driver(result))
        return TRN_FAIL(error, result, "%s", cause.message);
    if (result == TERRAIN_OK)
        record_words(check, "renderer", TERRAIN_VERDICT_PASSED, "it was created");
    else
        record_words(check, "renderer", TERRAIN_VERDICT_FAILED, cause.message);
    return TERRAIN_OK;
}

terrain_result terrain_check_create(const terrain_world *world, const terrain_check_config *config,
                                    terrain_check **check, terrain_error *error)
{
    TRN_REQUIRE(check, error);
    *check = NULL;
    TRN_REQUIRE(world, error);
    TRN_REQUIRE(config, error);
    TRN_TRY(check_config(config, error));
    terrain_check *made = trn_allocate(&config->renderer.allocator, 1, sizeof *made, error);
    if (!made)
        return TERRAIN_ERROR_MEMORY;
    made->config = *config;
    made->stage.world = world;
    made->json.allocator = &made->config.renderer.allocator;
    made->report = (terrain_check_report){.vendor = made->names[0],
                                          .gpu = made->names[1],
                                          .driver = made->names[2],
                                          .trials = made->results,
                                          .paths = made->paths};
    const terrain_result result = start(made, error);
    if (result != TERRAIN_OK) {
        terrain_check_destroy(made);
        return result;
    }
    refresh_report(made);
    *check = made;
    return TERRAIN_OK;
}

static terrain_result configure_for(terrain_check *check, activity doing, terrain_error *error)
{
    const terrain_renderer_config config = renderer_config(check, doing);
    return terrain_renderer_configure(check->stage.renderer, &config, error);
}

static terrain_result aim_trial(terrain_check *check, terrain_error *error)
{
    const trn_trial *trial = trials[check->task];
    if (check->task == 0) {
        TRN_TRY(configure_for(check, TRYING, error));
        TRN_TRY(trn_stage_resize(&check->stage, TRN_STAGE_SIZE, TRN_STAGE_SIZE, error));
    }
    const char *obstacle = trial->layer & ~check->config.renderer.layers
                               ? "render.layers leaves it out"
                           : trial->aim ? trial->aim(&check->stage)
                                        : NULL;
    check->phase = trial->aim ? PHASE_SETTLE : PHASE_MEASURE;
    if (obstacle) {
        record_words(check, trial->name, TERRAIN_VERDICT_SKIPPED, obstacle);
        next_task(check);
    }
    return TERRAIN_OK;
}

static terrain_result aim_path(terrain_check *check, terrain_error *error)
{
    TRN_TRY(configure_for(check, APPROACHING, error));
    if (check->task == TRIAL_COUNT)
        TRN_TRY(trn_stage_resize(&check->stage, check->config.width, check->config.height, error));
    trn_lap_begin(&check->lap, &check->stage, check->task - TRIAL_COUNT);
    check->phase = PHASE_SETTLE;
    return TERRAIN_OK;
}

static terrain_result settle(terrain_check *check, terrain_error *error)
{
    TRN_TRY(trn_stage_update(&check->stage, error));
    check->stage.gpu.gl.Flush();
    if (++check->updates > MOST_SETTLING_UPDATES)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT, "the view never settled");
    if (!trn_stage_settled(&check->stage))
        return TERRAIN_OK;
    if (check->task >= TRIAL_COUNT) {
        /* Many drivers finish compiling a program at its first draw, which must not be timed. */
        TRN_TRY(trn_stage_draw(&check->stage, TERRAIN_LAYER_ALL, error));
        TRN_TRY(configure_for(check, TIMING, error));
    }
    check->phase = PHASE_MEASURE;
    return TERRAIN_OK;
}

static terrain_result judge_trial(terrain_check *check, terrain_error *error)
{
    const trn_trial *trial = trials[check->task];
    const trn_pose aimed = check->stage.pose;
    terrain_check_trial result = {.name = trial->name};
    const terrain_result judged = trial->judge(&check->stage, &result, error);
    check->stage.pose = aimed; /* for another try, if memory ran out */
    TRN_TRY(judged);
    record(check, result);
    next_task(check);
    return TERRAIN_OK;
}

static terrain_result time_path(terrain_check *check, terrain_error *error)
{
    TRN_TRY(trn_lap_run(&check->lap, &check->stage, &check->config, error));
    check->report.framebuffer = check->stage.framebuffer;
    if (trn_lap_progress(&check->lap, &check->config) >= 1) {
        check->paths[check->report.path_count++] = trn_lap_summarise(&check->lap);
        next_task(check);
    }
    return TERRAIN_OK;
}

static terrain_result advance(terrain_check *check, terrain_error *error)
{
    const bool is_trial = check->task < TRIAL_COUNT;
    if (check->phase == PHASE_AIM)
        return (is_trial ? aim_trial : aim_path)(check, error);
    if (check->phase == PHASE_SETTLE)
        return settle(check, error);
    return (is_trial ? judge_trial : time_path)(check, error);
}

terrain_result terrain_check_step(terrain_check *check, terrain_error *error)
{
    TRN_REQUIRE(check, error);
    if (check->report.finished)
        return TERRAIN_OK;
    trn_stage_guard guard;
    terrain_error cause;
    trn_stage_enter(&check->stage, &guard);
    const terrain_result result = advance(check, &cause);
    trn_stage_leave(&check->stage, &guard);
    if (blames_driver(result)) {
        record_words(check, check->report.task, TERRAIN_VERDICT_FAILED, cause.message);
        next_task(check);
    } else if (result != TERRAIN_OK) {
        return TRN_FAIL(error, result, "%s", cause.message);
    }
    refresh_report(check);
    return TERRAIN_OK;
}

const terrain_check_report *terrain_check_get_report(const terrain_check *check)
{
    return check ? &check->report : NULL;
}

terrain_result terrain_check_get_json(terrain_check *check, const char **json, terrain_error *error)
{
    TRN_REQUIRE(check, error);
    TRN_REQUIRE(json, error);
    trn_text text = {.allocator = check->json.allocator};
    trn_check_write_json(&text, &check->report, &check->config, &check->stage);
    if (text.failed) {
        trn_text_free(&text);
        return TRN_FAIL(error, TERRAIN_ERROR_MEMORY, "out of memory for the report");
    }
    trn_text_free(&check->json);
    check->json = text;
    *json = text.characters;
    return TERRAIN_OK;
}

void terrain_check_destroy(terrain_check *check)
{
    if (!check)
        return;
    trn_stage_close(&check->stage);
    trn_text_free(&check->json);
    trn_free(&check->config.renderer.allocator, check->lap.times);
    trn_free(&check->config.renderer.allocator, check);
}

void terrain_check_abandon(terrain_check *check)
{
    if (check)
        check->stage.gpu.lost = true;
    terrain_check_destroy(check);
}
