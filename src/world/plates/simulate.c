#include "world/plates/simulate.h"

const uint *trn_plates_simulate(const trn_plates_plan *plan, const trn_plate_map *known,
                                uint *memory)
{
    trn_plates_runner runner = {trn_plates_run_baseline, memory};
#ifdef TRN_HAVE_AVX2
    if (__builtin_cpu_supports("avx2"))
        runner.run = trn_plates_run_avx2;
#endif
    memcpy(memory, plan->header, sizeof plan->header);
    trn_plates_prepare(plan, runner);
    int done = 0;
    if (known && trn_plate_map_leads_to(known, plan)) {
        done = known->plan.steps;
        trn_plate_map_pack(known, memory + trn_plates_heights_index(plan, done));
    }
    trn_plates_drift(plan, done, plan->steps - done, runner);
    return memory + trn_plates_heights_index(plan, plan->steps);
}
