/* terrain-bench --self-check: the library's own check, as a game would call it. */
#ifndef TESTS_BENCH_SELF_CHECK_H
#define TESTS_BENCH_SELF_CHECK_H

#include "run.h"

/* Prints the report, and writes it to `json` unless that is NULL. A failed trial is an error. */
terrain_result self_check_run(const run_plan *plan, double path_seconds, const char *json,
                              terrain_error *error);

#endif
