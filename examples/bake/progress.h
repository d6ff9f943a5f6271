/* A percentage on standard error, for work that turns out to be long. */
#ifndef EXAMPLES_BAKE_PROGRESS_H
#define EXAMPLES_BAKE_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct progress {
    const char *task;
    double next_report; /* by clock_seconds */
    bool reported;
} progress;

progress progress_start(const char *task);
void progress_report(progress *state, uint32_t done, uint32_t total);

#endif
