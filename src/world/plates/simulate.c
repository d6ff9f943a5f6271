#include "world/plates/simulate_body.h"

void trn_plates_run_baseline(void *memory, const trn_plate_pass *pass)
{
    run_pass(memory, *pass);
}

const uint *trn_plates_simulate(const trn_plates_plan *plan, uint *memory)
{
    trn_plates_runner runner = {trn_plates_run_baseline, memory};
#ifdef TRN_HAVE_AVX2
    if (__builtin_cpu_supports("avx2"))
        runner.run = trn_plates_run_avx2;
#endif
    memcpy(memory, plan->header, sizeof plan->header);
    trn_plates_prepare(plan, runner);
    trn_plates_drift(plan, 0, plan->steps, runner);
    return memory + trn_plates_heights_index(plan, plan->steps);
}
