#define _POSIX_C_SOURCE 200809L
#include "bench/cpu/cpu.h"

#include <terrain/collider.h>
#include <terrain/query.h>
#include <terrain/ray.h>
#include <time.h>

#include "world/world.h"

extern const trn_evaluator bench_evaluator_scalar;

enum {
    REPEATS = 9,
    SIDE = 128,
    POINTS = SIDE * SIDE,
    RAYS = 200,
    NEW_REGIONS = 50,
    DISTANT_EDITS = 10000
};

#define AREA 20000.0 /* metres each way from the origin: meadows and mountains alike */

typedef struct scene {
    terrain_world *world;
    uint draws;
    bool failed;
    double points[2 * POINTS], heights[POINTS];
    double x, z; /* on a mountain, where every layer counts */
    terrain_ray ray;
    terrain_ray_hit hit;
} scene;

typedef terrain_result job(scene *at);

static double draw(scene *at, double extent)
{
    return extent * trn_hash_signed(trn_hash(++at->draws));
}

static double seconds_once(job *run, scene *at)
{
    struct timespec start, end;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
    at->failed |= run(at) != TERRAIN_OK;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &end);
    return (double)(end.tv_sec - start.tv_sec) + 1e-9 * (double)(end.tv_nsec - start.tv_nsec);
}

static double seconds(job *run, scene *at)
{
    double best = INFINITY;
    for (int i = 0; i < REPEATS; i++)
        best = fmin(best, seconds_once(run, at));
    return best;
}

/* How many times as long a job takes in `other`. The two worlds take turns, so that other load on
 * the machine falls on both. */
static double slowdown(job *run, scene *at, terrain_world *other)
{
    terrain_world *own = at->world;
    double there = INFINITY, here = INFINITY;
    for (int i = 0; i < 2 * REPEATS; i++) {
        at->world = other;
        there = fmin(there, seconds_once(run, at));
        at->world = own;
        here = fmin(here, seconds_once(run, at));
    }
    return there / here;
}

static terrain_result sample_grid(scene *at)
{
    const terrain_grid grid = {at->x, at->z, trn_spacing(at->world), trn_spacing(at->world),
                               SIDE,  SIDE};
    return terrain_world_sample_grid(at->world, &grid, &(terrain_samples){.heights = at->heights},
                                     NULL);
}

static terrain_result sample_batch(scene *at)
{
    return terrain_world_sample_points(at->world, at->points, POINTS,
                                       &(terrain_samples){.heights = at->heights}, NULL);
}

static terrain_result sample_singly(scene *at)
{
    for (int i = 0; i < POINTS; i++)
        at->heights[i] = terrain_world_height(at->world, at->x + 0.01 * i, at->z + 0.3);
    return TERRAIN_OK;
}

static terrain_result fill_collider(scene *at)
{
    const terrain_collider_config config = terrain_collider_defaults();
    float heights[65 * 65];
    terrain_collider collider;
    const double side = 64 * trn_spacing(at->world);
    const terrain_chunk chunk = {(int32_t)(at->x / side), (int32_t)(at->z / side)};
    return terrain_world_collider(at->world, &config, chunk, heights, NULL, &collider, NULL);
}

static terrain_result cast_ray(scene *at)
{
    return terrain_world_cast_ray(at->world, &at->ray, &at->hit, NULL);
}

static terrain_result take_snapshot(scene *at)
{
    const terrain_world *snapshot = NULL;
    const terrain_result result = terrain_snapshot_create(at->world, &snapshot, NULL);
    terrain_snapshot_destroy(snapshot);
    return result;
}

static terrain_result add_distant_edits(scene *at)
{
    terrain_edit edit = terrain_edit_defaults();
    terrain_result result = TERRAIN_OK;
    for (int i = 0; i < DISTANT_EDITS && result == TERRAIN_OK; i++) {
        edit.x = at->x + draw(at, 2000.0);
        edit.z = at->z + draw(at, 1000.0) + 1200.0;
        result = terrain_world_add_edit(at->world, &edit, NULL, NULL);
    }
    return result;
}

/* A 1 km ray at a random place, between two heights above the ground. */
static void aim(scene *at, double from, double to)
{
    const double x = draw(at, AREA), z = draw(at, AREA), angle = draw(at, TRN_PI);
    const double run_x = 1000.0 * cos(angle), run_z = 1000.0 * sin(angle);
    const double y = terrain_world_height(at->world, x, z) + from;
    const double rise = terrain_world_height(at->world, x + run_x, z + run_z) + to - y;
    at->ray = (terrain_ray){{x, y, z}, {run_x, rise, run_z}, 1000.0};
}

/* The mean over RAYS rays. `worst` rises to the slowest ray's time. Rays keep nothing between
 * calls, so there are no cold ones. */
static double ray_seconds(scene *at, double from, double to, bool only_clear, double *worst)
{
    double total = 0.0;
    for (int count = 0; count < RAYS && !at->failed;) {
        aim(at, from, to);
        at->failed |= cast_ray(at) != TERRAIN_OK;
        if (only_clear && at->hit.found)
            continue;
        const double taken = seconds(cast_ray, at);
        *worst = fmax(*worst, taken);
        total += taken;
        count++;
    }
    return total / RAYS;
}

/* Scatters the points, and moves the scene to the highest. */
static void choose_places(scene *at)
{
    for (int i = 0; i < 2 * POINTS; i++)
        at->points[i] = draw(at, AREA);
    at->failed |= sample_batch(at) != TERRAIN_OK;
    int highest = 0;
    for (int i = 1; i < POINTS; i++)
        highest = at->heights[i] > at->heights[highest] ? i : highest;
    at->x = floor(at->points[2 * highest]);
    at->z = floor(at->points[2 * highest + 1]);
}

static size_t report(const scene *at, const bench_figure *all, size_t total, bench_figure *figures,
                     size_t capacity)
{
    const size_t count = capacity < total ? capacity : total;
    memcpy(figures, all, count * sizeof *all);
    return at->failed ? 0 : count;
}

static size_t measure(scene *at, terrain_world *other, bench_figure *figures, size_t capacity)
{
    choose_places(at);
    const bool avx2 = strcmp(trn_evaluator_best()->name, "AVX2") == 0;
    other->evaluator = &bench_evaluator_scalar;
    const double grid = seconds(sample_grid, at), grid_gain = slowdown(sample_grid, at, other);
    const double batch = seconds(sample_batch, at), batch_gain = slowdown(sample_batch, at, other);
    const double collider = seconds(fill_collider, at);
    double worst = 0.0;
    const double descending = ray_seconds(at, 100.0, 0.0, false, &worst);
    const double clear = ray_seconds(at, 2.0, 2.0, true, &worst);
    const double point = seconds(sample_singly, at);

    other->evaluator = at->world->evaluator;
    const double edits = seconds_once(add_distant_edits, at), snapshot = seconds(take_snapshot, at);
    const double edited_point = 1.0 / slowdown(sample_singly, at, other);
    const double edited_grid = 1.0 / slowdown(sample_grid, at, other);

    const bench_figure all[] = {
        {"height, one point", "ns", 1e9 * point / POINTS, 700.0, false},
        {"height, in a batch", "ns", 1e9 * batch / POINTS, 0.0, false},
        {"height, in a grid", "ns", 1e9 * grid / POINTS, 0.0, false},
        {"batch, against scalar code", "x", batch_gain, avx2 ? 3.0 : 0.0, true},
        {"grid, against scalar code", "x", grid_gain, avx2 ? 5.0 : 0.0, true},
        {"65 x 65 collider", "ms", 1e3 * collider, 1.0, false},
        {"1 km ray from 100 m up", "us", 1e6 * descending, 150.0, false},
        {"1 km clear line of sight", "us", 1e6 * clear, 500.0, false},
        {"worst 1 km ray", "ms", 1e3 * worst, 2.0, false},
        {"adding an edit", "us", 1e6 * edits / DISTANT_EDITS, 0.0, false},
        {"one point, with 10,000 edits elsewhere", "x", edited_point, 0.0, false},
        {"grid, with 10,000 edits elsewhere", "x", edited_grid, 0.0, false},
        {"snapshot of 10,000 edits", "us", 1e6 * snapshot, 0.0, false},
    };
    return report(at, all, TRN_COUNT(all), figures, capacity);
}

/* A query where nothing has been asked yet, so that its rivers must be routed. */
static terrain_result sample_afresh(scene *at)
{
    const double x = draw(at, 1e7), z = draw(at, 1e7);
    at->heights[0] = terrain_world_height(at->world, x, z);
    return TERRAIN_OK;
}

/* A height on a river's way down a mountain pays for every stage. */
static void choose_mountain_stream(scene *at)
{
    double highest = -INFINITY;
    for (int i = 0; i < POINTS; i++) {
        const double x = floor(draw(at, 0.2 * AREA)), z = floor(draw(at, 0.2 * AREA));
        terrain_water_sample water;
        if (terrain_world_water(at->world, x, z, &water) && water.level > highest) {
            highest = water.level;
            at->x = x - 0.25 * SIDE * trn_spacing(at->world);
            at->z = z;
        }
    }
}

static size_t measure_highlands(scene *at, bench_figure *figures, size_t capacity)
{
    choose_mountain_stream(at);
    const double point = seconds(sample_singly, at), grid = seconds(sample_grid, at);
    double total = 0.0, worst = 0.0;
    for (int i = 0; i < NEW_REGIONS; i++) {
        const double taken = seconds_once(sample_afresh, at);
        total += taken;
        worst = fmax(worst, taken);
    }
    const bench_figure all[] = {
        {"highlands height, one point", "ns", 1e9 * point / POINTS, 6000.0, false},
        {"highlands height, in a grid", "ns", 1e9 * grid / POINTS, 800.0, false},
        {"highlands first query, mean", "ms", 1e3 * total / NEW_REGIONS, 0.0, false},
        {"highlands first query, worst", "ms", 1e3 * worst, 20.0, false},
    };
    return report(at, all, TRN_COUNT(all), figures, capacity);
}

size_t bench_cpu_run(bench_figure *figures, size_t capacity)
{
    terrain_world_config config = terrain_world_defaults();
    scene *at = trn_allocate(&config.allocator, 1, sizeof *at, NULL);
    if (!at)
        return 0;
    terrain_world *other = NULL;
    size_t count = 0;
    if (terrain_world_create(&config, &at->world, NULL) == TERRAIN_OK &&
        terrain_world_create(&config, &other, NULL) == TERRAIN_OK)
        count = measure(at, other, figures, capacity);
    terrain_world_destroy(other);
    terrain_world_destroy(at->world);
    at->world = NULL;
    if (count && terrain_preset_get("highlands", &config, NULL) == TERRAIN_OK &&
        terrain_world_create(&config, &at->world, NULL) == TERRAIN_OK)
        count += measure_highlands(at, figures + count, capacity - count);
    else
        count = 0;
    terrain_world_destroy(at->world);
    trn_free(&config.allocator, at);
    return count;
}
