/* The speed of queries, rays, colliders and edits in the default world, and of heights with erosion
 * and rivers, on one core. */
#ifndef TESTS_BENCH_CPU_CPU_H
#define TESTS_BENCH_CPU_CPU_H

#include <stdbool.h>
#include <stddef.h>

typedef struct bench_figure {
    const char *name;
    const char *unit;
    double value;
    double target; /* 0 for none */
    bool higher_is_better;
} bench_figure;

/* Returns how many figures it wrote, or 0 if a call failed. It takes a few seconds. */
size_t bench_cpu_run(bench_figure *figures, size_t capacity);

#endif
