/* The library's evaluator, compiled without vector instructions: what its speed is compared to. */
#include "world/recipe/evaluator_body.h"

const trn_evaluator bench_evaluator_scalar = EVALUATOR("scalar", trn_carve_baseline);
