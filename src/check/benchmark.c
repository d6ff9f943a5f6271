#include "check/benchmark.h"

#include <math.h>
#include <stdlib.h>

#define FRAME_RATE 60.0

/* Long enough that a GPU does not lower its clock between bursts, and short enough for a game to
 * keep answering its system. */
#define BURST_SECONDS 0.1

#define PEAK_RADIUS 4000.0
#define PEAK_STEPS 12 /* each way from the origin */

typedef struct course {
    const char *name;
    double clearance; /* above the highest floor within `reach` ahead and behind */
    double reach;
    double speed; /* m/s along -Z */
    float turn;   /* degrees a second */
    float pitch;
    bool on_peak;
} course;

/* As terrain-bench's scenes of the same names. */
static const course paths[TRN_LAP_COUNT] = {
    {"meadow", .clearance = 1.7, .speed = 1.4, .pitch = -5},
    {"flight", .clearance = 40, .reach = 100, .speed = 100, .pitch = -10},
    {"peak", .clearance = 1.7, .turn = 6, .pitch = -10, .on_peak = true},
};

const char *trn_lap_name(uint32_t path)
{
    return paths[path].name;
}

/* The highest point of a grid around `middle`. */
static trn_site highest_site(const terrain_world *world, trn_site middle, double radius)
{
    trn_site best = middle;
    double highest = -INFINITY;
    for (int row = -PEAK_STEPS; row <= PEAK_STEPS; row++) {
        for (int column = -PEAK_STEPS; column <= PEAK_STEPS; column++) {
            const trn_site site = {middle.x + column * radius / PEAK_STEPS,
                                   middle.z + row * radius / PEAK_STEPS};
            const double height = trn_site_floor(world, site.x, site.z);
            if (height > highest) {
                highest = height;
                best = site;
            }
        }
    }
    return best;
}

static void place_camera(const trn_lap *lap, trn_stage *stage)
{
    const course *route = &paths[lap->path];
    const double time = lap->frames / FRAME_RATE, z = lap->start.z - route->speed * time;
    const int samples = route->reach > 0 ? 4 : 0; /* each way */
    double floor = -INFINITY;
    for (int i = -samples; i <= samples; i++)
        floor = fmax(floor, trn_site_floor(stage->world, lap->start.x, z + route->reach * i / 4));
    stage->pose = (trn_pose){.eye = {lap->start.x, floor + route->clearance, z},
                             .yaw = route->turn * (float)time,
                             .pitch = route->pitch,
                             .field_of_view = 55,
                             .near_plane = (float)route->clearance / 20,
                             .far_plane = 2e5f,
                             .time = time};
}

void trn_lap_begin(trn_lap *lap, trn_stage *stage, uint32_t path)
{
    *lap = (trn_lap){.path = path, .times = lap->times};
    if (paths[path].on_peak) {
        lap->start = highest_site(stage->world, lap->start, PEAK_RADIUS);
        lap->start = highest_site(stage->world, lap->start, PEAK_RADIUS / PEAK_STEPS);
    }
    place_camera(lap, stage);
}

terrain_result trn_lap_run(trn_lap *lap, trn_stage *stage, const terrain_check_config *config,
                           terrain_error *error)
{
    const double end = lap->elapsed + BURST_SECONDS;
    stage->gpu.gl.Finish(); /* the game's own frame is not ours to time */
    while (lap->elapsed < end && trn_lap_progress(lap, config) < 1) {
        place_camera(lap, stage);
        const double start = config->clock(config->clock_user);
        TRN_TRY(trn_stage_update(stage, error));
        TRN_TRY(trn_stage_draw(stage, TERRAIN_LAYER_ALL, error));
        stage->gpu.gl.Finish();
        const double seconds = config->clock(config->clock_user) - start;
        if (!(seconds >= 0 && isfinite(seconds)))
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "config.clock is not monotonic");
        lap->times[lap->frames++] = (float)seconds;
        lap->elapsed += seconds;
        if (seconds == 0) /* a coarse clock must not hold the game in this loop */
            break;
    }
    return TERRAIN_OK;
}

double trn_lap_progress(const trn_lap *lap, const terrain_check_config *config)
{
    return fmin(
        fmax(lap->elapsed / config->path_seconds, (double)lap->frames / TRN_MOST_LAP_FRAMES), 1);
}

static int compare_times(const void *a, const void *b)
{
    const float first = *(const float *)a, second = *(const float *)b;
    return (first > second) - (first < second);
}

/* By the nearest rank, of sorted times. */
static double percentile(const trn_lap *lap, uint32_t percent)
{
    return lap->times[(lap->frames * percent + 99) / 100 - 1];
}

terrain_check_path trn_lap_summarise(trn_lap *lap)
{
    const uint32_t quarter = (lap->frames + 3) / 4;
    double late = 0;
    for (uint32_t i = lap->frames - quarter; i < lap->frames; i++)
        late += lap->times[i];
    qsort(lap->times, lap->frames, sizeof *lap->times, compare_times);
    return (terrain_check_path){.name = paths[lap->path].name,
                                .frames = lap->frames,
                                .median = percentile(lap, 50),
                                .percentile_99 = percentile(lap, 99),
                                .worst = percentile(lap, 100),
                                .sustained = late / quarter};
}
