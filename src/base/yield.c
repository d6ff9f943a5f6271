#include "base/yield.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

void trn_yield(void)
{
    SwitchToThread();
}
#else
#include <sched.h>

void trn_yield(void)
{
    sched_yield();
}
#endif
