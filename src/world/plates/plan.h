/* A plates config in integers, and the passes that simulate it on the CPU and the GPU alike. */
#ifndef TRN_WORLD_PLATES_PLAN_H
#define TRN_WORLD_PLATES_PLAN_H

#include <terrain/plates.h>

#include "base/dialect.h"
#include "kernels/plate_layout.h"
#include "kernels/plate_sampling.h"

/* All that decides a map. It has no padding, so equal plans have equal bytes. */
typedef struct trn_plates_plan {
    trn_plate_pass pass; /* what all passes have in common */
    int smoothing;
    int belt_reach; /* in 1/256 of the map */
    int steps;
    uint header[TRN_PLATE_HEADER]; /* the start of the memory */
} trn_plates_plan;

/* For a config that has passed trn_table_check. `plates` receives the plates in use. */
terrain_result trn_plates_plan_make(const terrain_plates_config *config, uint32_t world_seed,
                                    trn_plates_plan *plan, terrain_plate plates[TERRAIN_MAX_PLATES],
                                    terrain_error *error);

trn_plate_scale trn_plates_scale(float spacing, float size);

/* Runs each pass after the one before has finished. */
typedef struct trn_plates_runner {
    void (*run)(void *context, const trn_plate_pass *pass);
    void *context;
} trn_plates_runner;

/* Floods, smooths and remaps. The memory must start with the plan's header. */
void trn_plates_prepare(const trn_plates_plan *plan, trn_plates_runner runner);

/* Continues from `first` steps to `first + count`. */
void trn_plates_drift(const trn_plates_plan *plan, int first, int count, trn_plates_runner runner);

static inline size_t trn_plates_cells(const trn_plates_plan *plan)
{
    return (size_t)1 << (2 * plan->pass.bits);
}

static inline size_t trn_plates_memory_words(const trn_plates_plan *plan)
{
    return TRN_PLATE_HEADER + TRN_PLANES * trn_plates_cells(plan);
}

/* The index in the memory of the heights after `steps` steps. */
static inline size_t trn_plates_heights_index(const trn_plates_plan *plan, int steps)
{
    return (size_t)trn_plate_index(plan->pass.bits, steps & 1, 0, 0);
}

#endif
