/* One scene's renderer, and the frames that it has timed. */
#ifndef TESTS_BENCH_RUN_H
#define TESTS_BENCH_RUN_H

#include "headless.h"
#include "paths.h"
#include "report.h"
#include "world_options.h"

enum {
    RUN_MAX_FRAMES = 10000,    /* along a path */
    RUN_SETTLING_FRAMES = 2000 /* a view that takes more has failed */
};

typedef struct run_plan {
    const terrain_world *world;
    const world_options *world_options; /* for a scene that needs a world of its own to change */
    terrain_quality quality;
    terrain_renderer_config config;
    const headless *target;
    uint32_t frames;      /* along a path */
    double time_limit;    /* seconds after which a path ends early */
    const char *pictures; /* a folder, or NULL */
} run_plan;

typedef struct run {
    const run_plan *plan;
    terrain_renderer *renderer;
    terrain_view view;
    uint32_t hidden_layers; /* updated, but left out of timed frames */
    size_t allocations;     /* by the renderer, since the path began */
    uint32_t frames;
    double frame_ms[RUN_MAX_FRAMES + RUN_SETTLING_FRAMES];
    double cpu_ms[RUN_MAX_FRAMES + RUN_SETTLING_FRAMES];
} run;

/* A loader that counts the programs that are linked in run_links. */
terrain_gl_function run_get_proc_address(const char *name);
extern int run_links;

/* Destroys the renderer, if there is one. */
void run_end(run *state);

/* Replaces the renderer, if there is one, and forgets the frames. */
terrain_result run_restart(run *state, terrain_error *error);

/* Puts the camera where the path has it after `frame` sixtieths of a second. */
void run_aim(run *state, const path *route, uint32_t frame);

/* Updates until the view has settled, and draws it without timing. */
terrain_result run_still(run *state, terrain_error *error);

/* With a new renderer, settles at the path's start and warms up. */
terrain_result run_begin(run *state, const path *route, terrain_error *error);

/* The same with the renderer that it has. */
terrain_result run_warm_up(run *state, const path *route, terrain_error *error);

/* Updates and draws the view, and counts the frame's time from `start` on clock_seconds. */
terrain_result run_frame(run *state, double start, terrain_error *error);

/* Begins, and then times frames along the path. */
terrain_result run_follow(run *state, const path *route, terrain_error *error);

/* Times frames, with the camera standing still, until the view has settled. */
terrain_result run_until_settled(run *state, terrain_error *error);

/* By the nearest rank. It sorts `times`. */
double run_percentile(double *times, uint32_t count, double percent);

/* Saves the latest frame as NAME.png, if the plan has a folder for pictures. */
terrain_result run_save_picture(const run *state, const char *name, terrain_error *error);

/* Of the latest frame. */
terrain_result run_triangles(run *state, double *triangles, terrain_error *error);

/* Adds the frames' times and the latest frame's counts, and saves that frame's picture. */
terrain_result run_summarise(run *state, figures *list, terrain_error *error);

#endif
