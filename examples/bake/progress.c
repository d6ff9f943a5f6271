#include "progress.h"

#include "support/clock.h"

#include <stdio.h>

#define SECONDS_BETWEEN_REPORTS 1.0

progress progress_start(const char *task)
{
    return (progress){task, clock_seconds() + SECONDS_BETWEEN_REPORTS, false};
}

void progress_report(progress *state, uint32_t done, uint32_t total)
{
    const bool finished = done == total;
    if (finished ? !state->reported : clock_seconds() < state->next_report)
        return;
    fprintf(stderr, "\r%s: %3.0f%%%s", state->task, 100.0 * done / total, finished ? "\n" : "");
    state->next_report = clock_seconds() + SECONDS_BETWEEN_REPORTS;
    state->reported = true;
}
