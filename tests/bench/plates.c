#include "plates.h"

#include <terrain/plates_preview.h>

#include <math.h>
#include <time.h>

enum {
    RUNS = 3,
    STEPS = 200
};

static bool make_config(uint32_t resolution, terrain_world_config *config)
{
    if (terrain_preset_get("continents", config, NULL) != TERRAIN_OK)
        return false;
    config->plates.resolution = resolution;
    config->plates.steps = STEPS;
    return true;
}

static double wall_seconds(void)
{
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double bench_plates_cpu_seconds(void)
{
    terrain_world_config config;
    if (!make_config(512, &config))
        return NAN;
    double best = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        terrain_world *world;
        const clock_t start = clock();
        if (terrain_world_create(&config, &world, NULL) != TERRAIN_OK)
            return NAN;
        best = fmin(best, (double)(clock() - start) / CLOCKS_PER_SEC);
        terrain_world_destroy(world);
    }
    return best;
}

static double time_preview(terrain_renderer *renderer, const terrain_plates_config *plates,
                           void (*finish)(void))
{
    finish();
    const double start = wall_seconds();
    if (terrain_renderer_preview_plates(renderer, plates, NULL) != TERRAIN_OK)
        return NAN;
    finish();
    return wall_seconds() - start;
}

double bench_plates_gpu_seconds(terrain_renderer *renderer, void (*finish)(void))
{
    terrain_world_config config;
    if (!make_config(1024, &config))
        return NAN;
    config.plates.seed = 0x5eed; /* not the world's, whose steps a preview would skip */
    double best = time_preview(renderer, &config.plates, finish); /* slowed by compiling */
    for (int run = 0; run < RUNS && !isnan(best); run++) {
        const double seconds = time_preview(renderer, &config.plates, finish);
        best = seconds >= best ? best : seconds;
    }
    terrain_renderer_end_plates(renderer);
    return best;
}
