/* The plates' simulation on the GPU. It runs the same passes as the CPU's, to the same bits. Every
 * call needs a trn_guard of TRN_GUARD_COMPUTE, and none waits for the GPU. */
#ifndef TRN_PLATES_SIMULATION_H
#define TRN_PLATES_SIMULATION_H

#include "gpu/gpu.h"
#include "world/plates/map.h"

typedef struct trn_plates_programs {
    GLuint cells, drift, plant, reduce, publish;
} trn_plates_programs;

typedef struct trn_plates_simulation {
    trn_gpu *gpu;
    const trn_plates_programs *programs;
    trn_plates_plan plan; /* its `steps` counts all that have been dispatched */
    trn_buffer memory;
    trn_texture heights; /* GL_R32UI: the height words after the latest step */

    trn_buffer readback;
    GLsync fence;       /* NULL unless a readback is under way */
    int readback_steps; /* the steps before the heights that are being read */
} trn_plates_simulation;

/* Destroying either accepts a zeroed one, and zeroes it. */
terrain_result trn_plates_programs_create(trn_gpu *gpu, trn_plates_programs *programs,
                                          terrain_error *error);
void trn_plates_programs_destroy(trn_gpu *gpu, trn_plates_programs *programs);

/* Dispatches the whole plan, less the steps of `known` (which may be NULL) if that map leads to it.
 * `programs` must outlive the simulation. */
terrain_result trn_plates_simulation_create(trn_gpu *gpu, const trn_plates_programs *programs,
                                            const trn_plates_plan *plan, const trn_plate_map *known,
                                            trn_plates_simulation *simulation,
                                            terrain_error *error);
void trn_plates_simulation_destroy(trn_plates_simulation *simulation);

void trn_plates_simulation_step(trn_plates_simulation *simulation, int steps);

/* Starts copying the heights for the CPU, unless a copy is under way. Later steps leave
 * it alone. */
terrain_result trn_plates_readback_start(trn_plates_simulation *simulation, terrain_error *error);

/* Sets `heights` to the copy, or to NULL if it has not arrived. They are valid until
 * trn_plates_readback_finish, which must follow a call that gave any. A failure ends the readback.
 */
terrain_result trn_plates_readback_poll(trn_plates_simulation *simulation, const uint **heights,
                                        terrain_error *error);
void trn_plates_readback_finish(trn_plates_simulation *simulation);

#endif
