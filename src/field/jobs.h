/* The jobs of one dispatch: see shaders/field/jobs.glsl. */
#ifndef TRN_FIELD_JOBS_H
#define TRN_FIELD_JOBS_H

#include "gpu/blocks.h"
#include "gpu/gpu.h"

typedef struct trn_jobs {
    int count;
    ivec4 list[TRN_MAX_JOBS];
    trn_stream stream;
} trn_jobs;

static inline terrain_result trn_jobs_create(trn_gpu *gpu, trn_jobs *jobs, terrain_error *error)
{
    return trn_stream_create(gpu, "a dispatch's jobs", sizeof jobs->list, &jobs->stream, error);
}

static inline void trn_jobs_add(trn_jobs *jobs, int32_t x, int32_t z, int level, int option,
                                int target)
{
    memcpy(jobs->list[jobs->count++], (ivec4){x, z, level | option << 8, target}, sizeof(ivec4));
}

/* Uploads and binds the jobs, empties the list, and returns how many there were. */
static inline int trn_jobs_submit(trn_gpu *gpu, trn_jobs *jobs)
{
    const int count = jobs->count;
    trn_stream_write(gpu, &jobs->stream, (size_t)count * sizeof(ivec4), jobs->list);
    gpu->gl.BindBufferBase(GL_UNIFORM_BUFFER, TRN_BLOCK_WORK, trn_stream_buffer(&jobs->stream));
    jobs->count = 0;
    return count;
}

#endif
