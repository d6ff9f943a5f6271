/* The plates' cell rules, for C. */
#ifndef TRN_WORLD_PLATES_RULES_H
#define TRN_WORLD_PLATES_RULES_H

#include "base/dialect.h"

typedef const uint *trn_plate_memory;

TRN_KERNEL uint trn_plate_word(trn_plate_memory memory, int index)
{
    return memory[index];
}

#include "kernels/plate_rules.h"

#endif
