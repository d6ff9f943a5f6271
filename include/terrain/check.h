/* The self-check: does this GPU and driver draw this world correctly, and how fast?
 *
 * It compares the GPU's heights with the CPU's, draws each layer and looks at the pixels, and can
 * then time some camera paths. Run it once for each driver version, behind a loading screen, and
 * fall back if it fails. It makes a renderer and a framebuffer of its own, waits for the GPU, and
 * puts the game's GL state back after each call. docs/self-check.md lists the trials. */
#ifndef TERRAIN_CHECK_H
#define TERRAIN_CHECK_H

#include <terrain/renderer.h>

typedef struct terrain_check terrain_check;

typedef struct terrain_check_config {
    terrain_renderer_config renderer; /* as the game would use it, with its loader and hooks */

    /* The benchmark, which is left out while `path_seconds` is 0. */
    double path_seconds;         /* spent on each path, by `clock`; up to 3600 */
    uint32_t width, height;      /* of its picture */
    double (*clock)(void *user); /* monotonic, in seconds */
    void *clock_user;
} terrain_check_config;

typedef enum terrain_verdict {
    TERRAIN_VERDICT_PASSED,
    TERRAIN_VERDICT_FAILED,
    TERRAIN_VERDICT_SKIPPED /* the world or the settings have nothing to try it on */
} terrain_verdict;

typedef struct terrain_check_trial {
    const char *name; /* later releases add trials: find them by name */
    terrain_verdict verdict;
    char detail[256]; /* what was measured, or why not */
} terrain_check_trial;

/* A frame is timed from its update until the GPU has finished it, so the CPU's and the GPU's work
 * do not overlap as they would in a game. Times are in seconds. */
typedef struct terrain_check_path {
    const char *name;
    uint32_t frames;
    double median, percentile_99, worst;
    double sustained; /* the mean of the last quarter, by when a phone may have slowed down */
} terrain_check_path;

typedef struct terrain_check_report {
    bool finished;
    bool passed;      /* finished, and no trial failed */
    float progress;   /* 0 to 1 */
    const char *task; /* the trial or path in hand; "" when finished */
    const char *vendor, *gpu, *driver;
    const terrain_check_trial *trials;
    const terrain_check_path *paths;
    uint32_t trial_count, path_count; /* so far */
    uint32_t framebuffer; /* holds the benchmark's latest frame, to blit from; or else 0 */
} terrain_check_report;

/* That quality's renderer and no benchmark, whose picture would be 1280 x 720. */
TERRAIN_API terrain_check_config terrain_check_defaults(terrain_quality quality);

/* The world must outlive the check, and should not change meanwhile. A context that is too old is
 * TERRAIN_ERROR_UNSUPPORTED; a driver that cannot build the shaders is a failed trial. */
TERRAIN_API terrain_result terrain_check_create(const terrain_world *world,
                                                const terrain_check_config *config,
                                                terrain_check **check, terrain_error *error);

/* Does a little more, so that the game can show progress between calls. Call it until the report
 * is finished. It fails only if memory runs out or the clock runs backward, and may be retried. */
TERRAIN_API terrain_result terrain_check_step(terrain_check *check, terrain_error *error);

/* The report so far. It is the check's, and each step brings it up to date. */
TERRAIN_API const terrain_check_report *terrain_check_get_report(const terrain_check *check);

/* The same as one JSON object, with the renderer's settings and the driver's extensions: what a
 * bug report needs. `json` is valid until the next call of this. */
TERRAIN_API terrain_result terrain_check_get_json(terrain_check *check, const char **json,
                                                  terrain_error *error);

TERRAIN_API void terrain_check_destroy(terrain_check *check);

/* Frees the check with no GL call, after its context was lost. */
TERRAIN_API void terrain_check_abandon(terrain_check *check);

#endif
