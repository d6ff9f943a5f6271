#include "plates/preview.h"

static void release(void *kept, trn_gpu *gpu, bool all)
{
    trn_plates_preview *preview = kept;
    if (all)
        trn_plates_simulation_destroy(&preview->simulation);
    if (!preview->simulation.gpu)
        trn_plates_programs_destroy(gpu, &preview->programs);
}

const trn_feature trn_plates_feature = {.kept_size = sizeof(trn_plates_preview),
                                        .release = release};
