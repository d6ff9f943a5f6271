/* The evaluator again, compiled with -mavx2. Only x86-64 builds include this file. */
#include "world/recipe/evaluator_body.h"

const trn_evaluator trn_evaluator_avx2 = EVALUATOR("AVX2", trn_carve_avx2);
