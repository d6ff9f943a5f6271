/* Shader programs, built from the files of shaders/. Every stage starts
 * with common/dialect.glsl. */
#ifndef TRN_GPU_PROGRAM_H
#define TRN_GPU_PROGRAM_H

#include "gpu/gpu.h"
#include "gpu/sources.h"

typedef struct trn_program_plan {
    const char *compute; /* a file; or these two: */
    const char *vertex, *fragment;
    const char *defines;           /* lines put in front of every stage; may be NULL */
    const trn_override *overrides; /* see trn_expansion */
} trn_program_plan;

/* A failure's message names the file and line. */
terrain_result trn_program_create(trn_gpu *gpu, trn_program_plan plan, GLuint *program,
                                  terrain_error *error);

/* Accepts 0, and zeroes `program`. */
void trn_program_destroy(trn_gpu *gpu, GLuint *program);

#endif
