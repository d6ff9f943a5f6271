#define _POSIX_C_SOURCE 200809L
#include "scene/budget.h"

#ifdef _WIN32
#include <windows.h>

double trn_clock(void)
{
    LARGE_INTEGER count, frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return (double)count.QuadPart / (double)frequency.QuadPart;
}
#else
#include <time.h>

double trn_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
#endif

uint32_t trn_budget_batch(const trn_budget *budget)
{
    const uint32_t threads = budget->workers->run ? budget->workers->count : 1;
    return threads < 1 ? 1 : threads > TRN_MOST_PIECES ? TRN_MOST_PIECES : threads;
}

void trn_budget_run(trn_budget *budget, void (*piece)(uint32_t index, void *data), uint32_t count,
                    void *data)
{
    const double start = trn_clock();
    if (count > 1 && budget->workers->run)
        budget->workers->run(piece, count, data, budget->workers->user);
    else
        for (uint32_t i = 0; i < count; i++)
            piece(i, data);
    trn_budget_charge(budget, start);
}
