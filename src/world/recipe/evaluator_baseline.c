/* The evaluator for any processor of the target: SSE2 on x86-64, NEON on arm64. */
#include "world/recipe/evaluator_body.h"

const trn_evaluator trn_evaluator_baseline = EVALUATOR("baseline", trn_carve_baseline);

#ifdef TRN_HAVE_AVX2
extern const trn_evaluator trn_evaluator_avx2;
#endif

const trn_evaluator *trn_evaluator_best(void)
{
#ifdef TRN_HAVE_AVX2
    if (__builtin_cpu_supports("avx2"))
        return &trn_evaluator_avx2;
#endif
    return &trn_evaluator_baseline;
}
