/* The plates' speed cases. Each returns the best of a few runs, in seconds, or NaN on failure. */
#ifndef TESTS_BENCH_PLATES_H
#define TESTS_BENCH_PLATES_H

#include <terrain/renderer.h>

/* 512 x 512 cells flooded, smoothed and drifted 200 steps, as CPU time of creating a world. */
double bench_plates_cpu_seconds(void);

/* The same at 1024 x 1024 on the GPU, by the wall clock, with its shaders already compiled. The
 * renderer's world needs a plates layer. `finish` waits for the GPU. */
double bench_plates_gpu_seconds(terrain_renderer *renderer, void (*finish)(void));

#endif
