/* The plates' passes on the CPU. One source, simulate_body.h, is built once for each instruction
 * set. */
#ifndef TRN_WORLD_PLATES_SIMULATE_H
#define TRN_WORLD_PLATES_SIMULATE_H

#include "world/plates/map.h"

/* A trn_plates_runner's `run`, whose context is the memory. */
void trn_plates_run_baseline(void *memory, const trn_plate_pass *pass);
void trn_plates_run_avx2(void *memory, const trn_plate_pass *pass);

/* Runs the whole plan, as fast as this processor can, in trn_plates_memory_words of `memory`.
 * It skips the steps of `known`, which may be NULL, if that map leads to the plan. Returns the
 * heights, which lie inside the memory. */
const uint *trn_plates_simulate(const trn_plates_plan *plan, const trn_plate_map *known,
                                uint *memory);

#endif
