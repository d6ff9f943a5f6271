/* One shader program, from the files of shaders/ or from the game's cache of binaries. Every stage
 * starts with common/dialect.glsl.
 *
 * Building has two halves. Asking a driver whether a program linked makes it finish the work on the
 * spot, so the first half asks nothing, and a driver with compiler threads works in between. */
#ifndef TRN_GPU_PROGRAM_H
#define TRN_GPU_PROGRAM_H

#include "gpu/gpu.h"
#include "gpu/sources.h"

typedef struct trn_program_plan {
    const char *compute; /* a file; or these two: */
    const char *vertex, *fragment;
    const char *preamble;          /* lines put in front of every stage; may be NULL */
    const trn_override *overrides; /* see trn_expansion */
} trn_program_plan;

typedef struct trn_program {
    GLuint name;
    bool finished;

    /* Between the two halves. A program that came from the cache has no stages. */
    GLuint stages[2];
    const char *files[2];
    uint64_t key;
    int polls; /* that found the driver still at work on it */
} trn_program;

/* After either fails, `program` is zeroed. A failure's message names the file and line. */
terrain_result trn_program_begin(trn_gpu *gpu, trn_program_plan plan, trn_program *program,
                                 terrain_error *error);
terrain_result trn_program_finish(trn_gpu *gpu, trn_program *program, terrain_error *error);

/* True while the driver's threads work on it, so that finishing it would wait; but not for ever. */
bool trn_program_is_busy(const trn_gpu *gpu, trn_program *program);

/* Accepts a zeroed one, and zeroes it. */
void trn_program_abandon(trn_gpu *gpu, trn_program *program);

/* Both halves at once. */
terrain_result trn_program_create(trn_gpu *gpu, trn_program_plan plan, GLuint *program,
                                  terrain_error *error);

/* Accepts 0, and zeroes `program`. */
void trn_program_destroy(trn_gpu *gpu, GLuint *program);

#endif
